import MarkdownIt from "markdown-it";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Failure } from "../protocol.ts";

const markdown = new MarkdownIt({ html: false }).disable("image");
markdown.validateLink = (url) => /^https?:\/\//i.test(url);
markdown.renderer.rules.link_open = (tokens, index, options, _, renderer) => {
  tokens[index]!.attrs!.push(["target", "_blank"], ["rel", "noopener noreferrer"]);
  return renderer.renderToken(tokens, index, options);
};

/** A user's Markdown, with raw HTML off and nothing loaded from anywhere. */
export function Prose({ text, inline }: { text: string; inline?: boolean }) {
  const __html = useMemo(
    () => (inline ? markdown.renderInline(text) : markdown.render(text)),
    [text, inline],
  );
  if (text === "") return null;
  return inline ? (
    <span dangerouslySetInnerHTML={{ __html }} />
  ) : (
    <div class="markdown" dangerouslySetInnerHTML={{ __html }} />
  );
}

export const Notice = ({ error }: { error: Pick<Failure, "message" | "hint"> | undefined }) =>
  error ? (
    <p class="notice" role="alert">
      <Prose inline text={`${error.message} ${error.hint ?? ""}`} />
    </p>
  ) : null;

export const Badge = ({ tone = "plain", children }: { tone?: string; children: ComponentChildren }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

export const Refs = ({ refs }: { refs: readonly string[] }) =>
  refs.map((ref) => <code key={ref}>{ref}</code>);

export const CardTitle = ({
  card,
  children,
}: {
  card: { id: string; number: string | null; title: string };
  children?: ComponentChildren;
}) => (
  <h4>
    <span class="number">{card.number ?? card.id}</span> {card.title} {children}
  </h4>
);

/** Draws a long list a page at a time. */
export function Paged<Item>({
  items,
  page = 25,
  children,
}: {
  items: readonly Item[];
  page?: number;
  children: (item: Item) => ComponentChildren;
}) {
  const [shown, setShown] = useState(page);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <button class="quiet" onClick={() => setShown(shown + page)}>
          Show more ({items.length - shown} left)
        </button>
      )}
    </>
  );
}

/** A button that asks once more. An editor's webview has no dialogs. */
export function Confirm({
  label,
  question,
  onConfirm,
  whyNot,
}: {
  whyNot?: string | null;
  label: string;
  question: string;
  onConfirm: () => void;
}) {
  const [isAsking, setAsking] = useState(false);
  const answer = (isYes: boolean) => () => {
    setAsking(false);
    if (isYes) onConfirm();
  };
  if (!isAsking || whyNot)
    return (
      <button class="quiet" disabled={!!whyNot} title={whyNot ?? undefined} onClick={() => setAsking(true)}>
        {label}
      </button>
    );
  return (
    <>
      <button class="danger" onClick={answer(true)}>
        {question}
      </button>
      <button class="quiet" onClick={answer(false)}>
        Cancel
      </button>
    </>
  );
}

export const Empty = ({ children }: { children: ComponentChildren }) => <div class="empty">{children}</div>;
