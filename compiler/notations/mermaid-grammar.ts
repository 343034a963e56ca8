import { createToken, EmbeddedActionsParser, EOF, Lexer, type IToken, type TokenType } from "chevrotain";
import MarkdownIt from "markdown-it";
import { DEEPEST_CHART, type ChartFault } from "./chart.ts";

/** `[*]` is an ID like any other here. */
export type Statement =
  | { readonly kind: "arrow"; readonly from: string; readonly to: string; readonly label: string }
  | {
      readonly kind: "state";
      readonly id: string;
      readonly name?: string;
      readonly text?: string;
      readonly type?: string;
      readonly body?: Statement[];
    }
  | { readonly kind: "note"; readonly id: string | undefined; readonly text: string }
  | { readonly kind: "title"; readonly text: string }
  /** Words side by side, each of which is a State of its own. */
  | { readonly kind: "words"; readonly line: number }
  | { readonly kind: "comment" | "direction" | "divider" | "style" };

const tokens: TokenType[] = [];
function token(name: string, pattern: RegExp, isSkipped = false): TokenType {
  tokens.push(createToken({ name, pattern, line_breaks: true, ...(isSkipped && { group: Lexer.SKIPPED }) }));
  return tokens.at(-1)!;
}

token("Blank", /[^\S\n]+|%%[^\n]*/, true);
const LineEnd = token("LineEnd", /[\n;]/);
const Header = token("Header", /stateDiagram(?:-v2)?(?![\w-])/i);
const Note = token(
  "Note",
  /note[ \t]+(?:(?:left|right)[ \t]+of[ \t]+[^\s:]+[ \t]*(?::[^\n]*|\n[^]*?\n\s*end note)|"[^"]*"[ \t]+as[ \t]+\S+)/i,
);
const Described = token("Described", /acc(?:Title|Descr)[ \t]*(?::[^\n]*|\{[^}]*\})/);
const Style = token(
  "Style",
  /(?:direction|classDef|class|style|click|scale|hide)[ \t]+(?!-->|:)[^\s][^\n]*/i,
);
const State = token("State", /state(?=[ \t]+(?!-->|:)\S)/i);
const As = token("As", /as(?=[ \t]+(?!-->|:)\S)/i);
const Quoted = token("Quoted", /"[^"]*"/);
const Type = token("Type", /<<\w+>>|\[\[\w+\]\]/);
const Open = token("Open", /\{/);
const Close = token("Close", /\}/);
const Arrow = token("Arrow", /-->/);
const Divider = token("Divider", /--+/);
const ClassName = token("ClassName", /:::[ \t]*(?:(?!-->)[\w-])+/);
const Label = token("Label", /:[^\n]*/);
const Id = token("Id", /(?:(?!-->|%%|<<|\[\[)[^\s:;{}"])+/);

const { unescapeAll } = new MarkdownIt().utils;

/** Mermaid writes a character as `#59;`, `#gt;` or `&gt;`, and a line break as `<br>` or `\n`. */
function textOf(written: string): string {
  return written
    .replace(/<br\s*\/?>|\\n|\s%%.*$/gi, " ")
    .replace(/<\/?(?:b|i|u|em|strong|small|code)>/gi, "")
    .replace(/#(\w{1,32});|&#?\w{1,32};|;\s*$/g, (match, name?: string) => {
      if (match.startsWith(";")) return "";
      const entity = name === undefined ? match : `&${/^\d+$/.test(name) ? "#" : ""}${name};`;
      const decoded = unescapeAll(entity);
      return decoded === entity ? match : decoded;
    })
    .trim();
}

function noteOf({ image }: IToken): Statement {
  const [, id, text = "", floating] =
    /^note\s+(?:\w+\s+of\s+([^\s:]+)\s*:?([^]*?)(?:\n\s*end note)?|"([^]*)".*)$/i.exec(image) ?? [];
  return { kind: "note", id, text: textOf(floating ?? text) };
}

class MermaidParser extends EmbeddedActionsParser {
  constructor() {
    super(tokens);
    this.performSelfAnalysis();
  }

  diagram = this.RULE("diagram", () => {
    this.MANY(() => this.CONSUME(LineEnd));
    this.CONSUME(Header);
    return this.SUBRULE(this.statements);
  });

  private statements: () => Statement[] = this.RULE("statements", () => {
    const all: Statement[] = [];
    const add = (make: () => Statement): unknown => this.ACTION(() => all.push(make()));
    const addFor = (found: IToken, make: (found: IToken) => Statement): unknown => add(() => make(found));
    this.MANY(() => {
      this.OR([
        { ALT: () => void this.CONSUME(LineEnd) },
        { ALT: () => void addFor(this.CONSUME(Note), noteOf) },
        { ALT: () => void addFor(this.CONSUME(Divider), () => ({ kind: "divider" })) },
        {
          ALT: () =>
            void addFor(this.CONSUME(Style), ({ image }) => ({
              kind: /^direction/i.test(image) ? "direction" : "style",
            })),
        },
        { ALT: () => void addFor(this.CONSUME(ClassName), () => ({ kind: "style" })) },
        {
          ALT: () =>
            void addFor(this.CONSUME(Described), ({ image }) => {
              const text = textOf(image.replace(/^\w+\s*[:{]|\}$/g, ""));
              return image.startsWith("accTitle")
                ? { kind: "title", text }
                : { kind: "note", id: undefined, text };
            }),
        },
        { ALT: () => void all.push(this.SUBRULE(this.declaration)) },
        { ALT: () => void all.push(this.SUBRULE(this.mention)) },
      ]);
    });
    return all;
  });

  /** `state "Name" as id <<type>> { … }` */
  private declaration = this.RULE("declaration", (): Statement => {
    this.CONSUME(State);
    const quoted = this.OPTION(() => {
      const { image } = this.CONSUME(Quoted);
      this.CONSUME(As);
      return image;
    });
    const id = this.CONSUME(Id).image;
    const type = this.OPTION1(() => this.CONSUME(Type).image);
    this.OPTION2(() => this.CONSUME(ClassName));
    const label = this.OPTION3(() => this.CONSUME(Label).image);
    const body = this.OPTION4({
      GATE: () => this.LA(1).tokenType === Open || this.LA(2).tokenType === Open,
      DEF: () => {
        this.OPTION5(() => this.CONSUME(LineEnd));
        this.CONSUME(Open);
        const inner = this.SUBRULE(this.statements);
        this.CONSUME(Close);
        return inner;
      },
    });
    return this.ACTION(() => ({
      kind: "state",
      id,
      name: quoted && textOf(quoted.slice(1, -1)),
      text: label && textOf(label.slice(1)),
      type: type?.slice(2, -2).toLowerCase(),
      body,
    }));
  });

  /** `id`, `id : description` or `id --> id : label` */
  private mention = this.RULE("mention", (): Statement => {
    const from = this.CONSUME(Id).image;
    this.OPTION(() => this.CONSUME(ClassName));
    const to = this.OPTION1(() => {
      this.CONSUME(Arrow);
      const { image } = this.CONSUME1(Id);
      this.OPTION2(() => this.CONSUME1(ClassName));
      return image;
    });
    const label = this.OPTION3(() => this.CONSUME(Label).image);
    return this.ACTION(() => {
      const text = textOf(label?.slice(1) ?? "");
      return to === undefined ? { kind: "state", id: from, text } : { kind: "arrow", from, to, label: text };
    });
  });
}

let reader: { lexer: Lexer; parser: MermaidParser } | undefined;

export function parseMermaid(text: string): Statement[] | ChartFault {
  const { lexer, parser } = (reader ??= {
    lexer: new Lexer(tokens, { safeMode: true }),
    parser: new MermaidParser(),
  });
  const lexed = lexer.tokenize(text);
  const first = lexed.tokens.find(({ tokenType }) => tokenType !== LineEnd);
  if (first?.tokenType !== Header)
    return {
      fault: "It does not begin with `stateDiagram`, and no `mermaid` code fence in it does",
      line: first?.startLine ?? 1,
    };
  const [stray] = lexed.errors;
  if (stray) return { fault: `\`${text[stray.offset]!}\` is not expected here`, line: stray.line ?? 1 };
  let depth = 0;
  const tooDeep = lexed.tokens.find(
    ({ tokenType }) => (depth += Number(tokenType === Open) - Number(tokenType === Close)) > DEEPEST_CHART,
  );
  if (tooDeep) return { fault: `States nest more than ${DEEPEST_CHART} deep`, line: tooDeep.startLine! };
  parser.input = lexed.tokens;
  const statements = parser.diagram();
  const found = parser.errors[0]?.token;
  const crowded = lexed.tokens.filter(
    ({ tokenType }, at) => tokenType === Id && lexed.tokens[at - 1]?.tokenType === Id,
  );
  if (!found)
    return [
      ...statements,
      ...(lexed.tokens.some(({ tokenType }) => tokenType === ClassName) ? [{ kind: "style" } as const] : []),
      ...(/(?:^|\s)%%/.test(text) ? [{ kind: "comment" } as const] : []),
      ...crowded.map(({ startLine }): Statement => ({ kind: "words", line: startLine! })),
    ];
  if (found.tokenType === EOF)
    return { fault: "It ends in the middle of a State or an arrow", line: lexed.tokens.at(-1)!.endLine! };
  const what =
    found.tokenType === LineEnd
      ? "The line ends too early"
      : `\`${found.image.slice(0, 40).split("\n")[0]!}\` is not expected here`;
  return { fault: what, line: found.startLine! };
}
