import type { CommandGroup } from "../command.ts";
import { agentCommands } from "./agent.ts";
import { boardCommands } from "./board.ts";
import { checkCommands } from "./check.ts";
import { completionCommands } from "./completion.ts";
import { defineCommands } from "./define.ts";
import { driftCommands } from "./drift.ts";
import { editCommands } from "./edit.ts";
import { exploreCommands } from "./explore.ts";
import { knowledgeCommands } from "./knowledge.ts";
import { missionCommands } from "./mission.ts";
import { notationCommands } from "./notation.ts";
import { outcomeCommands } from "./outcome.ts";
import { proposalCommands } from "./proposal.ts";
import { proveCommands } from "./prove.ts";
import { setupCommands } from "./setup.ts";
import { showCommands } from "./show.ts";
import { taskCommands } from "./task.ts";

export const commandGroups: readonly CommandGroup[] = [
  {
    title: "Set up",
    commands: [
      ...setupCommands,
      ...completionCommands(() => commandGroups.flatMap(({ commands }) => commands)),
    ],
  },
  { title: "Check the Model", commands: checkCommands },
  { title: "Prove it", commands: proveCommands },
  { title: "Explore the Model", commands: exploreCommands },
  { title: "See the Model", commands: [...showCommands, ...notationCommands] },
  { title: "Edit the Model", commands: editCommands },
  { title: "Launch your agent", commands: agentCommands },
  { title: "Proposals", commands: proposalCommands },
  { title: "Tasks", commands: taskCommands },
  { title: "Drifts", commands: driftCommands },
  { title: "The Board, History and questions", commands: boardCommands },
  { title: "Missions", commands: [...missionCommands, ...defineCommands] },
  { title: "A Mission's Outcome", commands: outcomeCommands },
  { title: "What a Mission knows", commands: knowledgeCommands },
];
