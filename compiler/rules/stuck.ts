import { exitsOf } from "../analysis/graph.ts";
import { addStayPutHint } from "../reports/trace-lines.ts";
import { STRANDED_FINE } from "../rule-examples.ts";
import { defineRule } from "../rule.ts";
import type { Verification } from "../verify/verification.ts";
import { code, codeList } from "../wording.ts";

export const stuck = defineRule<Verification>({
  code: "stuck",
  severity: "warning",
  summary: "From `verify`: a Machine that can end comes to wait for Events that will never be emitted.",
  explanation:
    "The Machine has a top-level final State and is in a leaf that has exits, but whatever happens next, it can never take one. Staying put on an Event that never comes again leads there too. That may be meant: a payment stays Paid unless it is refunded.",
  example: () => STRANDED_FINE,
  *check({ stuck: found }) {
    for (const { machine, leaf, trace } of found) {
      const { id, states, transitions, graph } = machine.document();
      const state = states[leaf]!;
      const awaited = [...new Set(exitsOf(graph, leaf).map((exit) => transitions[exit]!.event))];
      yield {
        subject: state,
        path: machine.path,
        message: `${code(id)} can be left in ${code(state.name)} for ever, waiting for ${codeList(awaited, "or")}.`,
        hint: addStayPutHint(
          "Give it a way out. If it may stay, write `<!-- trama-ignore stuck: why -->` under the State.",
          trace,
        ),
        trace,
      };
    }
  },
});
