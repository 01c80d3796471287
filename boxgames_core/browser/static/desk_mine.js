// "My classes": handed-in files start a class of their lesson, and a code leads to any other class.

import { deskPost, offerFiles } from "./desk_files.js";

const mine = JSON.parse(document.querySelector("#setup").textContent);
const classesAt = `${mine.base}${document.documentElement.lang}/classes`;
const started = new Map(); // by lesson, so that more files join the same table
let current = null;

// Without its zeros, UTF-16 has the same signs.
async function lessonOf(file) {
  try {
    const text = (await file.text()).replaceAll("\0", "");
    return text.includes('"Boxgames work"') ? JSON.parse(text.match(/"lesson":\s*("[^"]*")/)[1]) : null;
  } catch {
    return null;
  }
}

async function classFor(files) {
  const named = (await Promise.all(files.map(lessonOf))).filter(Boolean);
  const count = (name) => named.filter((each) => each === name).length;
  const offered = (name) => [name, `${name}-pupils`].find((each) => Object.hasOwn(mine.lessons, each));
  const lesson = offered(named.filter(offered).sort((a, b) => count(b) - count(a))[0]);
  if (!lesson) {
    const { foreign, no_lesson: missing } = mine.files.words;
    return { error: named.length ? missing.replace("#name", () => named[0].slice(0, 100)) : foreign };
  }
  current = started.get(lesson) ?? (await deskPost(`${mine.base}api/classes`, { language: mine.lessons[lesson], lesson }));
  if (current.code) started.set(lesson, current);
  return current;
}

offerFiles(mine, classFor, (line) => {
  const link = { className: "button go", href: `${classesAt}/${current.code}/desk#class`, textContent: mine.files.words.open };
  line.append(Object.assign(document.createElement("a"), link));
});

document.querySelector("#other").addEventListener("submit", (event) => {
  event.preventDefault();
  const code = event.target.code.value.normalize("NFKC").replace(/[^a-z0-9]/gi, "").toUpperCase();
  if (code) location.assign(`${classesAt}/${code}/desk`);
});
