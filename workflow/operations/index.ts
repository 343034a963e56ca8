export { announce, announceDone, board } from "./board.ts";
export { analyze, validate } from "./check.ts";
export { assess, criterionAdd, criterionEdit, criterionRemove } from "./criteria.ts";
export { decisions } from "./decisions.ts";
export {
  missionDefineNext,
  missionDefineQuestionAnswer,
  missionDefineQuestionRequest,
  missionDefineSend,
  missionDefineStatus,
  missionDefineSubmit,
} from "./define.ts";
export { diagram, element } from "./diagram.ts";
export { diff } from "./diff.ts";
export { capabilities, discover } from "./discovery.ts";
export { driftList, driftNew, driftResolve, driftShow } from "./drifts.ts";
export { evidenceAdd, executionStart, executionUpdate } from "./executions.ts";
export { event, feature, machine, search, state, system } from "./explore.ts";
export { gaps } from "./gaps.ts";
export { historyAdd, historyList, historyShow, historyUpdate } from "./history.ts";
export { init } from "./init.ts";
export { install, uninstall } from "./install.ts";
export { designModel } from "./job-starting.ts";
export { jobDismiss, jobDone, jobList, jobStop } from "./jobs.ts";
export { knowledgeAdd, knowledgeList, knowledgeRevise, knowledgeShow } from "./knowledge.ts";
export { knowledgeResolve, missionResolve } from "./mission-forks.ts";
export {
  missionLinkCapability,
  missionLinkKnowledge,
  missionLinkProposal,
  readinessAssess,
  readinessShow,
} from "./mission-links.ts";
export { missionExport, status } from "./mission-reports.ts";
export { missionClose, missionEdit, missionList, missionReopen, resume, start } from "./missions.ts";
export { convert, exportModel } from "./notations.ts";
export { paths } from "./paths.ts";
export { proposalApprove, proposalDiscard, proposalReject, proposalSubmit } from "./proposal-deciding.ts";
export { proposalList, proposalShow } from "./proposal-reading.ts";
export {
  proposalDelete,
  proposalEdit,
  proposalNew,
  proposalRebase,
  proposalResolveDrift,
} from "./proposal-writing.ts";
export { questionAnswer, questionList } from "./questions.ts";
export { rename } from "./rename.ts";
export { requestDelete, requestList, requestNew, requestShow } from "./requests.ts";
export { requirements } from "./requirements.ts";
export { scenarios } from "./scenarios.ts";
export { settings, skillsUpdate } from "./skills.ts";
export { taskList, taskScope, taskShow } from "./task-reading.ts";
export { taskMove, taskNext, taskTakeBack } from "./task-running.ts";
export { taskClear, taskDelete, taskEdit, taskNew } from "./task-writing.ts";
export { verify } from "./verify.ts";
