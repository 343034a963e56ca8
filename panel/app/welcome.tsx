import { useState } from "preact/hooks";
import { PLATFORM_NAMES, PLATFORMS, type Platform } from "../../workflow/assistants/platforms.ts";
import { useAction } from "./hooks.ts";
import { Notice } from "./parts.tsx";

export function Welcome() {
  const { run, error, isBusy } = useAction();
  const [chosen, setChosen] = useState<readonly Platform[]>([]);
  const initialize = (example: boolean): void => run("initialize", { example, platforms: chosen });
  return (
    <main class="welcome">
      <h1>Trama</h1>
      <p>Map this app as state machines in Markdown, and keep your coding agent on that map.</p>
      <div class="actions">
        <button class="primary" disabled={isBusy} onClick={() => initialize(false)}>
          Initialize Project
        </button>
        <button disabled={isBusy} onClick={() => initialize(true)}>
          Start from the example
        </button>
      </div>
      <p class="hint">
        This writes <code>.trama/</code>, and the agent's skills in <code>.agents/skills/</code>. Tick the
        assistants that you use: each is told about Trama, and kept from changing the Model without your
        approval.
      </p>
      <div class="actions">
        {PLATFORMS.map((platform) => (
          <label key={platform}>
            <input
              type="checkbox"
              onChange={({ currentTarget }) =>
                setChosen(
                  currentTarget.checked
                    ? [...chosen, platform]
                    : chosen.filter((other) => other !== platform),
                )
              }
            />{" "}
            {PLATFORM_NAMES[platform]}
          </label>
        ))}
      </div>
      <Notice error={error} />
    </main>
  );
}
