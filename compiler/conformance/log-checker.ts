import { transitionRef } from "../document.ts";
import type { Model } from "../model.ts";
import { isEventName } from "../names.ts";
import { nearestName } from "../nearest-name.ts";
import { code, didYouMean } from "../wording.ts";
import {
  findMisnamedEventKey,
  hasEventOrStateKey,
  hasMachineFields,
  isMachineLineFragment,
  type LogEntry,
} from "./log-line-shapes.ts";
import { MachineFollower, type Verdict } from "./machine-follower.ts";

/** The first of all lines that go wrong in one way. */
export interface Divergence {
  readonly line: number;
  readonly machine: string;
  readonly instance: string | null;
  /** Where the instance was before the Event. */
  readonly state: string;
  readonly event: string;
  /** Where the log says that it went, and where the Model allows. */
  readonly actual: string;
  readonly allowed: readonly string[];
  readonly targets: readonly string[];
  /** Says which name the Model lacks, if any. */
  readonly hint: string | null;
  /** The line with only the keys that Trama reads: the others may hold secrets, and a Drift quotes this. */
  readonly text: string;
  /** Each time, the instance's line before may have been one that was cut off. */
  doubtful: boolean;
  count: number;
}

const MOST_DIVERGENCES = 1000;
const MOST_BAD_LINES = 100;
const LONGEST_QUOTE = 500;

const isText = (value: unknown): value is string => typeof value === "string" && value !== "";

/** JSON's numbers lose the last digits of a 64-bit ID. */
const digitsOf = (instance: number, line: string): string =>
  (Number.isSafeInteger(instance)
    ? undefined
    : Array.from(line.matchAll(/"instance"\s*:\s*([-+.\w]+)/g), ([, digits]) => digits).find(
        (digits) => Number(digits) === instance,
      )) ?? String(instance);

const describeUnknownName = (kind: string, name: string, candidates: readonly string[]): string =>
  `The Model has no ${kind} ${code(name)}. ${didYouMean(nearestName(name, candidates), "")}`.trim();

/** Checks a log against a valid Model, a line at a time, keeping only where each instance is. */
export class LogChecker {
  private readonly model: Model;

  private readonly followers = new Map<string, MachineFollower>();
  private readonly divergences = new Map<string, Divergence>();
  private readonly badLines: { line: number; message: string }[] = [];
  private line = 0;
  private checked = 0;
  private events = 0;
  private diverging = 0;
  private bad = 0;
  private restartCount = 0;
  private skippedCount = 0;

  constructor(model: Model) {
    this.model = model;
  }

  read(text: string): void {
    this.line++;
    // `trim` also removes a byte order mark, which follows a line end where logs were concatenated.
    const json = text.startsWith("{") ? text : text.trim();
    if (!json.startsWith("{")) return this.readNonJsonLine(json);
    let entry: LogEntry;
    try {
      entry = JSON.parse(json) as LogEntry;
    } catch {
      return this.readNonJsonLine(json);
    }
    const { machine, instance = null, event = null, state } = entry;
    if (!isText(machine) || !isText(state)) return this.readIncompleteEntry(entry, json);
    if (event !== null && !isText(event)) return this.reject("Its `event` is not text.");
    if (instance !== null && typeof instance !== "string" && typeof instance !== "number")
      return this.reject("Its `instance` is neither text nor a number.");
    const follower = this.followers.get(machine) ?? this.newFollower(machine);
    if (!follower) return undefined;
    const name = typeof instance === "number" ? digitsOf(instance, text) : instance;
    const isDoubtful = follower.heardFrom?.has(name) === false;
    follower.heardFrom?.add(name);

    if (event === null) {
      const position = follower.positionIn(state);
      if (!position) return this.reject(`Machine ${code(machine)} has no State named ${code(state)}.`);
      follower.instances.set(name, position);
      const eventKey =
        entry.event === null
          ? undefined
          : findMisnamedEventKey(entry, (value) => this.isEventOf(follower, value));
      if (eventKey !== undefined)
        return this.reject(
          `It has ${code(eventKey)} but no \`event\`. Rename that key to \`event\`, or add \`"event": null\` to restart the instance.`,
        );
      this.restartCount++;
      this.checked++;
      return undefined;
    }
    const position = follower.instances.get(name) ?? follower.start;
    const verdict = follower.follow(position, event, state);
    if (verdict.next !== position) follower.instances.set(name, verdict.next);
    // No Transition is on an undeclared Event, so a line that keeps its State would otherwise conform.
    if (!verdict.allowed && !this.model.events.has(verdict.event))
      return this.reject(this.bad < MOST_BAD_LINES ? this.hintFor(follower, verdict)! : "");
    this.events++;
    this.checked++;
    if (!verdict.allowed) return undefined;

    this.diverging++;
    const key = JSON.stringify([machine, position.name, verdict.event, verdict.actual]);
    const known = this.divergences.get(key);
    if (known) Object.assign(known, { count: known.count + 1, doubtful: known.doubtful && isDoubtful });
    else if (this.divergences.size < MOST_DIVERGENCES) {
      const { actual, allowed, targets = [] } = verdict;
      const found = {
        line: this.line,
        machine,
        instance: name,
        state: position.name,
        event: verdict.event,
        actual,
        allowed,
      };
      this.divergences.set(key, {
        ...found,
        targets,
        hint: this.hintFor(follower, verdict),
        doubtful: isDoubtful,
        text: JSON.stringify({ machine, instance: name ?? undefined, event, state }).slice(0, LONGEST_QUOTE),
        count: 1,
      });
    }
    return undefined;
  }

  /** For a line that could not be held in memory. */
  skip(message: string): void {
    this.line++;
    this.reject(message);
  }

  result() {
    const transitions = [...this.model.machines].flatMap(([id, source]) => {
      const machine = source.document();
      const { states } = machine;
      return machine.transitions.map((transition, exit) => ({
        isSeen: this.followers.get(id)?.seen[exit] === 1,
        view: {
          machine: id,
          from: states[transition.source]!.name,
          event: transition.event,
          to: states[transition.target]!.name,
          ref: transitionRef(machine, transition),
        },
      }));
    });
    const thatAre = (wanted: boolean) =>
      transitions.filter(({ isSeen }) => isSeen === wanted).map(({ view }) => view);
    return {
      // A log that has no Event shows nothing, and usually that the logging is broken.
      conforms: this.diverging + this.bad === 0 && this.events > 0,
      divergences: [...this.divergences.values()],
      badLines: this.badLines,
      lines: {
        checked: this.checked,
        events: this.events,
        restarts: this.restartCount,
        diverging: this.diverging,
        bad: this.bad,
        skipped: this.skippedCount,
      },
      coverage: { seen: thatAre(true), unseen: thatAre(false), machines: [...this.followers.keys()].sort() },
    };
  }

  private readNonJsonLine(line: string): void {
    // UTF-16 that was appended to a UTF-8 log has a NUL beside each ASCII character.
    const text = line.replaceAll("\0", "");
    if (text === "") return;
    if (!isMachineLineFragment(text) && !hasMachineFields(text, this.model)) {
      this.skippedCount++;
      return;
    }
    const id = /"machine"\s*:\s*"([^"]+)"/.exec(text)?.[1];
    const follower =
      id !== undefined && this.model.machines.has(id) && (this.followers.get(id) ?? this.newFollower(id));
    if (follower) follower.heardFrom = new Set();
    this.reject(
      text === line ? "It is not a JSON object." : "It contains NUL bytes: the log may mix UTF-8 and UTF-16.",
    );
  }

  /** For an object whose `machine` or `state` is missing or not a string. */
  private readIncompleteEntry(entry: LogEntry, text: string): void {
    const { machine } = entry;
    const isMachineLine =
      (machine !== undefined && hasEventOrStateKey(entry)) ||
      (isText(machine) && this.model.machines.has(machine)) ||
      hasMachineFields(text, this.model);
    if (isMachineLine) this.reject(`It has no ${isText(machine) ? "`state`" : "`machine`"} that is text.`);
    else this.skippedCount++;
  }

  /** Whether `value` is a declared Event, or the name without its owner of one that the Machine receives. */
  private isEventOf({ machine }: MachineFollower, value: string): boolean {
    return (
      this.model.events.has(value) ||
      (isEventName(value) && machine.uses.some((ref) => ref.endsWith(`.${value}`)))
    );
  }

  private hintFor({ machine: { states, uses } }: MachineFollower, { event, actual }: Verdict): string | null {
    if (!this.model.events.has(event)) return describeUnknownName("Event", event, uses);
    const names = states.map(({ name }) => name);
    return names.includes(actual) ? null : describeUnknownName("State", actual, names);
  }

  private newFollower(id: string): MachineFollower | undefined {
    const { machines } = this.model;
    const source = machines.get(id);
    if (source) return this.followers.set(id, new MachineFollower(source.document())).get(id);
    const nearest = this.bad < MOST_BAD_LINES ? nearestName(id, [...machines.keys()]) : undefined;
    this.reject(
      `There is no Machine named ${code(id)}.${nearest === undefined ? "" : ` Did you mean ${code(nearest)}?`}`,
    );
    return undefined;
  }

  private reject(message: string): void {
    if (this.bad++ < MOST_BAD_LINES) this.badLines.push({ line: this.line, message });
  }
}
