const ID = /^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$/;
const DEVICE_NAME = /^(?:con|prn|aux|nul|com[1-9]|lpt[1-9])$/;
const EVENT_NAME = /^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)*$/;
const FOLDER_WORDS = ["system", "feature", "actors", "requirements"];

export const isId = (text: string): boolean => ID.test(text);

export const isEventName = (text: string): boolean => EVENT_NAME.test(text);

/** Windows cannot hold a file or folder of such a name. */
export const isDeviceName = (id: string): boolean => DEVICE_NAME.test(id);

export const isReservedId = (id: string): boolean => FOLDER_WORDS.includes(id) || isDeviceName(id);

export const LONGEST_STATE_NAME = 1000;

/** The first character that a State's name may not hold. */
export const forbiddenInStateName = (name: string): string | undefined => /[/:()→`]/.exec(name)?.[0];

const EMPHASIZED = /^(\*{1,3}|_{1,3})([^\s*_](?:[^*]*[^\s*_])?)\1$/;

/** Removes Markdown emphasis that encloses all of `name`: `**Open**` names the State `Open`. */
export const stripEmphasis = (name: string): string =>
  name[0] === "*" || name[0] === "_" ? name.replace(EMPHASIZED, "$2") : name;

/** Equal for two State names that mean the same State. Upper case comes first so that `ß` meets `SS`. */
export const stateKey = (name: string): string =>
  stripEmphasis(/[^ -~]/.test(name) ? name.toUpperCase() : name).toLowerCase();

/** Lower case, without accents. */
export const fold = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** The ID that this text would best become; empty when it has no Latin letter or digit. */
export const toId = (text: string): string =>
  fold(text.replace(/([a-z])([A-Z])/g, "$1-$2"))
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");

export const toEventName = (text: string): string => toId(text).replaceAll("-", "_").toUpperCase();

/** Splits `owner.EVENT`. */
export function splitEvent(ref: string): [owner: string, name: string] {
  const dot = ref.indexOf(".");
  return [ref.slice(0, dot), ref.slice(dot + 1)];
}
