// The bar that says where a lesson's work is kept, and prints, downloads or deletes it.

import { keptWork } from "./work.js";
import { downloadWork, printWork, pupilName } from "./work_report.js";

const MOST_NAME_LETTERS = 40;

export function mountBar(el, { lesson, card, page, words }) {
  const work = keptWork(lesson);
  const stop = new AbortController();
  el.innerHTML = page.html;
  const [line, question] = [el.querySelector(".bxl-kept"), el.querySelector(".bxl-sure")];
  const tool = (name) => el.querySelector(`[data-work=${name}]`);
  line.setAttribute("role", "status");

  function tell(text = words.kept) {
    const isKept = work.isKept();
    const said = isKept ? text : words.unkept;
    line.classList.toggle("bxl-wrong", !isKept);
    if (line.textContent !== said) line.textContent = said;
  }

  function about() {
    const heading = (el.closest(".jp-Notebook") ?? document).querySelector("h1");
    return { title: heading?.textContent.replace(/¶$/, "") || work.name, language: card.language, words };
  }

  function askFirst(isAsking) {
    question.hidden = !isAsking;
    tool(isAsking ? "keep" : "afresh").focus();
  }

  // A served page gets a new kernel too, which knows nothing of the pupil before.
  function startedAfresh() {
    tell(words.cleared);
    if ("voila" in document.body.dataset) location.reload();
  }

  // A file without a name is hard to hand in. Whoever gives none still gets theirs.
  function download() {
    const typed = prompt(`${words.name}:`, pupilName(work));
    const value = [...(typed ?? pupilName(work)).trim()].slice(0, MOST_NAME_LETTERS).join("");
    work.write("name", value ? { version: 1, value } : null);
    downloadWork(work, about());
  }

  const actions = {
    print: () => printWork(work, about()),
    download,
    afresh: () => askFirst(true),
    keep: () => askFirst(false),
    clear() {
      askFirst(false);
      work.clear();
    },
  };
  const { signal } = stop;
  el.addEventListener("click", ({ target }) => actions[target.closest("[data-work]")?.dataset.work]?.(), { signal });
  question.addEventListener("keydown", (event) => event.key === "Escape" && askFirst(false));
  work.watch(null, () => tell(), signal);
  work.watch("afresh", startedAfresh, signal);
  tell();

  return { show() {}, remove: () => stop.abort() };
}
