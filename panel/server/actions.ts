import { readConversation, replyInConversation } from "../../workflow/agents/conversation.ts";
import { failJob } from "../../workflow/agents/fail-job.ts";
import { checkLaunch, launch, scanAfter, type JobInput, type Venue } from "../../workflow/agents/launch.ts";
import type { Platform } from "../../workflow/assistants/platforms.ts";
import type { InputOf } from "../../workflow/operation.ts";
import { init, install, proposalApprove } from "../../workflow/operations/index.ts";
import { jobUpdate } from "../../workflow/operations/jobs.ts";
import { perform } from "../../workflow/perform.ts";
import { failureOf } from "./failure-of.ts";

/** What the panel may ask for that is more than one operation. */
export const actionsFor = (root: string, venue: Venue) => ({
  launch: (input: JobInput) => launch(input, { root, as: null }, venue),
  launchCheck: (input: JobInput) => checkLaunch(input, { root, as: null }, venue),
  launchNote: (note: { id: string; message: string }) => perform(jobUpdate, note, { root }),
  launchFailed: ({ id, message }: { id: string; message: string }) =>
    failJob(id, new Error(message), { root }),
  /** A dry run first, so that a settings file that does not parse leaves nothing half set up. */
  async initialize({ example, platforms }: { example: boolean; platforms: readonly Platform[] }) {
    for (const platform of platforms) await perform(install, { platform }, { root, dryRun: true });
    const result = await perform(init, { example }, { root });
    for (const platform of platforms) await perform(install, { platform }, { root });
    return result;
  },
  conversation: readConversation,
  conversationReply: replyInConversation,
  async proposalApprove(input: InputOf<typeof proposalApprove>) {
    const approval = await perform(proposalApprove, input, { root, as: null });
    // The approval stands whatever becomes of the scan.
    const scanFailure = await scanAfter(approval, { root })
      .then((scan) => scan && launch(scan, { root, as: null }, venue))
      .then(() => null, failureOf);
    return { ...approval, scanFailure };
  },
});
