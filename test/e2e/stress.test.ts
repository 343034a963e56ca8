import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { isFileLocked } from "../../workflow/store/file-lock.ts";
import { cleanEnv, TRAMA } from "../support/projects.ts";
import { createRandom } from "../support/random.ts";
import { openShop } from "../support/shop.ts";

const SECONDS = Number(process.env.TRAMA_STRESS_SECONDS ?? 3);
/** Of writers, and of readers. More processes would complete no call in the default time. */
const EACH = SECONDS < 10 ? 4 : 20;
/** Longer than any timeout after which a lock could plausibly be taken over, if the run is long enough. */
const MAX_PAUSE_MS = Math.min(SECONDS * 150, 6000);

test(
  `${EACH} writers and ${EACH} readers, killed and paused at random: nothing acknowledged is lost, and nobody sees half a change`,
  { timeout: (SECONDS + 120) * 1000 },
  async () => {
    const { root, trama, read } = openShop();
    const random = createRandom(9);
    const end = performance.now() + SECONDS * 1000;
    const counts = { written: 0, read: 0, killed: 0, paused: 0 };
    // On a loaded machine, the run goes on until each kind of event has happened.
    const isRunning = () => !isFinished && (performance.now() < end || Object.values(counts).includes(0));
    const running = new Set();
    const runningWriters = new Set();
    let isFinished = false;
    onTestFinished(() => {
      isFinished = true;
      for (const child of running) child.kill("SIGKILL");
    });

    /** Nothing if it was killed. */
    async function call(...args: string[]) {
      const child = spawn(process.execPath, [TRAMA, ...args, "--json"], { cwd: root, env: cleanEnv });
      running.add(child);
      if (["rename", "task"].includes(args[0])) runningWriters.add(child);
      const [output, [, signal]] = await Promise.all([text(child.stdout), once(child, "exit")]);
      running.delete(child);
      runningWriters.delete(child);
      counts.killed += Number(signal !== null);
      return signal ? undefined : JSON.parse(output);
    }

    // Renaming this Event changes its owner, its receiver and a Task at once, so half of it would leave the Model invalid.
    await trama.taskNew({ title: "Follows", refs: ["warehouse.PARCEL_PACKED"] });
    const packed = () => /PARCEL_PACKED\w*/.exec(read(".trama/model/actors/warehouse.md"))[0];
    async function renamer() {
      for (let round = 0; isRunning(); round++) {
        const result = await call("rename", `warehouse.${packed()}`, `PARCEL_PACKED_${round}`);
        // One that was killed may be committed and not yet on the disk.
        expect([undefined, "not-found"]).toContain(result?.error?.code);
        counts.written += Number(result !== undefined && !result.error);
      }
    }

    const acknowledged = [];
    async function writer(name: number) {
      for (let round = 0; isRunning(); round++) {
        const task = await call("task", "new", `Task ${name} ${round}`, "--ref", "cart");
        if (!task) continue;
        expect(task.error).toBeUndefined();
        const moved = await call("task", "move", task.id, "doing", "--as", "writer");
        expect(moved?.error).toBeUndefined();
        acknowledged.push(moved ?? { id: task.id, number: task.number, title: task.title });
        counts.written += moved ? 2 : 1;
      }
    }

    async function reader(name: number) {
      while (isRunning()) {
        const seen = await call(...(name % 2 ? ["analyze"] : ["board"]));
        if (!seen) continue;
        counts.read++;
        if (name % 2) expect(seen).toMatchObject({ valid: true, warnings: [] });
        else expect([seen.broken, seen.doing.filter(({ agent }) => !agent)]).toEqual([[], []]);
      }
    }

    async function killer() {
      while (isRunning()) {
        await sleep(random.below(600));
        random.pick([...running])?.kill("SIGKILL");
      }
    }

    /** Stops all writers while one of them holds the lock, and continues them one by one, newest first. */
    async function pauseWriters() {
      const lockPath = join(root, ".trama/local/locks/write.lock");
      while (isRunning()) {
        await sleep(2);
        if (!isFileLocked(lockPath)) continue;
        const writers = [...runningWriters];
        for (const child of writers) child.kill("SIGSTOP");
        // The holder is usually the oldest, so it stays stopped while the others ask for the lock.
        for (const child of writers.reverse()) {
          await sleep(random.below(Math.ceil((2 * MAX_PAUSE_MS) / writers.length)));
          child.kill("SIGCONT");
        }
        counts.paused += writers.length;
        await sleep(random.below(MAX_PAUSE_MS));
      }
    }

    await Promise.all([
      killer(),
      pauseWriters(),
      ...Array.from({ length: EACH }, (_, name) => [
        name === 0 ? renamer() : writer(name),
        reader(name),
      ]).flat(),
    ]);

    await trama.announce({ kind: "task", title: "The next write" });
    const { tasks } = await trama.taskList();
    const { broken } = await trama.board();
    const byId = new Map(tasks.map((task) => [task.id, task]));
    for (const { id, number, title, column, agent } of acknowledged)
      expect(byId.get(id)).toMatchObject({ number, title, ...(column && { column, agent }) });
    expect([broken, new Set(tasks.map(({ number }) => number)).size]).toEqual([[], tasks.length]);
    expect(tasks[0].refs).toEqual([`warehouse.${packed()}`]);
    if (process.env.TRAMA_STRESS_SECONDS) console.log(counts);
  },
);
