import type { Diagram } from "../../../diagram-sprotty/diagram.ts";

const Sample = ({ classes, rx = 5 }: { classes: string; rx?: number }) => (
  <svg class="trama-diagram" width="26" height="16" aria-hidden="true">
    <g class={`node ${classes}`}>
      {classes === "start" ? (
        <circle cx="13" cy="8" r="5" />
      ) : (
        <rect class="shape" x="1" y="1" width="24" height="14" rx={rx} />
      )}
      {classes === "final" && <rect class="ring" x="4" y="4" width="18" height="8" rx="2" />}
    </g>
  </svg>
);

/** Only what this diagram uses. */
export function Legend({ diagram: { level, nodes, edges } }: { diagram: Diagram }) {
  const parts = [...nodes, ...edges];
  const entries: [isUsed: boolean, classes: string, label: string, rx?: number][] = [
    [level === "machine", "start", "Start"],
    [nodes.some(({ isFinal }) => isFinal), "final", "Final"],
    [level !== "machine", "plain", level === "system" ? "Feature" : "Machine", 2],
    [nodes.some(({ kind }) => kind === "actor"), "actor", "Actor", 7],
    [nodes.some(({ isOutside }) => isOutside), "outside", "In another Feature", 2],
    [parts.some(({ change }) => change === "added"), "added", "+ New"],
    [parts.some(({ change }) => change === "changed"), "changed", "~ Changed"],
    [parts.some(({ change }) => change === "removed"), "removed", "− Removed"],
    [parts.some(({ marks }) => marks.warnings > 0), "warned", "▲ Warning"],
    [parts.some(({ marks }) => marks.drifts > 0), "drifted", "≠ Drift"],
  ];
  return (
    <ul class="legend" aria-label="Legend">
      {entries.map(
        ([isUsed, classes, label, rx]) =>
          isUsed && (
            <li key={label}>
              <Sample classes={classes} rx={rx} />
              {label}
            </li>
          ),
      )}
    </ul>
  );
}
