// Stands in for a coding agent: it follows the skills by rote, through the `trama` on its PATH.
//   node scripted-agent.js <folder> [--acp] [--model=m] [instruction]
// The test steers it through files in the folder, and reads there what it was given.
import { execFile } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const [folder, ...args] = process.argv.slice(2);
const note = (entry) => appendFileSync(join(folder, "log.jsonl"), `${JSON.stringify(entry)}\n`);
const is = (name) => existsSync(join(folder, name));
const job = process.env.TRAMA_AGENT;
const trama = async (...words) =>
  JSON.parse((await promisify(execFile)("trama", [...words, "--json"])).stdout);

async function design(instruction, say) {
  const [, path] = /request in "(.*?)"/.exec(instruction);
  note({ request: readFileSync(path, "utf8") });
  const options = [{ label: "14 days" }, { label: "30 days" }];
  const questions = [
    { id: "window", question: "How long may a customer return goods?", options, recommended: 0 },
  ];
  const { answers } = await trama("ask", "--input", JSON.stringify({ questions }));
  const window = answers?.window.selected?.[0] ?? "14 days";
  await say(`A customer may return goods for **${window}**.`);
  const { id } = await trama(
    "proposal",
    "new",
    "Returns",
    "--request",
    path,
    "--body",
    `## Decisions\n\n- ${window}.`,
  );
  async function edit(file, from, to) {
    const copy = (await trama("proposal", "edit", id, file)).path;
    writeFileSync(copy, readFileSync(copy, "utf8").replace(from, to));
  }
  await edit("customer", /$/, "\n### SEND_BACK\n\nReturns the goods.\n");
  const transition = `- \`customer.SEND_BACK\` → Refunding: within ${window}; emits \`REFUND_REQUESTED\`.`;
  await edit("order", "### Delivered (final)", `### Delivered\n\n${transition}`);
  await trama("task", "new", "Keep delivered orders open", "--proposal", id, "--ref", "order/Shipped");
  await trama(
    "task",
    "new",
    "Take returns",
    "--proposal",
    id,
    "--ref",
    "order/Delivered",
    "customer.SEND_BACK",
  );
  await trama("proposal", "submit", id);
}

const DRIFT = {
  title: "A shipped order is closed too early",
  refs: ["order/Shipped"],
  happens: "The order is archived on delivery.",
  should: "It stays open for returns.",
  where: "src/order.ts:40",
  options: [
    { title: "Archive after the window", text: "A small change." },
    { title: "Never archive", text: "The table grows." },
  ],
};

async function run(_, say) {
  const done = [];
  for (let task; (task = (await trama("task", "next", "--claim", "--as", "builder")).next);) {
    note({ task: task.title });
    await say(`Building ${task.title}.`);
    if (
      task.title === "Keep delivered orders open" &&
      (await trama("drift", "list", "--all")).drifts.length === 0
    ) {
      await trama("drift", "new", "--input", JSON.stringify({ ...DRIFT, task: task.id }));
      continue;
    }
    while (is("hold") && !is("step")) await sleep(30);
    rmSync(join(folder, "step"), { force: true });
    await trama("task", "move", task.id, "done", "--as", "builder");
    done.push(task.id);
  }
  if (done.length > 0)
    await trama("history", "add", "Returns", "--summary", "Goods can be sent back.", "--task", ...done);
}

async function define(_, say) {
  for (let next; (next = await trama("mission", "define", "next")).step;) {
    const { step, contract, references } = next;
    const valueOf = (name) =>
      name === "references"
        ? references
        : contract.properties[name].type === "string"
          ? `About ${name}.`
          : name === "classifications"
            ? []
            : ["Whole orders"];
    const output = Object.fromEntries(Object.keys(contract.properties).map((name) => [name, valueOf(name)]));
    await trama("mission", "define", "submit", "--input", JSON.stringify({ step, output }));
    await say(`Done with ${step}.`);
  }
}

const scan = () => trama("drift", "new", "--input", JSON.stringify(DRIFT));

async function work(instruction, say) {
  note({ instruction });
  if (is("crash")) {
    console.error("error: no such model");
    process.exit(3);
  }
  const skills = { design, define, implement: run, scan };
  await skills[/^Use the skill trama-([\w-]+)/.exec(instruction)[1]]?.(instruction, say);
  if (!is("forget")) await trama("job", "done", job, "--summary", "All as mapped.");
  while (is("linger")) await sleep(30);
}

async function speakAcp() {
  const acp = await import("@agentclientprotocol/sdk");
  const { agent: AGENT, client: CLIENT } = acp.methods;
  const sessionId = "one";
  const models = ["small", "large"].map((value) => ({ value, name: value }));
  const configOptions = [
    { id: "m", name: "Model", category: "model", type: "select", currentValue: "small", options: models },
  ];
  let onCancel;
  async function prompt({ params, client }) {
    const update = (update) => client.notify(CLIENT.session.update, { sessionId, update });
    async function say(text) {
      for (const piece of `${text}\n\n`.match(/[^]{1,9}/g))
        await update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: piece } });
    }
    const [{ text }] = params.prompt;
    if (text === "Think hard")
      return new Promise((resolve) => (onCancel = () => resolve({ stopReason: "cancelled" })));
    if (!text.startsWith("Use the skill")) await say(`You said: ${text}`);
    else {
      const toolCall = { toolCallId: "1", title: "Run trama", rawInput: { command: "trama board" } };
      await update({ sessionUpdate: "tool_call", ...toolCall, status: "pending" });
      const options = [
        { optionId: "yes", name: "Allow", kind: "allow_once" },
        { optionId: "no", name: "Refuse", kind: "reject_once" },
      ];
      const isAllowed =
        !is("ask") ||
        (await client.request(CLIENT.session.requestPermission, { sessionId, toolCall, options })).outcome
          .optionId === "yes";
      await update({
        sessionUpdate: "tool_call_update",
        toolCallId: "1",
        status: isAllowed ? "completed" : "failed",
      });
      await (isAllowed ? work(text, say) : say("Then I cannot go on."));
    }
    return { stopReason: "end_turn" };
  }
  acp
    .agent({ name: "scripted" })
    .onRequest(AGENT.initialize, () => ({ protocolVersion: acp.PROTOCOL_VERSION }))
    .onRequest(AGENT.session.new, () => ({ sessionId, configOptions }))
    .onRequest(
      AGENT.session.setConfigOption,
      ({ params }) => (note({ model: params.value }), { configOptions }),
    )
    .onRequest(AGENT.session.prompt, prompt)
    .onNotification(AGENT.session.cancel, () => onCancel?.())
    .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
}

note({ pid: process.pid, parent: process.ppid, job, args });
if (args.includes("--acp")) await speakAcp();
else {
  await work(args.at(-1), (text) => console.log(text));
  // Like a real one, in a terminal it waits for the next message.
  if (process.stdin.isTTY) process.stdin.resume();
}
