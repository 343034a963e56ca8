const LONGEST_QUOTE = 120;
const LONGEST_LIST = 6;

/** A user's text as a Markdown code span, whatever backticks it holds. */
export function code(text: string): string {
  const shown =
    text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).replace(/[\ud800-\udbff]$/, "")}…` : text;
  if (!shown.includes("`")) return `\`${shown}\``;
  const fence = "`".repeat(Math.max(...shown.match(/`+/g)!.map(({ length }) => length)) + 1);
  return `${fence} ${shown} ${fence}`;
}

/** "`a`, `b` and `c`"; a long list ends with how many more there are. */
export function codeList(items: readonly string[], conjunction = "and", longest = LONGEST_LIST): string {
  const shown = items.slice(0, longest).map(code);
  if (items.length > longest) shown.push(`${items.length - longest} more`);
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)!}`;
}

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} ${amount === 1 ? noun : plural}`;

export const didYouMean = (suggestion: string | undefined, otherwise: string): string =>
  suggestion === undefined ? otherwise : `Did you mean ${code(suggestion)}?`;
