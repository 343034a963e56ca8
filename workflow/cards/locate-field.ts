import { isMap, isNode, isScalar, parseDocument } from "yaml";
import { FILE_START, rangeAfter, type Range } from "../../language/range.ts";
import { getYaml, layoutOf } from "./card-text.ts";

/** The range between two offsets of `text`. */
export function toRange(text: string, start: number, end: number): Range {
  const startRange = rangeAfter(FILE_START, text.slice(0, start), 0);
  const { line, column } = rangeAfter(startRange, text.slice(start, end).trimEnd(), 0);
  return { ...startRange, endLine: line, endColumn: column };
}

/** Returns a function that locates a key or a value in the front matter of `text`, or else gives the file's start. */
export function createFieldLocator(
  text: string,
): (path: readonly PropertyKey[], part: "key" | "value") => Range {
  const [start = 0, end = 0] = layoutOf(text).yaml ?? [];
  const document = parseDocument(getYaml(text, [start, end]), { schema: "failsafe", uniqueKeys: false });
  const pairs = isMap(document.contents) ? document.contents.items : [];
  return (path, part) => {
    const keyNode = pairs.find(({ key }) => isScalar(key) && key.value === path[0])?.key;
    const node = (part === "value" ? document.getIn(path, true) : undefined) ?? keyNode;
    return isNode(node) && node.range
      ? toRange(text, start + node.range[0], start + node.range[1])
      : FILE_START;
  };
}
