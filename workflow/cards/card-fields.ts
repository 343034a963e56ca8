import * as z from "zod/mini";

// Front matter arrives with every scalar as a string, but for null, true and false.

export const withDefault = <Schema extends z.ZodMiniType, const Fallback>(
  schema: Schema,
  fallback: Fallback,
) =>
  z.pipe(
    z.nullish(schema),
    z.transform((value) => value ?? fallback),
  );

export const text = withDefault(z.pipe(z.union([z.string(), z.boolean()]), z.transform(String)), null);

export const flag = z.pipe(
  text,
  z.transform((value) => value !== null && !/^(?:false|no|0|)$/i.test(value)),
);

export const listOf = <Item extends z.ZodMiniType>(item: Item) =>
  z.pipe(
    z.transform((value: unknown): unknown =>
      Array.isArray(value) ? value : value === null || value === undefined ? [] : [value],
    ),
    z.array(item),
  );

export const texts = listOf(z.string());

export const whole = z.pipe(
  text,
  z.transform((value) => (value !== null && /^\d+$/.test(value) ? Number(value) : null)),
);

export const instant = z.pipe(
  text,
  z.transform((value) =>
    value === null || Number.isNaN(Date.parse(value)) ? value : new Date(value).toISOString(),
  ),
);
