// A pupil's work as one page to print or hand in. docs/records.md describes the data in it.

export const cardsOnPage = (window[Symbol.for("boxgames.cards")] ??= new Set());

const REPORT_STYLE = `
.bxl-report { max-width: 44em; margin: 0 auto; padding: 1em; color: #000; background: #fff; font: 12pt/1.45 system-ui, sans-serif; }
.bxl-report h1 { margin: 0.1em 0 0.5em; font-size: 1.6em; }
.bxl-report header p:last-child { padding: 0.6em 0 0.2em; border-bottom: 1px solid; }
.bxl-report section { margin: 1.3em 0; break-inside: avoid; }
.bxl-report p { margin: 0.3em 0; overflow-wrap: anywhere; }
.bxl-report .bxl-kicker { font-size: 0.8em; font-weight: 700; letter-spacing: 0.06em; text-transform: uppercase; }
.bxl-report .bxl-given { padding-left: 0.8em; border-left: 3px solid #1259b8; }
.bxl-report .bxl-given > p { white-space: pre-wrap; }
.bxl-report .bxl-given.bxl-open { border-color: #aaa; color: #555; font-style: italic; }
.bxl-report table { border-collapse: collapse; }
.bxl-report :is(th, td) { padding: 0.2em 1em 0.2em 0; border-bottom: 1px solid #ccc; text-align: left; vertical-align: top; }
.bxl-report figure { margin: 0.4em 0; }
.bxl-report img { max-width: 100%; }
.bxl-report .bxl-votes { display: grid; grid-template-columns: fit-content(55%) 1fr auto; gap: 0.3em 0.8em; align-items: center; }
.bxl-report .bxl-vote { height: 0; border-top: 0.9em solid #999; }`;

const PRINT_ONLY_REPORT = `
@media screen { body > .bxl-report { display: none; } }
@media print {
  body > :not(.bxl-report) { display: none !important; }
  html, body { position: static !important; height: auto !important; overflow: visible !important; background: #fff !important; }
}`;

export const pupilName = (work) => String(work.read("name")?.value ?? "").trim();

function reportPart(name, className, ...children) {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function cardSections(work, words) {
  const inOrder = (a, b) => (a.el.compareDocumentPosition(b.el) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1);
  const cards = [...cardsOnPage].filter(({ lesson }) => lesson === work.name);
  if (cards.every(({ el }) => el.isConnected)) cards.sort(inOrder); // JupyterLab may unhook cells that are out of sight
  const reports = new Map(cards.map(({ id, report }) => [id, report()]).filter(([, report]) => report));
  return [...reports.values()].flatMap(({ asked, summary, text }) => {
    if (!asked && !summary) return [];
    const given = reportPart("div", summary || text ? "bxl-given" : "bxl-given bxl-open");
    if (summary) given.innerHTML = summary;
    else given.append(reportPart("p", "", text || words.open));
    const section = Object.assign(reportPart("section", ""), { innerHTML: asked });
    section.append(given);
    return [section];
  });
}

// Boards and the like keep a `readable` title and text beside their state.
function otherSections(work) {
  return Object.values(work.entries()).filter((value) => value?.readable?.text).map(({ readable: { title, text } }) => {
    const given = reportPart("div", "bxl-given", reportPart("p", "", String(text)));
    return reportPart("section", "", reportPart("div", "bxl-kicker", String(title ?? "")), given);
  });
}

// `about` has the lesson's `title`, its `language`, and the bar's `words`.
function reportOf(work, { title, language, words }) {
  const day = new Date().toLocaleDateString(language, { dateStyle: "long" });
  const top = reportPart("p", "", `${words.title} · ${day}`);
  const head = reportPart("header", "", top, reportPart("h1", "", title), reportPart("p", "", `${words.name}: ${pupilName(work)}`.trim()));
  return reportPart("main", "bxl-report", head, ...cardSections(work, words), ...otherSections(work));
}

// It stays until the next touch, as a tablet may lay out the print long after `print` has returned.
export function printWork(work, about) {
  const report = reportOf(work, about);
  report.append(reportPart("style", "", REPORT_STYLE, PRINT_ONLY_REPORT));
  document.querySelector("body > .bxl-report")?.remove();
  document.body.append(report);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => report.remove(), { once: true, capture: true });
  Promise.allSettled([...report.querySelectorAll("img")].map((image) => image.decode())).then(() => print());
}

export function downloadWork(work, about) {
  const { language, title, words } = about;
  const [name, date] = [pupilName(work), new Date().toISOString()];
  const data = { format: "Boxgames work", version: 1, lesson: work.name, language, date, name: name || undefined, entries: work.entries() };
  const page = [
    `<!DOCTYPE html>\n<html lang="${language}">\n<meta charset="utf-8">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    reportPart("title", "", `${words.title} · ${title}`).outerHTML,
    `<style>${REPORT_STYLE}\n</style>`,
    reportOf(work, about).outerHTML,
    `\u003cscript type="application/json" id="boxgames-work">${JSON.stringify(data).replaceAll("<", "\\u003c")}\u003c/script>\n</html>\n`,
  ];
  const href = URL.createObjectURL(new Blob([page.join("\n")], { type: "text/html" }));
  const day = new Date().toLocaleDateString("sv"); // as 2026-12-31
  const file = [work.name, ...(name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []), day].join("-");
  Object.assign(document.createElement("a"), { href, download: `${file}.html` }).click();
}
