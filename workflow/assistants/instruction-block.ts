const [START, END] = ["<!-- trama:start -->", "<!-- trama:end -->"];

const BLOCK = `${START}

## Trama

This app is mapped as state machines in \`.trama/\`. Never edit \`.trama/model/\` or \`.trama/requirements/\` directly: the skill \`trama-design\` changes them through a Proposal.

When the user states a substantive goal, more than a question or a small fix, follow the skill \`trama-mission\` before other work, even if they do not mention Trama. Run \`trama mission list\`, and resume the Mission that it belongs to with \`trama resume --mission <id>\`. If there is none, ask the user which perspective to take (product engineer, forward-deployed engineer or mixed), then run \`trama start --goal "<their goal>" --perspective product_engineer|fde|mixed\`. Skip this when your instruction names a Trama job.

${END}`;

const FOUND = new RegExp(`((?:\\r?\\n){0,2})${START}[^]*?${END}`);

export const hasHalfABlock = (text: string): boolean =>
  text.split(START).length !== text.split(END).length || (text.includes(START) && !FOUND.test(text));

/** It goes before the file's last line end, so that taking it out gives back the same bytes. */
export function withBlock(text: string): string {
  if (FOUND.test(text)) return text.replace(FOUND, (_, gap: string) => gap + BLOCK);
  return text.trim() === "" ? BLOCK + text : text.replace(/(?:\r?\n)?$/, (end) => `\n\n${BLOCK}${end}`);
}

export const withoutBlock = (text: string): string => text.replace(FOUND, "");
