const ARROW = String.raw`(?:→|--?>)`;
const EVENT_NAME = String.raw`[A-Z][A-Z0-9_]*`;
const OWNER = String.raw`[a-z][a-z0-9-]*\.`;

/** \x01 is COMMENT_FILLER. */
const BLANK = String.raw`[ \t\x01]`;
const IN_TARGET = String.raw`[^:\n \t\x01]`;

/**
 * An item at column 0 that begins with a code span, up to its prose. Gives what stands before the Event, the
 * Event, what stands before the target, and the target; only the first when the item is malformed.
 */
export const TRANSITION = new RegExp(
  String.raw`([-*]${BLANK}+\` *)(?:((?:[^\s.\`]+\.)?[^\s.\`]+)( *\`${BLANK}*${ARROW}${BLANK}*)(${IN_TARGET}(?:[^:\n]*${IN_TARGET})?)${BLANK}*:?${BLANK}*)?`,
  "y",
);

/** A line that would be a Transition but for its bullet, its indentation, its backticks or its emphasis. */
export const NEAR_TRANSITION = new RegExp(
  String.raw`^(?![a-z])(?:(?:[-*+•–]|\d{1,9}[.)])[ \t]*(?:\[[ x]\] )?)?[*_]{0,2}(?:\`(?:${OWNER})?${EVENT_NAME}\`|${OWNER}${EVENT_NAME})[*_]{0,2}[ \t]*${ARROW}[ \t]*[^\s:]`,
);

/** The rest of a Transition's prose, if it were indented. */
export const NEAR_CLAUSE = /(?:^(?:and |then )?|[;,] | and | then )emits `?[A-Z]/;

/** A line that would open a section but for its level, or for the space after its `#`s. */
export const NEAR_SECTION = /^(?:##|###+ *)(?:states|events)$/i;

/** A line that would be a State's or an Event's heading but for the space after its `#`s. */
export const NEAR_HEADING = /^#{3,6}[^\s#]/;

/** Markdown has six levels, so a fifth level of States is no heading. */
export const TOO_DEEP_HEADING = /^#{7,} +[^\s#]/;

/** A heading that would declare an Event, at the right level and in the right section. */
export const NEAR_EVENT = new RegExp(`^#{3,6} +${EVENT_NAME}$`);

export const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/;

/** Matches through the closing line, without that line's end. */
export const FRONT_MATTER = /^([ \t\n]*\n)?---[ \t]*\n(?:[^]*?\n)??(?:---|\.\.\.)(?=[ \t]*(?:\n|$))/;
