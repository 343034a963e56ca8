/** A state diagram in another notation, as far as the Model has words for it. */
export interface Chart {
  title: string;
  readonly notes: string[];
  /** By ID, in the order of the text. */
  readonly states: Map<string, ChartState>;
  readonly arrows: Arrow[];
  /** What the Model cannot say, a sentence each. */
  readonly dropped: string[];
}

export interface ChartState {
  readonly id: string;
  name: string;
  parent: ChartState | undefined;
  isInitial: boolean;
  isFinal: boolean;
  readonly notes: string[];
}

export interface Arrow {
  readonly from: ChartState;
  readonly to: ChartState;
  /** The words that its Event is named after; empty when it has none. */
  readonly event: string;
  readonly prose: string;
  /** For a completion arrow: the State that must have reached a final sub-State. */
  readonly completedState?: ChartState | undefined;
}

/** A text that is no diagram. */
export interface ChartFault {
  readonly fault: string;
  readonly line: number;
  readonly hint?: string;
}

export const DEEPEST_CHART = 100;

export const emptyChart = (): Chart => ({ title: "", notes: [], states: new Map(), arrows: [], dropped: [] });

export const COMMENTS_DROPPED = "Comments are left out.";

/** Whether `state` is `ancestor` or one of its descendants. */
export function isInside(state: ChartState | undefined, ancestor: ChartState): boolean {
  return state !== undefined && (state === ancestor || isInside(state.parent, ancestor));
}

/** The prose of a Transition without a guard. Without the keyword, `description` would make it conditional. */
export function formatUnguardedProse(description: string, isElseBranch: boolean): string {
  if (description === "") return isElseBranch ? "otherwise" : "";
  return `${isElseBranch ? "otherwise" : "always"}; ${description}`;
}

export function addState(chart: Chart, id: string, name: string, parent: ChartState | undefined): ChartState {
  const state = { id, name, parent, isInitial: false, isFinal: false, notes: [] };
  chart.states.set(id, state);
  return state;
}
