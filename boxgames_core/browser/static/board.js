// The board in the browser. It knows no rules and no words: it shows the page that Python sends,
// animates the pieces, and reports what is touched.

import { bookmark, watchAddress } from "./address.js";
import { watchForms } from "./forms.js";
import { watchKeys } from "./keys.js";
import { morph } from "./morph.js";
import { movePieces } from "./motion.js";
import { makeNotices } from "./notices.js";
import { makeOutbox } from "./outbox.js";
import { watchPointer } from "./pointer.js";
import { makeShield } from "./shield.js";
import { suppressShortcuts } from "./shortcuts.js";
import { openStorage } from "./storage.js";
import { makeVoice } from "./voice.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function addPart(parent, className) {
  return parent.appendChild(Object.assign(document.createElement("div"), { className }));
}

// Several boards share a document, so each gets its own names for its SVG fills.
function parsePage(html, prefix) {
  const template = document.createElement("template");
  template.innerHTML = html.replace(/ id="|url\(#|href="#/g, `$&${prefix}`);
  return template.content;
}

// The host carries each event that it is given to Python with `send`, and hands every page to
// `show`. `words` are for notices before the first page has come. `kept` gives a lesson's game.
// With another `storage`, the browser's is left alone.
export function mount(el, { app, send: carry, words, kept, storage = openStorage(app) }) {
  const stop = new AbortController();
  const { signal } = stop;
  const root = addPart(el, "bx");
  root.tabIndex = -1;
  suppressShortcuts(root);
  const [content, probe] = [addPart(root, "bx-content"), addPart(root, "bx-room")];
  const prefix = `bx${Math.random().toString(36).slice(2, 8)}-`;
  const notices = makeNotices(root, (key) => (page?.words ?? words)?.[key]);
  let outbox = makeOutbox(carry);
  let page = null;
  let answering = false;
  let warned = false;
  let noted = null;
  let room = null;

  function send(event) {
    answering = true;
    if (Number.isInteger(page?.at)) event = { at: page.at, ...event }; // the position that was seen
    const stored = event.needs?.split(" ").map((key) => [key, storage.read(key) ?? ""]);
    outbox.post(stored ? { ...event, needs: undefined, stored: Object.fromEntries(stored) } : event);
    markUnanswered();
  }

  function markUnanswered() {
    const waiting = outbox.waiting();
    root.toggleAttribute("data-asking", waiting.length > 0);
    for (const { spot, onto, name } of waiting) {
      const key = name ?? `spot ${onto ?? spot}`;
      [...content.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].at(-1)?.setAttribute("data-taken", "");
    }
  }

  function greet(resume) {
    const [url, languages] = [location.origin + location.pathname, navigator.languages.join(" ")];
    send({ do: "hello", url, link: app ? bookmark() : location.hash, languages, room, stored: storage.contents(), kept: kept?.(), ...resume });
  }

  // The Box that knew this page is gone. A new one gets the game, and all that came after it.
  function startOver() {
    const gestures = outbox.waiting().filter((event) => !event.data && !event.stored);
    const resume = { ...page.resume, events: [...page.resume.events, ...gestures] };
    page = { ...page, greeted: false };
    outbox = makeOutbox(carry);
    greet(resume);
  }

  // Another tab may have played on, or reset the progress.
  function catchUp() {
    const changes = page?.greeted && !document.hidden && storage.changes();
    if (changes) outbox.post({ do: "stored", ...changes });
    markUnanswered();
  }

  function save() {
    const overtaken = outbox.waiting().flatMap((e) => (e.do === "stored" ? [...Object.keys(e.stored), ...e.gone] : []));
    const result = storage.save(page, overtaken, answering);
    if (result === "behind") catchUp();
    if (result === "failed" && !warned) notices.passing("unsaved");
    warned ||= result === "failed";
  }

  const followAddress = app && watchAddress(send, signal);
  const shield = makeShield(root, signal);
  const announce = makeVoice(root, notices.passing, signal);
  const restoreFocus = watchKeys(root, send, signal);
  watchPointer(root, send, signal);
  watchForms(root, send, notices.passing, signal);

  function pieces(old, fresh) {
    if (!old.classList.contains("pieces")) return false;
    movePieces(old, fresh, !stillness.matches);
    return true;
  }

  // After a look at the graph or the levels below, a new note may be out of sight.
  function revealNote() {
    const note = content.querySelector(".bx-note");
    if (note && note.textContent !== noted && scrollY) note.scrollIntoView({ block: "nearest" });
    noted = note?.textContent;
  }

  function show(next) {
    if (page?.greeted && !next.greeted) return startOver();
    const hasAsked = outbox.waiting().length > 0;
    outbox.settle(next.answered);
    if (!next.html) return;
    page = next;
    el.querySelector(":scope > .bx-still")?.remove();
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const [level, wasOpen] = [content.querySelector(".bx-step[aria-current]"), content.querySelector("dialog")];
    morph(content, parsePage(page.html, prefix), pieces);
    const dialog = content.querySelector("dialog");
    // A notebook may show one board twice. A dialog in the view that is hidden would lock the page.
    const isWanted = (app || hasAsked) && root.clientWidth > 0 && !document.querySelector(".bx dialog[open]");
    if (dialog && isWanted) {
      if (!wasOpen) root.opener = focused;
      dialog.showModal();
    }
    restoreFocus(wasOpen && !dialog ? (root.opener ?? focused) : focused);
    const step = content.querySelector(".bx-step[aria-current]");
    if (step && step !== level) {
      if (app) root.scrollIntoView();
      step.parentNode.scrollLeft = step.offsetLeft - (step.parentNode.clientWidth - step.clientWidth) / 2;
    }
    markUnanswered();
    if (!page.greeted) return;
    save();
    if (page.address) followAddress(page);
    if (page.address) storage.keepTrail(page);
    announce(page, answering);
    if (app) revealNote();
    shield(page);
    answering = false;
    root.dataset.ready = page.serial;
  }

  // The style sheet decides how much room a board has; the probe takes that size.
  function measure() {
    const size = [probe.clientWidth, probe.clientHeight];
    if (!size[0] || String(size) === String(room)) return;
    const isFirst = !room;
    room = size;
    if (isFirst) greet(app && !location.hash && storage.trail(location.origin + location.pathname));
    else send({ do: "room", room });
  }

  const observer = new ResizeObserver(measure);
  root.classList.toggle("bx-app", Boolean(app) && !document.querySelector("body[data-jp-theme-light] #main"));
  addEventListener("storage", catchUp, { signal });
  document.addEventListener("visibilitychange", catchUp, { signal });
  observer.observe(probe);

  return {
    show,
    send,
    notify: notices.lasting,
    unanswered: () => outbox.waiting(),
    remove() {
      stop.abort();
      observer.disconnect();
    },
  };
}
