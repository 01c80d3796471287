// The teacher's own view. The server writes its parts; tabs, dialogs and typing belong to the browser.

import { classSetup, openLine } from "./class_line.js";
import { offerFiles } from "./desk_files.js";
import { morph } from "./morph.js";

const SAID_FOR = 5000; // ms
const SECOND_TAP = { within: 350, reach: 26 }; // ms, px
const STEP_KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

const onDesk = (selector) => document.querySelector(selector);
const deskDialog = (name) => onDesk(`[data-dialog=${name}]`);
const said = onDesk("#said");

let latest = null;
let drawn = { answered: 0, parts: {} };
let looking = null; // the pupil or task whose details are open
let presentColumn = null;
let isPressed = false;
let lastTap = null;
let saidTimer = null;

const deskLine = openLine("desk", {
  show(page) {
    latest = page;
    if (page.looking !== looking && !deskLine.waiting("look")) look(looking); // the line is a new one
    if (!isPressed) drawDesk();
  },
});

function drawDesk() {
  if (!latest) return;
  const parts = { ...latest.parts, details: latest.looking === looking ? latest.parts.details : drawn.parts.details };
  for (const [name, html] of Object.entries(parts)) {
    if (html === drawn.parts[name]) continue;
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
    morph(onDesk(`[data-part=${name}]`), fresh.content);
  }
  const limit = onDesk("[data-limit]");
  if (limit && parts.pace !== drawn.parts.pace) limit.value = limit.dataset.limit;
  showPresentColumn();
  if (latest.step !== drawn.step) onDesk("[data-panel=step]").scrollTop = 0;
  if (latest.answered > drawn.answered) tellTeacher(latest);
  drawn = { ...latest, parts };
}

// Once for each step, so that the teacher's own scrolling stays.
function showPresentColumn() {
  const [grid, column] = [onDesk("[data-part=grid]"), onDesk("th[aria-current]")];
  if (!column?.offsetWidth || column.textContent === presentColumn) return;
  presentColumn = column.textContent;
  const beyond = column.getBoundingClientRect().right - grid.getBoundingClientRect().right;
  grid.scrollLeft += beyond + 1.5 * column.offsetWidth;
}

function tellTeacher({ refusal, success }) {
  if (success) deskDialog("phone").close();
  (onDesk("dialog[open]") ?? document.body).append(said);
  Object.assign(said, { textContent: refusal || success, className: refusal ? "bad" : "good" });
  clearTimeout(saidTimer);
  saidTimer = setTimeout(() => said.replaceChildren(), refusal ? 2 * SAID_FOR : SAID_FOR);
}

function look(at) {
  looking = at;
  deskLine.send({ do: "look", at }, "look");
}

function openDialog(name) {
  const dialog = deskDialog(name);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  if (name === "phone") dialog.querySelector("form")?.reset();
}

function openDetails(at) {
  onDesk("[data-part=details]").replaceChildren();
  drawn.parts.details = "";
  look(at);
  openDialog("details");
}

function showTab(wanted) {
  const tabs = [...document.querySelectorAll("[data-tab]")];
  const name = tabs.some((tab) => tab.dataset.tab === wanted) ? wanted : "step";
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  document.body.dataset.showing = name;
  showPresentColumn();
  history.replaceState(null, "", `#${name}`);
}

const followAddress = () => showTab(location.hash.slice(1));

// It would undo a switch, or land on whatever the first tap has brought up.
function isSecondTap({ clientX: x, clientY: y, timeStamp: at, detail, target }) {
  const [before, isStep] = [lastTap, Boolean(target.closest("[data-by]"))];
  if (!detail || target.closest("input, label")) return false;
  lastTap = { x, y, at, isStep };
  if (!before || (isStep && before.isStep)) return false;
  return at - before.at < SECOND_TAP.within && Math.hypot(x - before.x, y - before.y) < SECOND_TAP.reach;
}

const deskTaps = {
  "[data-command]": ({ dataset }) => deskLine.send(JSON.parse(dataset.command)),
  "[data-pupil]": ({ dataset }) => openDetails(Number(dataset.pupil)),
  "[data-task]": ({ dataset }) => openDetails(dataset.task),
  "[data-open]": ({ dataset }) => openDialog(dataset.open),
  "[data-tab]": ({ dataset }) => showTab(dataset.tab),
  "button[data-close]": (button) => button.closest("dialog").close(),
};

addEventListener("click", (event) => {
  if (isSecondTap(event)) return event.preventDefault();
  if (event.target.matches("dialog")) return event.target.close();
  for (const [selector, act] of Object.entries(deskTaps)) {
    const target = event.target.closest(selector);
    if (target) act(target);
  }
});

addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  if (fields.into) fields.into = Number(fields.into);
  deskLine.send({ ...JSON.parse(form.dataset.submit), ...fields });
  if (form.dataset.close) form.closest("dialog").close();
});

addEventListener("change", ({ target }) => {
  if (target.matches("[data-limit]")) deskLine.send({ do: "own", limit: target.value ? Number(target.value) : null });
});

addEventListener("keydown", (event) => {
  const isElsewhere = event.target.closest("input, select, dialog, [data-part=grid]");
  if (!STEP_KEYS[event.key] || isElsewhere || event.altKey || event.metaKey) return;
  event.preventDefault();
  onDesk(`[data-by="${STEP_KEYS[event.key]}"]`)?.click();
});

// Nothing changes under a finger. The timeout lets its click come first.
function released() {
  setTimeout(() => {
    isPressed = false;
    drawDesk();
  });
}
addEventListener("pointerdown", ({ target, button }) => (isPressed = !button && Boolean(target.closest("button, summary, a"))));
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, released);

deskDialog("details").addEventListener("close", ({ target }) => target.open || look(null));
addEventListener("hashchange", followAddress);
followAddress();
offerFiles(classSetup, async () => ({ code: classSetup.code }));
