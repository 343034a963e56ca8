// Langium turns a grammar into calls of Chevrotain each time a process starts, and interprets them. This does
// the same once, ahead of time, with the lookahead written out. It omits the concrete syntax tree, container
// links and lazy references, which lowering never reads.
// `test/language/generated-parser.test.ts` compares the two parsers.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { AstUtils, GrammarAST as G, type AstNode } from "langium";
import { format } from "prettier";
import { reflection } from "../language/generated/ast.ts";
import { TramaGrammar } from "../language/generated/grammar.ts";
import { parserConfig } from "../language/generated/module.ts";
import { repository } from "./definitions.ts";

/** Given an expression for what was parsed, the statement that keeps it. */
type Keep = (value: string) => string;

const calledBy = (part: AstNode): G.AbstractRule | undefined =>
  G.isRuleCall(part) ? part.rule.ref : undefined;

/** A rule that has only tokens is written out where it is used. */
const isMethod = (rule: G.ParserRule): boolean =>
  rule.fragment || AstUtils.streamAllContents(rule).some((part) => G.isParserRule(calledBy(part)));

/** The terminals that can begin `element`, and whether it can match no token. */
function getFirstSet(element: G.AbstractElement): { terminals: string[]; isNullable: boolean } {
  const isOptional = element.cardinality === "?" || element.cardinality === "*";
  const called = calledBy(element);
  if (G.isTerminalRule(called)) return { terminals: [called.name], isNullable: isOptional };
  const inner = G.isParserRule(called)
    ? called.definition
    : G.isAssignment(element) || G.isCrossReference(element)
      ? element.terminal
      : undefined;
  const parts = G.isGroup(element) || G.isAlternatives(element) ? element.elements : inner ? [inner] : [];
  const terminals: string[] = [];
  let isNullable = !G.isAlternatives(element);
  for (const part of parts) {
    const first = getFirstSet(part);
    terminals.push(...first.terminals);
    if (G.isAlternatives(element)) isNullable ||= first.isNullable;
    else if (!first.isNullable) return { terminals, isNullable: isOptional };
  }
  return { terminals, isNullable: isOptional || isNullable };
}

/** The grammar is LL(1), so the next token decides whether `element` starts here. */
const formatLookahead = (element: G.AbstractElement): string =>
  getFirstSet(element)
    .terminals.map((name) => `this.LA(1).tokenType === T.${name}`)
    .join(" || ");

function functionFor(method: G.ParserRule): string {
  // Chevrotain tells the places in a rule apart by these numbers.
  let place = 0;

  function ruleFor(rule: G.ParserRule, keep: Keep): string {
    const node = rule.name.replace(/^./, (first) => first.toLowerCase());
    if (rule.entry)
      return `let ${node}!: Node; ${statementsFor(rule.definition, node, (value) => `${node} = ${value};`)} ${keep(node)}`;
    const fields = Object.values(reflection.getTypeMetaData(rule.name).properties);
    // V8 copies a literal that holds lists on a slow path, so those are set afterwards.
    const lists = fields.filter(({ defaultValue }) => Array.isArray(defaultValue));
    return `const ${node}: Node = { $type: "${rule.name}", $firstToken: this.currIdx + 1, ${fields.map(({ name }) => `${name}: undefined`).join()} };
      ${lists.map(({ name }) => `${node}.${name} = [];`).join("")}${statementsFor(rule.definition, node, (value) => `${value};`)}
      ${keep(node)}`;
  }

  function statementsFor(element: G.AbstractElement, node: string, keep: Keep): string {
    const once = onceFor(element, node, keep);
    const { cardinality } = element;
    if (!cardinality) return once;
    const lookahead = formatLookahead(element);
    if (cardinality === "+") return `do { ${once} } while (${lookahead});`;
    return `${cardinality === "?" ? "if" : "while"} (${lookahead}) { ${once} }`;
  }

  function onceFor(element: G.AbstractElement, node: string, keep: Keep): string {
    const each = (part: G.AbstractElement): string => statementsFor(part, node, keep);
    if (G.isGroup(element)) return element.elements.map(each).join("");
    if (G.isAlternatives(element)) {
      // The last alternative has no test, so that Chevrotain reports a token that fits none.
      const tested = element.elements
        .slice(0, -1)
        .map((part) => `if (${formatLookahead(part)}) { ${each(part)} } else `);
      return `${tested.join("")}{ ${each(element.elements.at(-1)!)} }`;
    }
    if (G.isAssignment(element) && element.operator !== "?=") {
      const field = `${node}.${element.feature}`;
      return statementsFor(element.terminal, node, (value) =>
        element.operator === "+=" ? `${field}.push(${value});` : `${field} = ${value};`,
      );
    }
    if (G.isCrossReference(element) && element.terminal)
      return statementsFor(element.terminal, node, (value) => keep(`{ $refText: ${value} }`));
    const called = calledBy(element);
    if (G.isTerminalRule(called)) return keep(`this.consume(${place++}, T.${called.name}).image`);
    if (G.isParserRule(called)) {
      if (called.fragment) return `this.${called.name}(${node});`;
      return isMethod(called) ? keep(`this.${called.name}()`) : ruleFor(called, keep);
    }
    throw new Error(`The rule ${method.name} has a kind of ${element.$type} that is not supported.`);
  }

  return method.fragment
    ? `(node: Node) => { ${statementsFor(method.definition, "node", (value) => `${value};`)} }`
    : `(): Node => { ${ruleFor(method, (node) => `return ${node};`)} }`;
}

const { rules } = TramaGrammar();
const source = `// Generated from grammar/trama.langium by \`npm run generate\`.
  import { createToken, EmbeddedActionsParser, Lexer } from "chevrotain";

  /** A token type for each terminal. */
  export const T = {
    ${rules
      .filter(G.isTerminalRule)
      .map(({ name }) => `${name}: createToken({ name: "${name}", pattern: Lexer.NA })`)
      .join()}
  };

  /** In place of \`$cstNode\`, a node has the index of its first token. Its other fields are as in \`ast.ts\`. */
  export type Node = { $type: string; $firstToken: number; [field: string]: any };

  export class TramaParser extends EmbeddedActionsParser {
    /** Chevrotain's index of the last token that it consumed. */
    declare private currIdx: number;

    constructor() {
      super(T, ${JSON.stringify({ ...parserConfig, skipValidations: true })});
      this.performSelfAnalysis();
    }

    ${rules
      .filter(G.isParserRule)
      .filter(isMethod)
      .map((rule) =>
        rule.entry
          ? `${rule.name} = this.RULE("${rule.name}", ${functionFor(rule)});`
          : `private readonly ${rule.name} = ${functionFor(rule)};`,
      )
      .join("\n\n")}
  }`;
// Not in `generated/`, where Langium would offer to delete it.
writeFileSync(
  join(repository, "language/parser.generated.ts"),
  await format(source, { parser: "typescript", printWidth: 110 }),
);
