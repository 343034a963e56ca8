import { defineConfig, type DummyRuleMap } from "oxlint";

/** For each source directory, the other directories that it may import. */
const ALLOWED_IMPORTS: Record<string, readonly string[]> = {
  language: [],
  compiler: ["language"],
  skills: ["compiler"],
  "diagram-sprotty": ["compiler"],
  workflow: ["language", "compiler", "skills", "diagram-sprotty"],
  panel: ["compiler", "diagram-sprotty", "workflow"],
  "language-server": ["language", "compiler", "workflow"],
  cli: ["language", "compiler", "skills", "workflow", "language-server", "panel"],
  "vscode-ext": ["workflow", "panel"],
};
const PURE_DIRECTORIES = ["language", "compiler", "skills", "diagram-sprotty"];
const SOURCE_DIRECTORIES = Object.keys(ALLOWED_IMPORTS);

const CORE_RULES = `no-case-declarations no-empty no-fallthrough no-prototype-builtins no-regex-spaces
  no-useless-assignment preserve-caught-error no-var prefer-const prefer-rest-params prefer-spread
  no-array-constructor no-useless-constructor import/no-cycle`;
const STRICT_TYPE_RULES = `ban-ts-comment no-deprecated no-dynamic-delete no-empty-object-type no-explicit-any
  no-extraneous-class no-generated-empty-object-type no-invalid-void-type no-misused-promises no-namespace
  no-non-null-asserted-nullish-coalescing no-unnecessary-boolean-literal-compare no-unnecessary-condition
  no-unnecessary-template-expression no-unnecessary-type-arguments no-unnecessary-type-assertion
  no-unnecessary-type-constraint no-unnecessary-type-conversion no-unnecessary-type-parameters
  no-unsafe-argument no-unsafe-assignment no-unsafe-call no-unsafe-class-instance-assignment
  no-unsafe-enum-comparison no-unsafe-function-type no-unsafe-member-access no-unsafe-return only-throw-error
  prefer-promise-reject-errors prefer-reduce-type-parameter prefer-return-this-type related-getter-setter-pairs
  require-await restrict-plus-operands return-await unified-signatures use-unknown-in-catch-callback-variable`;
/** These rules need type annotations, which tests omit. */
const RULES_DISABLED_IN_TESTS = `unbound-method restrict-template-expressions await-thenable no-base-to-string
  no-implied-eval no-meaningless-void-operator no-unsafe-unary-minus`;

const setRuleLevel = (names: string, level: "error" | "off", prefix = ""): DummyRuleMap =>
  Object.fromEntries(names.split(/\s+/).map((name) => [prefix + name, level]));

function createBoundaryRules(directory: string): DummyRuleMap {
  const forbiddenDirectories = [...SOURCE_DIRECTORIES, "scripts", "test"].filter(
    (candidate) => candidate !== directory && !ALLOWED_IMPORTS[directory]!.includes(candidate),
  );
  const patterns: object[] = [
    {
      regex: `^(\\.\\./)+(${forbiddenDirectories.join("|")})/`,
      message: `${directory}/ may not import this directory: see docs/architecture.md.`,
    },
  ];
  if (!["language", "compiler"].includes(directory))
    patterns.push({ regex: "/language/(generated/ast|parse)", message: "The AST stops at lowering." });
  if (!PURE_DIRECTORIES.includes(directory)) return { "no-restricted-imports": ["error", { patterns }] };
  patterns.push({
    group: ["node:*", "node:*/*", "!node:crypto", "fs", "path", "os", "child_process"],
    message: `${directory}/ is pure: no disk, clock or process.`,
  });
  return {
    "no-restricted-imports": ["error", { patterns }],
    "no-restricted-globals": [
      "error",
      "process",
      "Date",
      "Temporal",
      "performance",
      "console",
      "setTimeout",
      "fetch",
    ],
  };
}

export default defineConfig({
  plugins: ["typescript", "import"],
  options: { typeAware: true },
  categories: { correctness: "error" },
  env: { node: true, browser: true },
  ignorePatterns: ["dist/", "release/", "language/generated/", "language/*.generated.ts"],
  rules: {
    ...setRuleLevel(CORE_RULES, "error"),
    // This rule reports a private field that is only used through `??=`.
    "no-unused-private-class-members": "off",
    "typescript/require-array-sort-compare": "off",
  },
  overrides: [
    {
      files: [...SOURCE_DIRECTORIES, "scripts"].map((directory) => `${directory}/**`),
      rules: setRuleLevel(STRICT_TYPE_RULES, "error", "typescript/"),
    },
    // The examples are untyped JavaScript, and `node:test` awaits the promise that `test` returns.
    {
      files: ["examples/**"],
      rules: setRuleLevel("no-floating-promises no-misused-spread", "off", "typescript/"),
    },
    { files: ["test/**"], rules: setRuleLevel(RULES_DISABLED_IN_TESTS, "off", "typescript/") },
    ...SOURCE_DIRECTORIES.map((directory) => ({
      files: [`${directory}/**`],
      rules: createBoundaryRules(directory),
    })),
  ],
});
