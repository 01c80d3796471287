// What Safari 15.4 lacks, by MDN's browser-compat-data. `node newer.js` prints the scripts' part.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = 15.4;

// A prefixed form does not count, nor one behind a flag.
function isOld({ __compat }) {
  const isPlain = (entry) => !(entry.prefix || entry.alternative_name || entry.flags);
  const version = (text) => parseFloat(String(text).replace("≤", ""));
  const covers = (entry) => version(entry.version_added) <= FLOOR && !(version(entry.version_removed) <= FLOOR);
  return [__compat.support.safari_ios].flat().some((entry) => isPlain(entry) && covers(entry));
}

const parts = (group) => Object.entries(group).filter(([, feature]) => feature.__compat);
const newerIn = (group) => parts(group).flatMap(([name, feature]) => (isOld(feature) ? [] : [name]));
const isName = (text) => /^[a-z\d]+$/i.test(text);

// An event is listed as `scrollend_event`, and a static member of a web API as `any_static`.
const memberName = (key) => key.replace(/_static$/, "").replace(/(.*)_event$/, "on$1");
const classes = [...parts(api), ...parts(javascript.builtins), ...parts(javascript.builtins.Intl)];
const membersOf = (pick) =>
  classes
    .filter(([, feature]) => isOld(feature))
    .flatMap(([owner, feature]) => parts(feature).filter(pick).map(([key]) => [owner, memberName(key), key.endsWith("_static")]))
    .filter(([owner, name]) => isName(name) && name !== owner);

const members = membersOf(([, feature]) => !isOld(feature));
const oldNames = new Set(membersOf(([, feature]) => isOld(feature)).map(([, name]) => name));

// Any object may have a `number` or a `handle`, so of the single words only these count.
const isTelling = (name) => /[A-Z]|^(inert|popover|with|union|intersection|difference)$/.test(name);

const oldGlobals = new Set(membersOf(([, feature]) => isOld(feature)).flatMap(([owner, name]) => (owner === "Window" ? [name] : [])));
const unqualified = members.flatMap(([owner, name]) => (/^Window$|GlobalScope$/.test(owner) ? [name] : []));

export const scripts = {
  globals: [...newerIn(api), ...newerIn(javascript.builtins), ...unqualified.filter((name) => !oldGlobals.has(name))].filter(isName),
  /** The owner, the name and whether it is known to be static: ["AbortSignal", "any", true]. */
  members,
  /** Names that give a newer member away, whatever object they are read from. */
  telling: [...new Set(members.map(([, name]) => name))].filter((name) => isTelling(name) && !oldNames.has(name)),
};

const everyPart = (group) => parts(group).flatMap(([name, feature]) => [[name, feature], ...everyPart(feature)]);
const types = everyPart(css.types);
const oldTypes = new Set(types.flatMap(([name, feature]) => (isOld(feature) ? [name] : [])));

// Nothing is lost where these are ignored. The last three stand beside their -webkit- forms.
const HARMLESS = /^(cursor|page|size|break-after|scrollbar-width|text-wrap|hyphens|user-select|text-size-adjust)$/;
const matters = (name) => !HARMLESS.test(name);

export const styles = {
  properties: newerIn(css.properties).filter(matters),
  keywords: Object.fromEntries(
    parts(css.properties)
      .filter(([name]) => matters(name))
      .map(([name, feature]) => [name, newerIn(feature).filter((key) => !key.includes("_"))]),
  ),
  functions: types.map(([name]) => name).filter((name) => !oldTypes.has(name)),
  // MDN lists the container units as one feature.
  units: [...newerIn(css.types.length), "cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
  atRules: newerIn(css["at-rules"]).filter(matters),
  mediaFeatures: newerIn(css["at-rules"].media),
  selectors: newerIn(css.selectors),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(JSON.stringify(scripts));
