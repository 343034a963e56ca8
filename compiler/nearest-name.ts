import { distance } from "fastest-levenshtein";

const LONGEST_NAME = 200;

/** The known name that `name` is most likely a slip for, if any is close. */
export function nearestName(name: string, known: Iterable<string>): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const wanted = name.toLowerCase();
  let nearest: string | undefined;
  let least = Math.min(Math.max(2, Math.floor(wanted.length / 3)), wanted.length - 1) + 1;
  let partial: string | undefined;
  for (const candidate of known) {
    const other = candidate.toLowerCase();
    if (wanted.length >= 3 && other.includes(wanted)) partial ??= candidate;
    if (Math.abs(other.length - wanted.length) >= least) continue;
    const edits = distance(wanted, other);
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest ?? partial;
}

/** Each search reads every known name, so a check that finds thousands of mistakes helps with the first. */
const SUGGESTIONS_PER_CHECK = 50;

export function createSuggester(): (name: string, known: () => Iterable<string>) => string | undefined {
  let left = SUGGESTIONS_PER_CHECK;
  return (name, known) => (left-- > 0 ? nearestName(name, known()) : undefined);
}
