import * as z from "zod/mini";
import { withLf } from "../language/line-endings.ts";

// The schemas that many operations share.

const LONGEST_TITLE = 200;

/** Text on one line, whatever line breaks it came with. */
export const line = (longest = LONGEST_TITLE) =>
  z.string().check(
    z.overwrite((text) => text.replace(/\s+/g, " ").trim()),
    z.minLength(1),
    z.maxLength(longest),
  );

export const prose = () => z.string().check(z.overwrite((text) => withLf(text).trim()));

export const someProse = () => prose().check(z.minLength(1));

export const optionalText = () => z.optional(z.string());

export const texts = () => z._default(z.array(z.string()), []);

export const someTexts = () => z.array(z.string()).check(z.minLength(1));

export const flag = () => z._default(z.boolean(), false);

export const positive = () => z.int().check(z.minimum(1));

/** Empty for the agent's own choice. It follows a flag, and must not read as one. */
export const modelName = () =>
  z.string().check(
    z.trim(),
    z.maxLength(100),
    z.refine((name) => !/^-|\p{Cc}/u.test(name), "is not the name of a model"),
  );

/** A sentence or two that a card has as its title. */
export const statement = () => line(2000);
