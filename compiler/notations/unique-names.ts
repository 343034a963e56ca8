/** Gives each wanted name once, then with a number. Names with equal keys count as one. */
export function uniqueNames(
  separator: string,
  keyOf = (name: string): string => name,
): (wanted: string) => string {
  const counts = new Map<string, number>();
  return (wanted) => {
    let name = wanted;
    while (counts.has(keyOf(name))) {
      const count = counts.get(keyOf(wanted))! + 1;
      counts.set(keyOf(wanted), count);
      name = `${wanted}${separator}${count}`;
    }
    counts.set(keyOf(name), 1);
    return name;
  };
}
