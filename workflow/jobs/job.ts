import * as z from "zod/mini";
import { code } from "../../compiler/wording.ts";
import { modelName } from "../input-fields.ts";
import { localState } from "../local-state.ts";
import type { Context } from "../operation.ts";
import { refuse } from "../refusal.ts";
import { monotonicTime } from "./monotonic-time.ts";
import { processes } from "./processes.ts";

export const JOB_KINDS = ["design", "scan", "import", "resolve", "define", "run"] as const;
export type JobKind = (typeof JOB_KINDS)[number];

/** Where its agent is seen. `output` is a conversation that nobody can take part in. */
export const VIEWS = ["terminal", "conversation", "output", "chat"] as const;
export type JobView = (typeof VIEWS)[number];

/** `ended` is for an agent that exited well without saying that it was done. */
export const ENDINGS = ["done", "ended", "stopped", "failed"] as const;
export type Ending = (typeof ENDINGS)[number];

/** It is part of file names and of command lines. */
export const jobId = () => z.string().check(z.regex(/^[a-z]+-[a-z0-9]{4}$/));

const run = () =>
  z.object({
    /** The one Task or the one design that it is about; with neither, all Tasks. */
    task: z.nullable(z.string()),
    design: z.nullable(z.string()),
    /** One agent after another, each with its model. Null for `designs` takes what no other stage does. */
    stages: z.array(z.object({ model: modelName(), designs: z.nullable(z.array(z.string())) })),
    stage: z.int(),
    done: z.array(z.string()),
    /** How many were done when it last went back to an earlier stage. */
    doneBeforeRound: z._default(z.int(), 0),
  });

export const createJobSchema = () =>
  z.object({
    /** Also the name under which its agent holds Tasks. */
    id: jobId(),
    kind: z.enum(JOB_KINDS),
    title: z.string(),
    /** What it is about, as the instruction says it. */
    subject: z.string(),
    model: modelName(),
    status: z.enum(["starting", "working", ...ENDINGS]),
    view: z.nullable(z.enum(VIEWS)),
    waitsFor: z.nullable(z.enum(["permission", "reply"])),
    /** The agent's summary, or what went wrong. */
    message: z.string(),
    created: z.number(),
    /** When it was taken up, or last finished a Task. */
    progressed: z.number(),
    /** The same instant on the monotonic clock, for a job that has no process to observe. */
    timeoutStart: z._default(z.nullable(monotonicTime()), null),
    /** The highest short numbers when it was created. */
    lastNumbers: z._default(z.nullable(z.object({ task: z.int(), drift: z.int() })), null),
    processes: z.nullable(processes()),
    request: z.nullable(z.string()),
    /** The Drifts that it is to resolve. */
    drifts: z._default(z.array(z.string()), []),
    run: z.nullable(run()),
    /** It had ended when a later job began. */
    isPutAway: z.boolean(),
    /** It is shown nowhere, and kept only so that its agent, if that goes on, is still refused. */
    isDismissed: z._default(z.boolean(), false),
    /** The job that carries its Run on. */
    next: z.nullable(jobId()),
  });

/** One launch of an agent. It never names a program: a repository could bring a file of jobs along. */
export type Job = z.output<ReturnType<typeof createJobSchema>>;
export type Run = NonNullable<Job["run"]>;

export const JOBS = localState("jobs", () => z.array(createJobSchema()), []);

export const isActive = ({ status }: Pick<Job, "status">): boolean =>
  status === "starting" || status === "working";

/** @internal */
export const findJob = ({ project }: Context, id: string): Job =>
  project.jobs.find((other) => other.id === id) ??
  refuse("unknown-job", `There is no job ${code(id)}.`, "`trama job list` shows them.");

/** @internal */
export const jobOfCaller = ({ project, caller: { agent } }: Context): Job | undefined =>
  agent === null ? undefined : project.jobs.find(({ id }) => id === agent.split("/", 1)[0]);
