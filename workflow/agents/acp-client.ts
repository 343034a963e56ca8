import { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import * as acp from "@agentclientprotocol/sdk";
import { code, codeList } from "../../compiler/wording.ts";
import { version } from "../build-info.ts";
import type { Job } from "../jobs/job.ts";
import { detailOf, entryOf } from "./acp-entries.ts";
import type { AgentProcess } from "./agent-process.ts";
import { append, followConversation } from "./conversation.ts";

const { agent: AGENT, client: CLIENT } = acp.methods;
const STARTS_WITHIN_MS = 60_000;

const EARLY_ENDS: Partial<Record<acp.StopReason, string>> = {
  cancelled: "Cancelled.",
  refusal: "The agent refused to go on.",
  max_tokens: "The agent ran out of tokens.",
  max_turn_requests: "The agent reached its limit of steps for one turn.",
};

/** @internal */
export interface Talk {
  readonly job: string;
  readonly root: string;
  readonly instruction: string;
  /** Empty when there is none to choose, or the command line has chosen it. */
  readonly model: string;
  readonly agent: AgentProcess;
  readonly onWait: (waitsFor: Job["waitsFor"]) => Promise<unknown>;
  /** Asked again and again between turns. */
  readonly isOver: () => boolean;
}

async function chooseModel(
  agent: acp.ClientContext,
  session: acp.NewSessionResponse,
  model: string,
): Promise<void> {
  const option = session.configOptions?.find(({ category, id }) => category === "model" || id === "model");
  if (option?.type !== "select")
    throw new Error(`It offers no choice of model, so it cannot use ${code(model)}`);
  const choices = option.options.flatMap((choice) => ("group" in choice ? choice.options : [choice]));
  const chosen = choices.find(({ value, name }) => value === model || name === model);
  if (!chosen)
    throw new Error(
      `It has no model ${code(model)}, only ${codeList(choices.slice(0, 20).map(({ value }) => value))}`,
    );
  await agent.request(AGENT.session.setConfigOption, {
    sessionId: session.sessionId,
    configId: option.id,
    value: chosen.value,
  });
}

function describe(error: unknown): string {
  const { message, data } = error as { message: string; data?: { details?: unknown; message?: unknown } };
  return [message, data?.details ?? data?.message].filter((part) => typeof part === "string").join(": ");
}

/**
 * Holds a job's conversation until it is over, and gives what went wrong, if anything did.
 * @internal
 */
export async function converse({
  job,
  root,
  instruction,
  model,
  agent,
  onWait,
  isOver,
}: Talk): Promise<string | undefined> {
  const messages = [instruction];
  const permissions = new Map<string, (option: string | null) => void>();
  let cancelTurn = (): void => undefined;
  let asked = 0;
  const declineAll = (): void =>
    [...permissions.keys()].forEach((id) => append(job, { kind: "answer", id, option: null }));
  const unfollow = followConversation(job, (entry) => {
    if (entry.kind === "user") messages.push(entry.text);
    if (entry.kind === "answer") permissions.get(entry.id)?.(entry.option);
    if (entry.kind === "cancel") cancelTurn();
  });

  async function askPermission({
    toolCall,
    options,
  }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    const id = String(++asked);
    const answer = new Promise<string | null>((resolve) => permissions.set(id, resolve));
    append(job, {
      kind: "permission",
      id,
      title: toolCall.title ?? "Use a tool",
      detail: detailOf(toolCall),
      options: options.map(({ optionId, name, kind }) => ({
        id: optionId,
        name,
        allows: kind.startsWith("allow"),
      })),
    });
    await onWait("permission");
    const chosen = await answer;
    permissions.delete(id);
    if (permissions.size === 0) await onWait(null);
    const optionId = options.find((option) => option.optionId === chosen)?.optionId;
    return { outcome: optionId === undefined ? { outcome: "cancelled" } : { outcome: "selected", optionId } };
  }

  async function startSession(connection: acp.ClientContext): Promise<string> {
    const clientInfo = { name: "trama", version };
    await connection.request(AGENT.initialize, { protocolVersion: acp.PROTOCOL_VERSION, clientInfo });
    const session = await connection.request(AGENT.session.new, { cwd: root, mcpServers: [] });
    if (model !== "") await chooseModel(connection, session, model);
    return session.sessionId;
  }

  async function takeTurns(
    { agent: connection, signal }: acp.ClientConnection,
    sessionId: string,
  ): Promise<void> {
    cancelTurn = () => {
      connection.notify(AGENT.session.cancel, { sessionId }).catch(() => undefined);
      declineAll();
    };
    for (let text = messages.shift(); text !== undefined; text = messages.shift()) {
      append(job, { kind: "state", state: "busy" });
      await onWait(null);
      const { stopReason } = await connection.request(AGENT.session.prompt, {
        sessionId,
        prompt: [{ type: "text", text }],
      });
      if (EARLY_ENDS[stopReason]) append(job, { kind: "notice", text: EARLY_ENDS[stopReason] });
      if (messages.length > 0) continue;
      await onWait("reply");
      append(job, { kind: "state", state: "idle" });
      while (messages.length === 0 && !isOver() && !signal.aborted) await sleep(50);
    }
  }

  append(job, { kind: "instruction", text: instruction });
  const connection = acp
    .client({ name: "trama" })
    .onNotification(CLIENT.session.update, ({ params }) => {
      const entry = entryOf(params.update);
      if (entry) append(job, entry);
    })
    .onRequest(CLIENT.session.requestPermission, ({ params }) => askPermission(params))
    .connect(
      acp.ndJsonStream(
        Writable.toWeb(agent.input!),
        Readable.toWeb(agent.output!) as ReadableStream<Uint8Array>,
      ),
    );
  const timer = setTimeout(
    () => connection.close(new Error("It does not answer over ACP")),
    STARTS_WITHIN_MS,
  );
  try {
    await takeTurns(connection, await startSession(connection.agent).finally(() => clearTimeout(timer)));
    return undefined;
  } catch (error) {
    return describe(error);
  } finally {
    declineAll();
    unfollow();
    connection.close();
    append(job, { kind: "state", state: "closed" });
  }
}
