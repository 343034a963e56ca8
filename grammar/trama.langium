grammar Trama

// Whatever `language/tokenize.ts` makes of a text, these rules accept it. Mistakes stay in the tree
// (a section out of place, an item that is no Transition), and the compiler's rules report them.

entry File:
    SystemFile | FeatureFile | ActorFile | MachineFile | RequirementFile;

SystemFile:
    SYSTEM_FILE Head rules+=NeverRule*;

FeatureFile:
    FEATURE_FILE Head rules+=NeverRule*;

ActorFile:
    ACTOR_FILE Head sections+=(EventsSection | UnknownSection)*;

MachineFile:
    MACHINE_FILE Head sections+=(StatesSection | EventsSection | UnknownSection)*;

RequirementFile:
    REQUIREMENT_FILE Head sections+=RequirementSection*;

fragment Head:
    frontMatter=FRONT_MATTER? preamble=PREAMBLE? title=TITLE? prose=PROSE?;

// A rule is also part of the prose that it stands in, so its tokens follow that.
NeverRule:
    text=NEVER states+=NamedState+ prose=TRANSITION_PROSE?;

NamedState:
    state=[State:STATE_REFERENCE];

StatesSection:
    title=STATES_HEADING prose=PROSE? states+=State*;

EventsSection:
    title=EVENTS_HEADING prose=PROSE? events+=Event*;

UnknownSection:
    title=UNKNOWN_HEADING prose=PROSE?;

State:
    name=STATE_NAME marker=MARKER? prose+=PROSE? transitions+=Transition*
    ((prose+=PROSE | malformed+=MalformedTransition) transitions+=Transition*)*
    (SUBSTATES_START children+=State+ SUBSTATES_END)?;

Transition:
    event=[Event:EVENT_REFERENCE] target=[State:TARGET] prose=TRANSITION_PROSE?;

MalformedTransition:
    text=MALFORMED_TRANSITION;

Event:
    name=EVENT_NAME prose=PROSE?;

RequirementSection:
    (general=GENERAL_HEADING | element=[Element:ELEMENT_REFERENCE]) prose=PROSE?;

type Element = FeatureFile | ActorFile | MachineFile | State | Transition | Event;

// In Markdown a token's type depends on its line and on the headings above it, so the lexer assigns
// these types itself. Each pattern gives the shape of the token's text, without Markdown's punctuation.

// Tokens of no width: the kind of file, known from its path, and changes of heading level.
terminal SYSTEM_FILE: /<system>/;
terminal FEATURE_FILE: /<feature>/;
terminal ACTOR_FILE: /<actor>/;
terminal MACHINE_FILE: /<machine>/;
terminal REQUIREMENT_FILE: /<requirement>/;
terminal SUBSTATES_START: /<substates>/;
terminal SUBSTATES_END: /<\/substates>/;

terminal FRONT_MATTER: /---\n[\s\S]*?\n---/;
terminal STATES_HEADING: /states/i;
terminal EVENTS_HEADING: /events/i;
terminal GENERAL_HEADING: /general/i;
terminal NEVER: /never `.*`/i;
terminal STATE_REFERENCE: /[^`\n]+\/[^`\n]+/;
terminal MARKER: /\(.*/;
terminal MALFORMED_TRANSITION: /`.*/;
terminal EVENT_REFERENCE: /([^\s.`]+\.)?[^\s.`]+/;
terminal TARGET: /[^:\n]+/;
terminal TRANSITION_PROSE: /.+(\n[ \t].+)*/;
terminal STATE_NAME: /[^(\n]+/;
terminal EVENT_NAME: /(?<=### ).+/;
terminal ELEMENT_REFERENCE: /(?<=## )[^\n]+/;
terminal UNKNOWN_HEADING: /(?<=## ).+/;
terminal TITLE: /(?<=# ).+/;
terminal PREAMBLE: /[\s\S]+?(?=\n# )/;
terminal PROSE: /[\s\S]+/;
