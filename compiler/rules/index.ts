import type { RuleDescription } from "../rule.ts";
import { ambiguousTransition } from "./ambiguous-transition.ts";
import { conflictMarker } from "./conflict-marker.ts";
import { deadEnd } from "./dead-end.ts";
import { duplicateEvent } from "./duplicate-event.ts";
import { duplicateId } from "./duplicate-id.ts";
import { duplicateRequirement } from "./duplicate-requirement.ts";
import { duplicateSection } from "./duplicate-section.ts";
import { duplicateState } from "./duplicate-state.ts";
import { extraInitial } from "./extra-initial.ts";
import { extraTitle } from "./extra-title.ts";
import { finalWithSubstates } from "./final-with-substates.ts";
import { finalWithTransitions } from "./final-with-transitions.ts";
import { ignoredClause } from "./ignored-clause.ts";
import { ignoredCondition } from "./ignored-condition.ts";
import { ignoredHeading } from "./ignored-heading.ts";
import { ignoredRule } from "./ignored-rule.ts";
import { ignoredTransition } from "./ignored-transition.ts";
import { incompleteSearch } from "./incomplete-search.ts";
import { invalidEventName } from "./invalid-event-name.ts";
import { invalidFrontMatter } from "./invalid-front-matter.ts";
import { invalidId } from "./invalid-id.ts";
import { invalidStateName } from "./invalid-state-name.ts";
import { largeFragment } from "./large-fragment.ts";
import { livelock } from "./livelock.ts";
import { lostEvent } from "./lost-event.ts";
import { malformedTransition } from "./malformed-transition.ts";
import { misnamedFile } from "./misnamed-file.ts";
import { misorderedSection } from "./misordered-section.ts";
import { misplacedFile } from "./misplaced-file.ts";
import { missingArea } from "./missing-area.ts";
import { missingDescription } from "./missing-description.ts";
import { missingFeature } from "./missing-feature.ts";
import { missingInitial } from "./missing-initial.ts";
import { missingSystem } from "./missing-system.ts";
import { missingTitle } from "./missing-title.ts";
import { neverEmitted } from "./never-emitted.ts";
import { noStates } from "./no-states.ts";
import { proseOutsideSection } from "./prose-outside-section.ts";
import { reservedId } from "./reserved-id.ts";
import { sectionInArea } from "./section-in-area.ts";
import { skippedLevel } from "./skipped-level.ts";
import { starvedState } from "./starved-state.ts";
import { stuck } from "./stuck.ts";
import { trap } from "./trap.ts";
import { unclosedComment } from "./unclosed-comment.ts";
import { unclosedFence } from "./unclosed-fence.ts";
import { undeclaredEmission } from "./undeclared-emission.ts";
import { unknownElement } from "./unknown-element.ts";
import { unknownEvent } from "./unknown-event.ts";
import { unknownOwner } from "./unknown-owner.ts";
import { unknownRuleState } from "./unknown-rule-state.ts";
import { unknownSection } from "./unknown-section.ts";
import { unknownState } from "./unknown-state.ts";
import { unreachableState } from "./unreachable-state.ts";
import { unreadableFile } from "./unreadable-file.ts";
import { unreceivedEvent } from "./unreceived-event.ts";
import { unusedIgnore } from "./unused-ignore.ts";
import { violated } from "./violated.ts";

/** On a file that is not parsed, because of its path or its bytes. */
export const contentRules = [unreadableFile, misplacedFile, misnamedFile];

/** On every lowered file. */
export const documentRules = [missingTitle];

/** On a file about which the lexer had something to remark. */
export const remarkRules = [
  extraTitle,
  skippedLevel,
  ignoredTransition,
  ignoredClause,
  ignoredHeading,
  ignoredRule,
  unclosedFence,
  unclosedComment,
];

/** On an `area.md` or a fragment. */
export const requirementRules = [
  invalidFrontMatter,
  missingDescription,
  sectionInArea,
  proseOutsideSection,
  largeFragment,
];

/** On an Actor or a Machine. */
export const ownerRules = [unknownSection, duplicateSection, invalidEventName, duplicateEvent];

/** On a Machine's structure. */
export const machineRules = [
  misorderedSection,
  noStates,
  invalidStateName,
  duplicateState,
  missingInitial,
  extraInitial,
  finalWithSubstates,
  finalWithTransitions,
  malformedTransition,
  unknownState,
];

/** On a Machine without errors of its own. */
export const behaviourRules = [
  unreachableState,
  deadEnd,
  trap,
  undeclaredEmission,
  ambiguousTransition,
  ignoredCondition,
];

/** On the linked Model. */
export const linkRules = [
  invalidId,
  reservedId,
  duplicateId,
  missingSystem,
  missingFeature,
  missingArea,
  unknownOwner,
  unknownEvent,
  unknownElement,
  unknownRuleState,
  duplicateRequirement,
];

/** On the flow of Events through the linked Model. */
export const flowRules = [unreceivedEvent, neverEmitted, starvedState];

/** On what the search of all Machines together found. */
export const systemRules = [stuck, lostEvent, livelock, violated];

export const allRules: readonly RuleDescription[] = [
  ...contentRules,
  conflictMarker,
  ...documentRules,
  ...remarkRules,
  ...requirementRules,
  ...ownerRules,
  ...machineRules,
  ...linkRules,
  ...behaviourRules.filter((rule) => rule !== ignoredCondition),
  ...flowRules,
  ...systemRules,
  incompleteSearch,
  unusedIgnore,
];
