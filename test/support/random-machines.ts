import * as fc from "fast-check";

export const SEEDED = { seed: 20270102, numRuns: 300 };

export interface RandomState {
  name: string;
  depth: number;
  parent?: RandomState;
  children: RandomState[];
  initial: boolean;
  final: boolean;
  exits: { target: RandomState; trigger: number; emits: number | null }[];
}

const small = fc.nat(1000);
const exit = fc.record({ target: small, trigger: small, emits: fc.option(small, { freq: 2 }) });
const draft = fc.record({
  depth: fc.nat(3),
  rank: small,
  final: fc.nat(3),
  exits: fc.array(exit, { maxLength: 3 }),
});

/** The States of a valid Machine, in file order, as objects that know nothing of the compiler. */
export const randomStates = (maxLength = 9) =>
  fc.array(draft, { minLength: 1, maxLength }).map((drafts) => {
    const states: RandomState[] = [];
    for (const [index, { depth: wanted }] of drafts.entries()) {
      const depth = index === 0 ? 0 : Math.min(wanted, states[index - 1].depth + 1);
      const parent = states.findLast((state) => state.depth === depth - 1);
      states.push({
        name: `S${index}`,
        depth,
        parent,
        children: [],
        initial: false,
        final: false,
        exits: [],
      });
      parent?.children.push(states[index]);
    }
    for (const siblings of [
      states.filter(({ parent }) => !parent),
      ...states.map(({ children }) => children),
    ]) {
      if (siblings.length > 0)
        siblings[drafts[states.indexOf(siblings[0])].rank % siblings.length].initial = true;
    }
    states.forEach((state, index) => {
      state.final = drafts[index].final === 0 && !state.initial && state.children.length === 0;
      if (!state.final)
        state.exits = drafts[index].exits.map((each) => ({
          ...each,
          target: states[each.target % states.length],
        }));
    });
    return states;
  });

export const leafOf = (state: RandomState): RandomState =>
  state.children.length > 0 ? leafOf(state.children.find(({ initial }) => initial)) : state;

export const startOf = (states: RandomState[]) =>
  leafOf(states.find(({ parent, initial }) => !parent && initial));

export const lineageOf = (state?: RandomState): RandomState[] =>
  state ? [state, ...lineageOf(state.parent)] : [];

export const allExitsOf = (state: RandomState) => lineageOf(state).flatMap(({ exits }) => exits);

/** `item` writes what follows the dash of a Transition. */
export function textOf(
  states: RandomState[],
  item: (exit: RandomState["exits"][number]) => string,
  events: string[] = [],
) {
  const lines = states.flatMap(({ name, depth, initial, final, exits }) => [
    `${"#".repeat(depth + 3)} ${name}${initial ? " (initial)" : final ? " (final)" : ""}`,
    ...exits.map((each) => `- ${item(each)}`),
  ]);
  return ["# Random", "## States", ...lines, "## Events", ...events.map((name) => `### ${name}`), ""].join(
    "\n",
  );
}

const PIECES = [
  ..."# |## |### |#### |###### |- |* |+ |  |\t|`|```|~~~|<!--|-->| → |->|: |(initial)|(final)|(|#|---".split(
    "|",
  ),
  ..."States|Events|General|Out|member.RETURN|ENDED|emits |<<<<<<< a|é|😀|\u00a0|\u0001|\r|\r\n| trama-ignore trap".split(
    "|",
  ),
  ...Array(10).fill("\n"),
  "\n## States\n",
  "\n## Events\n",
  "\n### Out (initial)\n",
  "\n- `member.RETURN` → Out",
];

/** Text that is mostly the language's own punctuation, in any order. */
export const scrambledText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 60, size: "max" })
  .map((pieces) => pieces.join(""));
