/* oxlint-disable no-control-regex -- \x01 is COMMENT_FILLER */

// Token images keep the length of the source. These give the values that a clean file would have had.

const UNTIDY_NAME = /[^ -~]| {2}/;

export function tidyName(image: string): string {
  if (!UNTIDY_NAME.test(image)) return image;
  return image.replace(/[ \t\x01]+/g, " ").normalize();
}

/** Drops comments, with the lines that they fill, and trailing spaces. */
export function tidyProse(image: string): string {
  if (!image.includes("\n") && !image.includes("\x01")) return image.normalize();
  const lines: string[] = [];
  let afterComment = false;
  for (const line of image.split("\n")) {
    const tidy = line.replace(/\x01+ ?/g, "").trimEnd();
    if (tidy === "" && line.includes("\x01")) afterComment = true;
    else if (tidy !== "" || !afterComment || lines.at(-1) !== "") {
      lines.push(tidy);
      afterComment = false;
    }
  }
  return lines.join("\n").normalize();
}

/** Joins the continuation lines of a Transition's prose. */
export const onOneLine = (prose: string): string =>
  (prose.includes("\n") ? prose.replace(/\n\s*/g, " ") : prose).trimStart();
