import { useState } from "preact/hooks";
import type { Result } from "../protocol.ts";
import { Dialog } from "./dialog.tsx";
import { useAction, useSessionState } from "./hooks.ts";
import { isFieldFocused } from "./input-guard.ts";
import { Badge, Notice, Prose } from "./parts.tsx";

type Round = Result<"questionList">["rounds"][number];

interface Draft {
  readonly selected: readonly string[];
  readonly text: string;
  readonly isSkipped: boolean;
  /** The selection is the developer's own, and not only the recommendation. */
  readonly isChosen: boolean;
}

const isAnswered = ({ selected, text, isSkipped }: Draft): boolean =>
  !isSkipped && (selected.length > 0 || text.trim() !== "");

/** An agent's round of questions, one at a time, and then a summary. */
export function Questions({ round: { id, asker, questions } }: { round: Round }) {
  const [at, setAt] = useSessionState(`question-${id}`, 0);
  const [drafts, setDrafts] = useSessionState(
    `answers-${id}`,
    questions.map(({ options, recommended }): Draft => ({
      selected: [options[recommended]!.label],
      text: "",
      isSkipped: false,
      isChosen: false,
    })),
  );
  // A round that arrives while the user types is only announced.
  const [isAside, setAside] = useState(isFieldFocused);
  const { run, error, isBusy } = useAction();

  const [question, draft] = [questions[at], drafts[at]];
  const change = (part: Partial<Draft>): void => setDrafts((all) => all.with(at, { ...all[at]!, ...part }));
  const choose = (label: string): void => {
    const others = draft!.selected.filter((other) => other !== label);
    change({
      isChosen: true,
      selected: !question!.multi
        ? [label]
        : others.length < draft!.selected.length
          ? others
          : [...others, label],
    });
  };
  const next = (isSkipped: boolean): void => {
    change({ isSkipped });
    setAt(at + 1);
  };
  const send = (): void => {
    const answerOf = (each: Draft) =>
      isAnswered(each)
        ? { status: "answered" as const, selected: [...each.selected], text: each.text.trim() || undefined }
        : { status: "skipped" as const };
    run("questionAnswer", {
      round: id,
      answers: Object.fromEntries(questions.map((each, index) => [each.id, answerOf(drafts[index]!)])),
    });
  };
  const onKeyDown = ({ key, target }: KeyboardEvent): void => {
    if (key === "Escape") setAside(true);
    if (target instanceof HTMLTextAreaElement) return;
    const option = /^[1-9]$/.test(key) ? question?.options[Number(key) - 1] : undefined;
    if (option) choose(option.label);
    else if (key === "Enter" && !(target instanceof HTMLButtonElement))
      (question ? () => next(false) : send)();
  };

  if (isAside)
    return (
      <p class="notice plain" role="status">
        The agent waits for your answers.{" "}
        <button class="quiet accent" onClick={() => setAside(false)}>
          Answer
        </button>
      </p>
    );
  return (
    <Dialog label="Questions from the agent" page={at} onKeyDown={onKeyDown}>
      <p class="kind">
        {asker === null ? "The agent" : `Agent ${asker}`} asks ·{" "}
        {question ? `${at + 1} of ${questions.length}` : "summary"}
      </p>
      {question && draft ? (
        <>
          <h2>
            <Prose inline text={question.question} />
          </h2>
          <Prose text={question.context ?? ""} />
          {question.options.map(({ label, description, details }, index) => (
            <label key={label} class="choice">
              <input
                type={question.multi ? "checkbox" : "radio"}
                name="option"
                checked={draft.selected.includes(label)}
                onChange={() => choose(label)}
              />
              <div>
                <b>{label}</b> {index === question.recommended && <Badge tone="accent">Recommended</Badge>}
                <Prose text={description} />
                {draft.selected.includes(label) && <Prose text={details ?? ""} />}
              </div>
              {index < 9 && <kbd>{index + 1}</kbd>}
            </label>
          ))}
          <textarea
            aria-label="In your own words"
            placeholder="Or in your own words"
            value={draft.text}
            onInput={({ currentTarget }) =>
              change({ text: currentTarget.value, ...(!draft.isChosen && { selected: [] }) })
            }
          />
        </>
      ) : (
        <div class="rows">
          {drafts.map((each, index) => (
            <div key={index}>
              <button class="link" onClick={() => setAt(index)}>
                <Prose inline text={questions[index]!.question} />
              </button>
              <p>
                {isAnswered(each) ? (
                  <b>{[...each.selected, each.text.trim()].filter(Boolean).join("; ")}</b>
                ) : (
                  <i>Skipped: the agent assumes its recommendation.</i>
                )}
              </p>
            </div>
          ))}
        </div>
      )}
      <Notice error={error} />
      <fieldset class="actions end" disabled={isBusy}>
        <button onClick={() => setAside(true)}>Later</button>
        <button disabled={at === 0} onClick={() => setAt(at - 1)}>
          Back
        </button>
        {question && <button onClick={() => next(true)}>Skip</button>}
        <button class="primary" onClick={question ? () => next(false) : send}>
          {question ? "Next" : "Send answers"}
        </button>
      </fieldset>
    </Dialog>
  );
}
