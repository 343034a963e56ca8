import { activeChatRuns } from "../operations/jobs.ts";
import { perform, type ProjectOptions } from "../perform.ts";
import { isOver, watchJob } from "./watch-job.ts";

/** A Run in a chat has no supervisor to notice that its record is deleted. Each call watches those that are new. */
export function createChatRunWatcher(options: ProjectOptions): () => Promise<void> {
  const watchedIds = new Set<string>();
  return async () => {
    for (const job of (await perform(activeChatRuns, {}, options)).jobs) {
      if (watchedIds.has(job.id)) continue;
      watchedIds.add(job.id);
      const watch = watchJob(job, options, (current) => {
        if (!isOver(current)) return;
        watch.close();
        watchedIds.delete(job.id);
      });
    }
  };
}
