const CAPITALS = /(?<!\w)[A-Z][A-Z0-9_]*(?![\w\u00c0-\u024f])/g;
const OWNER_BEFORE = /(?<=([a-z][a-z0-9-]*)\.)/y;

export interface EventName {
  readonly name: string;
  /** The ID written before it, if any. */
  readonly owner: string | undefined;
  readonly index: number;
}

/** The words in prose that could name an Event. */
export function eventNamesIn(prose: string): EventName[] {
  const names = [];
  CAPITALS.lastIndex = 0;
  for (let word; (word = CAPITALS.exec(prose));) {
    OWNER_BEFORE.lastIndex = word.index;
    names.push({ name: word[0], owner: OWNER_BEFORE.exec(prose)?.[1], index: word.index });
  }
  return names;
}

const LINK_DESTINATION_OR_WORD = /\]\((?:<[^>\n]*>|[^\s)]*)|[^\s`()[\]<>"]+/g;
/** Names with slashes between them, as in `PAID/FAILED`, are alternatives and no path. */
const ALTERNATIVES =
  /^[*_]*(?:[a-z][a-z0-9-]*\.)?[A-Z][A-Z0-9_]*(?:\/(?:[a-z][a-z0-9-]*\.)?[A-Z][A-Z0-9_]*)+\W*$/;
const ADDRESS = /^\]\(|^www\.|^mailto:|\/|\w\\[a-zA-Z]|\w\.[a-z]/;

/** The prose with spaces over its URLs, link destinations, paths and file names. */
export const withoutAddresses = (prose: string): string =>
  prose.replace(LINK_DESTINATION_OR_WORD, (word) =>
    ADDRESS.test(word) && !ALTERNATIVES.test(word) ? " ".repeat(word.length) : word,
  );
