import { Notice, Paged } from "./parts.tsx";

interface FileError {
  readonly path: string;
  readonly line: number;
  readonly message: string;
  readonly hint?: string | undefined;
}

/** Names the file and the line of each error. */
export const FileErrors = ({ errors }: { errors: readonly FileError[] }) => (
  <Paged items={errors} page={5}>
    {({ path, line, message, hint }) => (
      <Notice error={{ message: `\`${path}:${line}\` ${message}`, hint }} />
    )}
  </Paged>
);

/** The cards that a list omits because they cannot be read. */
export const InvalidCards = ({ cards }: { cards: readonly FileError[] }) => (
  <FileErrors errors={cards.map((card) => ({ ...card, message: `is left out. ${card.message}` }))} />
);
