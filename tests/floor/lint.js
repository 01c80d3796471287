// node lint.js PATH...: names all in these scripts and style sheets, or folders of them,
// that Safari 15.4 lacks.
// A use that does no harm there takes an `eslint-disable` or `stylelint-disable` comment that says why.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Linter } from "eslint";
import stylelint from "stylelint";
import { scripts, styles } from "./newer.js";

const message = "Safari 15.4 lacks it.";
const LOOKBEHIND = String.raw`/\(\?<[=!]/`;
const NEWER_IN_ES2022 = [
  "StaticBlock",
  `Literal[regex.pattern=${LOOKBEHIND}]`,
  `[callee.name=RegExp] :matches(Literal[value=${LOOKBEHIND}], TemplateElement[value.raw=${LOOKBEHIND}])`,
];

// `navigator.share` is read from the object that is named after its class.
const spellings = (owner) => new Set([owner, ...(/^(Navigator|Document|Window|Performance|Crypto)$/.test(owner) ? [owner.toLowerCase()] : [])]);

const scriptRules = {
  "no-restricted-syntax": ["error", ...NEWER_IN_ES2022.map((selector) => ({ selector, message: `This syntax: ${message}` }))],
  "no-restricted-globals": [
    "error",
    { globals: [...new Set(scripts.globals)].map((name) => ({ name, message })), checkGlobalObject: true },
  ],
  "no-restricted-properties": [
    "error",
    ...scripts.telling.map((property) => ({ property, message })),
    ...[...new Set(scripts.members.map(String))]
      .map((pair) => pair.split(","))
      .flatMap(([owner, property]) => [...spellings(owner)].map((object) => ({ object, property, message }))),
  ],
};

const asWord = (keyword) => new RegExp(`(?<![\\w-])${keyword}(?![\\w-])`);
const keywords = Object.entries(styles.keywords).map(([name, words]) => [name, words.map(asWord)]);

// Alternative text, and what a flex box takes only as flex-start and flex-end.
const NEWER_VALUES = { "/^content$/": [/["')]\s*\/\s*["a]/], "/^(justify|align)-content$/": ["start", "end"] };

const styleRules = {
  "property-disallowed-list": styles.properties,
  "declaration-property-value-disallowed-list": { ...Object.fromEntries(keywords), ...NEWER_VALUES },
  "function-disallowed-list": styles.functions,
  "unit-disallowed-list": styles.units,
  "at-rule-disallowed-list": styles.atRules,
  "media-feature-name-disallowed-list": styles.mediaFeatures,
  "media-feature-range-notation": "prefix",
  "selector-pseudo-class-disallowed-list": styles.selectors,
  "selector-pseudo-element-disallowed-list": styles.selectors,
  "max-nesting-depth": [0, { ignoreAtRules: ["keyframes"] }],
};

// The check for older browsers must itself run on them.
function lintScript(code, file) {
  const languageOptions = {
    ...(file.endsWith(".es5.js") ? { ecmaVersion: 5, sourceType: "script" } : { ecmaVersion: 2022 }),
    globals: { window: "readonly", self: "readonly", globalThis: "readonly" },
  };
  return new Linter().verify(code, { languageOptions, rules: scriptRules }).map(({ line, message }) => [line, message]);
}

async function lintStyles(code) {
  const { results } = await stylelint.lint({ code, config: { rules: styleRules, reportDescriptionlessDisables: true } });
  const [{ warnings, invalidOptionWarnings }] = results;
  return [...invalidOptionWarnings, ...warnings].map(({ line, text }) => [line, text]);
}

const within = (folder) => readdirSync(folder, { recursive: true }).filter((name) => /\.(js|css)$/.test(name));
const filesAt = (path) => (statSync(path).isDirectory() ? within(path).map((name) => join(path, name)) : [path]);

for (const file of process.argv.slice(2).flatMap(filesAt)) {
  const lint = file.endsWith(".css") ? lintStyles : lintScript;
  for (const [line, finding] of await lint(readFileSync(file, "utf8"), file)) {
    console.log(`${file}:${line}: ${finding}`);
    process.exitCode = 1;
  }
}
