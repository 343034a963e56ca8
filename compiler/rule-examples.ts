/** The small valid project that each rule's example is laid over. */
export const EXAMPLE_PROJECT: Readonly<Record<string, string>> = {
  "model/system.md": "# Library\n",
  "model/lending/feature.md": "# Lending\n",
  "model/actors/member.md": "# Member\n\n## Events\n\n### BORROW\n\n### RETURN\n",
};

/** The lines of a Machine from its first State on. */
export const machineText = (title: string, lines: readonly string[]): string =>
  `# ${title}\n\n## States\n\n${lines.join("\n")}\n`;

export const loanWith = (...lines: string[]): Record<string, string> => ({
  "model/lending/loan.md": machineText("Loan", lines),
});

export const AREA_TEXT = "---\ndescription: Use when building screens.\n---\n\n# Interface\n";

export const fragmentWith = (text: string): Record<string, string> => ({
  "requirements/ui/area.md": AREA_TEXT,
  "requirements/ui/screens.md": text,
});

/** Two Machines, each of which moves only once the other has. */
export const CIRCULAR_WAIT: Readonly<Record<string, string>> = {
  ...loanWith(
    "### Requested (initial)",
    "- `deposit.PAID` → Out: emits `STARTED`.",
    "### Out (final)",
    "## Events",
    "### STARTED",
  ),
  "model/lending/deposit.md": machineText("Deposit", [
    "### Due (initial)",
    "- `loan.STARTED` → Paid: emits `PAID`.",
    "### Paid (final)",
    "## Events",
    "### PAID",
  ]),
};

/** A fine that waits for a loan that has closed, or hears twice that it fell due. */
export const STRANDED_FINE: Readonly<Record<string, string>> = {
  ...loanWith(
    "### Out (initial)",
    "- `member.BORROW` → Late: emits `FELL_DUE`.",
    "- `member.RETURN` → Closed",
    "### Late",
    "- `member.RETURN` → Closed: emits `FELL_DUE`.",
    "### Closed (final)",
    "## Events",
    "### FELL_DUE",
  ),
  "model/lending/fine.md": machineText("Fine", [
    "### Not owed (initial)",
    "- `loan.FELL_DUE` → Owed",
    "### Owed (final)",
  ]),
};
