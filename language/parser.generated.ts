// Generated from grammar/trama.langium by `npm run generate`.
import { createToken, EmbeddedActionsParser, Lexer } from "chevrotain";

/** A token type for each terminal. */
export const T = {
  SYSTEM_FILE: createToken({ name: "SYSTEM_FILE", pattern: Lexer.NA }),
  FEATURE_FILE: createToken({ name: "FEATURE_FILE", pattern: Lexer.NA }),
  ACTOR_FILE: createToken({ name: "ACTOR_FILE", pattern: Lexer.NA }),
  MACHINE_FILE: createToken({ name: "MACHINE_FILE", pattern: Lexer.NA }),
  REQUIREMENT_FILE: createToken({ name: "REQUIREMENT_FILE", pattern: Lexer.NA }),
  SUBSTATES_START: createToken({ name: "SUBSTATES_START", pattern: Lexer.NA }),
  SUBSTATES_END: createToken({ name: "SUBSTATES_END", pattern: Lexer.NA }),
  FRONT_MATTER: createToken({ name: "FRONT_MATTER", pattern: Lexer.NA }),
  STATES_HEADING: createToken({ name: "STATES_HEADING", pattern: Lexer.NA }),
  EVENTS_HEADING: createToken({ name: "EVENTS_HEADING", pattern: Lexer.NA }),
  GENERAL_HEADING: createToken({ name: "GENERAL_HEADING", pattern: Lexer.NA }),
  NEVER: createToken({ name: "NEVER", pattern: Lexer.NA }),
  STATE_REFERENCE: createToken({ name: "STATE_REFERENCE", pattern: Lexer.NA }),
  MARKER: createToken({ name: "MARKER", pattern: Lexer.NA }),
  MALFORMED_TRANSITION: createToken({ name: "MALFORMED_TRANSITION", pattern: Lexer.NA }),
  EVENT_REFERENCE: createToken({ name: "EVENT_REFERENCE", pattern: Lexer.NA }),
  TARGET: createToken({ name: "TARGET", pattern: Lexer.NA }),
  TRANSITION_PROSE: createToken({ name: "TRANSITION_PROSE", pattern: Lexer.NA }),
  STATE_NAME: createToken({ name: "STATE_NAME", pattern: Lexer.NA }),
  EVENT_NAME: createToken({ name: "EVENT_NAME", pattern: Lexer.NA }),
  ELEMENT_REFERENCE: createToken({ name: "ELEMENT_REFERENCE", pattern: Lexer.NA }),
  UNKNOWN_HEADING: createToken({ name: "UNKNOWN_HEADING", pattern: Lexer.NA }),
  TITLE: createToken({ name: "TITLE", pattern: Lexer.NA }),
  PREAMBLE: createToken({ name: "PREAMBLE", pattern: Lexer.NA }),
  PROSE: createToken({ name: "PROSE", pattern: Lexer.NA }),
};

/** In place of `$cstNode`, a node has the index of its first token. Its other fields are as in `ast.ts`. */
export type Node = { $type: string; $firstToken: number; [field: string]: any };

export class TramaParser extends EmbeddedActionsParser {
  /** Chevrotain's index of the last token that it consumed. */
  declare private currIdx: number;

  constructor() {
    super(T, { maxLookahead: 1, recoveryEnabled: false, skipValidations: true });
    this.performSelfAnalysis();
  }

  File = this.RULE("File", (): Node => {
    let file!: Node;
    if (this.LA(1).tokenType === T.SYSTEM_FILE) {
      file = this.SystemFile();
    } else if (this.LA(1).tokenType === T.FEATURE_FILE) {
      file = this.FeatureFile();
    } else if (this.LA(1).tokenType === T.ACTOR_FILE) {
      file = this.ActorFile();
    } else if (this.LA(1).tokenType === T.MACHINE_FILE) {
      file = this.MachineFile();
    } else {
      file = this.RequirementFile();
    }
    return file;
  });

  private readonly SystemFile = (): Node => {
    const systemFile: Node = {
      $type: "SystemFile",
      $firstToken: this.currIdx + 1,
      frontMatter: undefined,
      preamble: undefined,
      prose: undefined,
      rules: undefined,
      title: undefined,
    };
    systemFile.rules = [];
    this.consume(0, T.SYSTEM_FILE).image;
    this.Head(systemFile);
    while (this.LA(1).tokenType === T.NEVER) {
      systemFile.rules.push(this.NeverRule());
    }
    return systemFile;
  };

  private readonly FeatureFile = (): Node => {
    const featureFile: Node = {
      $type: "FeatureFile",
      $firstToken: this.currIdx + 1,
      frontMatter: undefined,
      preamble: undefined,
      prose: undefined,
      rules: undefined,
      title: undefined,
    };
    featureFile.rules = [];
    this.consume(0, T.FEATURE_FILE).image;
    this.Head(featureFile);
    while (this.LA(1).tokenType === T.NEVER) {
      featureFile.rules.push(this.NeverRule());
    }
    return featureFile;
  };

  private readonly ActorFile = (): Node => {
    const actorFile: Node = {
      $type: "ActorFile",
      $firstToken: this.currIdx + 1,
      frontMatter: undefined,
      preamble: undefined,
      prose: undefined,
      sections: undefined,
      title: undefined,
    };
    actorFile.sections = [];
    this.consume(0, T.ACTOR_FILE).image;
    this.Head(actorFile);
    while (this.LA(1).tokenType === T.EVENTS_HEADING || this.LA(1).tokenType === T.UNKNOWN_HEADING) {
      if (this.LA(1).tokenType === T.EVENTS_HEADING) {
        actorFile.sections.push(this.EventsSection());
      } else {
        const unknownSection: Node = {
          $type: "UnknownSection",
          $firstToken: this.currIdx + 1,
          prose: undefined,
          title: undefined,
        };
        unknownSection.title = this.consume(1, T.UNKNOWN_HEADING).image;
        if (this.LA(1).tokenType === T.PROSE) {
          unknownSection.prose = this.consume(2, T.PROSE).image;
        }
        actorFile.sections.push(unknownSection);
      }
    }
    return actorFile;
  };

  private readonly MachineFile = (): Node => {
    const machineFile: Node = {
      $type: "MachineFile",
      $firstToken: this.currIdx + 1,
      frontMatter: undefined,
      preamble: undefined,
      prose: undefined,
      sections: undefined,
      title: undefined,
    };
    machineFile.sections = [];
    this.consume(0, T.MACHINE_FILE).image;
    this.Head(machineFile);
    while (
      this.LA(1).tokenType === T.STATES_HEADING ||
      this.LA(1).tokenType === T.EVENTS_HEADING ||
      this.LA(1).tokenType === T.UNKNOWN_HEADING
    ) {
      if (this.LA(1).tokenType === T.STATES_HEADING) {
        machineFile.sections.push(this.StatesSection());
      } else if (this.LA(1).tokenType === T.EVENTS_HEADING) {
        machineFile.sections.push(this.EventsSection());
      } else {
        const unknownSection: Node = {
          $type: "UnknownSection",
          $firstToken: this.currIdx + 1,
          prose: undefined,
          title: undefined,
        };
        unknownSection.title = this.consume(1, T.UNKNOWN_HEADING).image;
        if (this.LA(1).tokenType === T.PROSE) {
          unknownSection.prose = this.consume(2, T.PROSE).image;
        }
        machineFile.sections.push(unknownSection);
      }
    }
    return machineFile;
  };

  private readonly RequirementFile = (): Node => {
    const requirementFile: Node = {
      $type: "RequirementFile",
      $firstToken: this.currIdx + 1,
      frontMatter: undefined,
      preamble: undefined,
      prose: undefined,
      sections: undefined,
      title: undefined,
    };
    requirementFile.sections = [];
    this.consume(0, T.REQUIREMENT_FILE).image;
    this.Head(requirementFile);
    while (this.LA(1).tokenType === T.GENERAL_HEADING || this.LA(1).tokenType === T.ELEMENT_REFERENCE) {
      const requirementSection: Node = {
        $type: "RequirementSection",
        $firstToken: this.currIdx + 1,
        element: undefined,
        general: undefined,
        prose: undefined,
      };
      if (this.LA(1).tokenType === T.GENERAL_HEADING) {
        requirementSection.general = this.consume(1, T.GENERAL_HEADING).image;
      } else {
        requirementSection.element = { $refText: this.consume(2, T.ELEMENT_REFERENCE).image };
      }
      if (this.LA(1).tokenType === T.PROSE) {
        requirementSection.prose = this.consume(3, T.PROSE).image;
      }
      requirementFile.sections.push(requirementSection);
    }
    return requirementFile;
  };

  private readonly Head = (node: Node) => {
    if (this.LA(1).tokenType === T.FRONT_MATTER) {
      node.frontMatter = this.consume(0, T.FRONT_MATTER).image;
    }
    if (this.LA(1).tokenType === T.PREAMBLE) {
      node.preamble = this.consume(1, T.PREAMBLE).image;
    }
    if (this.LA(1).tokenType === T.TITLE) {
      node.title = this.consume(2, T.TITLE).image;
    }
    if (this.LA(1).tokenType === T.PROSE) {
      node.prose = this.consume(3, T.PROSE).image;
    }
  };

  private readonly NeverRule = (): Node => {
    const neverRule: Node = {
      $type: "NeverRule",
      $firstToken: this.currIdx + 1,
      prose: undefined,
      states: undefined,
      text: undefined,
    };
    neverRule.states = [];
    neverRule.text = this.consume(0, T.NEVER).image;
    do {
      const namedState: Node = { $type: "NamedState", $firstToken: this.currIdx + 1, state: undefined };
      namedState.state = { $refText: this.consume(1, T.STATE_REFERENCE).image };
      neverRule.states.push(namedState);
    } while (this.LA(1).tokenType === T.STATE_REFERENCE);
    if (this.LA(1).tokenType === T.TRANSITION_PROSE) {
      neverRule.prose = this.consume(2, T.TRANSITION_PROSE).image;
    }
    return neverRule;
  };

  private readonly StatesSection = (): Node => {
    const statesSection: Node = {
      $type: "StatesSection",
      $firstToken: this.currIdx + 1,
      prose: undefined,
      states: undefined,
      title: undefined,
    };
    statesSection.states = [];
    statesSection.title = this.consume(0, T.STATES_HEADING).image;
    if (this.LA(1).tokenType === T.PROSE) {
      statesSection.prose = this.consume(1, T.PROSE).image;
    }
    while (this.LA(1).tokenType === T.STATE_NAME) {
      statesSection.states.push(this.State());
    }
    return statesSection;
  };

  private readonly EventsSection = (): Node => {
    const eventsSection: Node = {
      $type: "EventsSection",
      $firstToken: this.currIdx + 1,
      events: undefined,
      prose: undefined,
      title: undefined,
    };
    eventsSection.events = [];
    eventsSection.title = this.consume(0, T.EVENTS_HEADING).image;
    if (this.LA(1).tokenType === T.PROSE) {
      eventsSection.prose = this.consume(1, T.PROSE).image;
    }
    while (this.LA(1).tokenType === T.EVENT_NAME) {
      const event: Node = {
        $type: "Event",
        $firstToken: this.currIdx + 1,
        name: undefined,
        prose: undefined,
      };
      event.name = this.consume(2, T.EVENT_NAME).image;
      if (this.LA(1).tokenType === T.PROSE) {
        event.prose = this.consume(3, T.PROSE).image;
      }
      eventsSection.events.push(event);
    }
    return eventsSection;
  };

  private readonly State = (): Node => {
    const state: Node = {
      $type: "State",
      $firstToken: this.currIdx + 1,
      children: undefined,
      malformed: undefined,
      marker: undefined,
      name: undefined,
      prose: undefined,
      transitions: undefined,
    };
    state.children = [];
    state.malformed = [];
    state.prose = [];
    state.transitions = [];
    state.name = this.consume(0, T.STATE_NAME).image;
    if (this.LA(1).tokenType === T.MARKER) {
      state.marker = this.consume(1, T.MARKER).image;
    }
    if (this.LA(1).tokenType === T.PROSE) {
      state.prose.push(this.consume(2, T.PROSE).image);
    }
    while (this.LA(1).tokenType === T.EVENT_REFERENCE) {
      const transition: Node = {
        $type: "Transition",
        $firstToken: this.currIdx + 1,
        event: undefined,
        prose: undefined,
        target: undefined,
      };
      transition.event = { $refText: this.consume(3, T.EVENT_REFERENCE).image };
      transition.target = { $refText: this.consume(4, T.TARGET).image };
      if (this.LA(1).tokenType === T.TRANSITION_PROSE) {
        transition.prose = this.consume(5, T.TRANSITION_PROSE).image;
      }
      state.transitions.push(transition);
    }
    while (this.LA(1).tokenType === T.PROSE || this.LA(1).tokenType === T.MALFORMED_TRANSITION) {
      if (this.LA(1).tokenType === T.PROSE) {
        state.prose.push(this.consume(6, T.PROSE).image);
      } else {
        const malformedTransition: Node = {
          $type: "MalformedTransition",
          $firstToken: this.currIdx + 1,
          text: undefined,
        };
        malformedTransition.text = this.consume(7, T.MALFORMED_TRANSITION).image;
        state.malformed.push(malformedTransition);
      }
      while (this.LA(1).tokenType === T.EVENT_REFERENCE) {
        const transition: Node = {
          $type: "Transition",
          $firstToken: this.currIdx + 1,
          event: undefined,
          prose: undefined,
          target: undefined,
        };
        transition.event = { $refText: this.consume(8, T.EVENT_REFERENCE).image };
        transition.target = { $refText: this.consume(9, T.TARGET).image };
        if (this.LA(1).tokenType === T.TRANSITION_PROSE) {
          transition.prose = this.consume(10, T.TRANSITION_PROSE).image;
        }
        state.transitions.push(transition);
      }
    }
    if (this.LA(1).tokenType === T.SUBSTATES_START) {
      this.consume(11, T.SUBSTATES_START).image;
      do {
        state.children.push(this.State());
      } while (this.LA(1).tokenType === T.STATE_NAME);
      this.consume(12, T.SUBSTATES_END).image;
    }
    return state;
  };
}
