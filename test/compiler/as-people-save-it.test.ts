import { expect, test } from "vitest";
import { repository } from "../../scripts/definitions.ts";
import { compileOnly } from "../support/compile-files.ts";
import { filesOf } from "../support/projects.ts";

const clean = {
  ...filesOf(`${repository}/examples/shop/.trama`),
  "model/checkout/gift.md": [
    "# Carte cadeau\n\nDéjà payée.\nÀ offrir.\n\n```\n### Not a State\n```\n\n## States\n",
    "### Créée (initial)\n- `customer.CHECK_OUT` → Utilisée à moitié: il reste un crédit,\n  même petit; emits `USED`.",
    "<!--\n- `customer.CANCEL` → Créée\n- `customer.CANCEL` → Créée\n-->",
    "### Utilisée à moitié\n- `USED` → Épuisée\n### Épuisée (final)\n\n## Events\n\n### USED\nDébitée.\n",
  ].join("\n"),
};

const aboveTitle = (prefix: string) => (text: string) => text.replace(/^# /m, `${prefix}# `);

const FORMS: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "CR alone": (text) => text.replaceAll("\n", "\r"),
  "a BOM": (text) => `\ufeff${text}`,
  "trailing spaces": (text) => text.replaceAll("\n", "  \n"),
  "trailing tabs and non-breaking spaces": (text) => text.replaceAll("\n", "\t\u00a0\n"),
  "non-breaking spaces": (text) => text.replaceAll(" ", "\u00a0"),
  "no final newline": (text) => text.trimEnd(),
  "blank lines first": (text) => `\n\n${text}`,
  "decomposed accents": (text) => text.normalize("NFD"),
  "decomposed accents in headings only": (text) => text.replace(/^#.*/gm, (line) => line.normalize("NFD")),
  "capitals in sections and markers": (text) =>
    text.replace(/^## (States|Events|General)|\((initial|final)\)/gm, (word) => word.toUpperCase()),
  "small letters in sections": (text) =>
    text.replace(/^## (States|Events|General)/gm, (word) => word.toLowerCase()),
  "short arrows": (text) => text.replaceAll(" → ", "->"),
  "long arrows": (text) => text.replaceAll("→", "-->"),
  "stars for bullets": (text) => text.replace(/^- `/gm, "* `"),
  "a comment above the title": aboveTitle("<!--\n# Not the title\n-->\n\n"),
  "front matter above the title": (text) =>
    text.startsWith("---") ? text : `---\nowner: me\n# a YAML comment\n---\n${text}`,
};

function meaningOf(files) {
  const { model, errors, warnings } = compileOnly(files);
  const documents = model.sources.map((source) => source.document());
  const withoutLayout = (key, value) =>
    /range$|^bytes$/i.test(key) ? undefined : key === "sections" ? value.map((s) => s.kind ?? s) : value;
  return { errors, warnings: warnings(), documents: JSON.parse(JSON.stringify(documents, withoutLayout)) };
}

const saved = (form) => Object.fromEntries(Object.entries(clean).map(([path, text]) => [path, form(text)]));

test("the clean files have no findings", () =>
  expect(meaningOf(clean)).toMatchObject({ errors: [], warnings: [] }));

test.each(Object.keys(FORMS))("the Model is the same with %s", (name) => {
  expect(saved(FORMS[name])).not.toEqual(clean);
  expect(meaningOf(saved(FORMS[name]))).toEqual(meaningOf(clean));
});

test("and with many of them at once", () => {
  const forms = [
    "front matter above the title",
    "a comment above the title",
    "long arrows",
    "decomposed accents",
    "trailing spaces",
    "non-breaking spaces",
    "CRLF",
    "a BOM",
  ];
  expect(meaningOf(saved((text) => forms.reduce((form, name) => FORMS[name](form), text)))).toEqual(
    meaningOf(clean),
  );
});
