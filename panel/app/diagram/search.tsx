import { useState } from "preact/hooks";
import { useQuery } from "../hooks.ts";
import { routeTo, useRoute } from "../route.ts";

const MOST_HITS = 12;

export function Search() {
  const [{ proposal }, go] = useRoute();
  const [query, setQuery] = useState("");
  const hits = useQuery("search", query.trim().length > 1 ? { query, proposal } : null).result?.hits.slice(
    0,
    MOST_HITS,
  );
  const show = (ref: string): void => {
    go(ref.startsWith("requirements/") ? { tab: "requirements", about: [ref] } : routeTo(ref));
    setQuery("");
  };
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === "Enter" && hits?.[0]) show(hits[0].ref);
    if (key === "Escape") setQuery("");
  };
  return (
    <div class="search">
      <input
        type="search"
        placeholder="Search"
        aria-label="Search the Model"
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {hits && (
        <div class="hits" onMouseDown={(event) => event.preventDefault()}>
          {hits.map(({ ref, kind, text }, index) => (
            <button key={index} onClick={() => show(ref)}>
              <code>{ref}</code> <small>{kind}</small>
              <span>{text}</span>
            </button>
          ))}
          {hits.length === 0 && <p class="hint">Nothing holds every word.</p>}
        </div>
      )}
    </div>
  );
}
