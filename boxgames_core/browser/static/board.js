// The board in the browser. It knows no rules and no words: it shows the page that Python sends,
// animates the pieces, and reports what is touched.

import { watchForms } from "./forms.js";
import { watchKeys } from "./keys.js";
import { morph } from "./morph.js";
import { movePieces } from "./motion.js";
import { watchPointer } from "./pointer.js";
import { openStorage } from "./storage.js";
import { makeVoice } from "./voice.js";
import { makeWatchdog } from "./watchdog.js";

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

// A short message from the browser's side, for what Python cannot know.
function makeNotices(root, model) {
  const line = addPart(root, "bx-notice");
  line.setAttribute("role", "alert");
  let timer;
  function show(key) {
    const words = model.get("page").words?.[key] ?? "";
    if (line.textContent === words) return;
    line.textContent = words;
    line.popover = "manual"; // above an open dialog
    line.togglePopover?.(Boolean(words));
  }
  return {
    lasting: (key) => timer || show(key),
    passing(key) {
      show(key);
      clearTimeout(timer);
      timer = setTimeout(() => show((timer = null)), key === "copied" ? 1500 : 7000);
    },
  };
}

function render({ model, el }) {
  const stop = new AbortController();
  const { signal } = stop;
  const { app, watch } = model.get("page");
  const root = addPart(el, "bx");
  root.tabIndex = -1;
  root.dataset.lmSuppressShortcuts = "true"; // keys on a board are not JupyterLab's shortcuts
  const [content, probe] = [addPart(root, "bx-content"), addPart(root, "bx-room")];
  const prefix = `bx${Math.random().toString(36).slice(2, 8)}-`;
  const storage = openStorage(app);
  const notices = makeNotices(root, model);
  const ping = () => model.send({ do: "ping" });
  const watchdog = watch && makeWatchdog({ ping, notify: notices.lasting, isApp: app }, signal);
  let answering = false;
  let warned = false;
  let noted = null;
  let room = null;

  function send(event) {
    answering = true;
    root.dataset.asking = "";
    if (watchdog) watchdog.asked();
    model.send(event);
  }

  const announce = makeVoice(root, signal);
  const restoreFocus = watchKeys(root, send, signal);
  watchPointer(root, send, signal);
  watchForms(root, send, notices.passing, signal);

  function pieces(old, fresh) {
    if (!old.classList.contains("pieces")) return false;
    movePieces(old, fresh, !stillness.matches);
    return true;
  }

  function followAddress(page) {
    document.title = page.title;
    document.documentElement.lang = page.language;
    const address = page.address + location.search;
    if (location.href.replace(/\/(?=\?|$)/, "") !== address) history.replaceState(history.state, "", address);
  }

  // The board must not shift under the finger for a refusal that already shows in part.
  function revealNote() {
    const note = content.querySelector(".bx-page:not([data-state=over]) .bx-note");
    const isNew = note && note.textContent !== noted;
    noted = note?.textContent;
    if (!isNew) return;
    const floor = innerHeight - content.querySelector(".bx-tools").offsetHeight;
    const showsInPart = note.getBoundingClientRect().top + 52 < floor;
    if (showsInPart && note.matches("[data-state=active] [data-tone=wrong]")) return;
    note.scrollIntoView({ block: "nearest" });
  }

  function show() {
    const page = model.get("page");
    if (watchdog) watchdog.answered();
    if (!page.html) return;
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const [level, wasOpen] = [content.querySelector(".bx-step[aria-current]"), content.querySelector("dialog")];
    morph(content, parsePage(page.html, prefix), pieces);
    const dialog = content.querySelector("dialog");
    if (dialog && !dialog.open && root.isConnected) {
      if (!wasOpen) root.opener = focused;
      dialog.showModal();
    }
    restoreFocus(wasOpen && !dialog ? (root.opener ?? focused) : focused);
    const step = content.querySelector(".bx-step[aria-current]");
    if (step && step !== level) {
      if (app) root.scrollIntoView();
      step.parentNode.scrollLeft = step.offsetLeft - (step.parentNode.clientWidth - step.clientWidth) / 2;
    }
    if (!page.greeted) return;
    if (!storage.save(page) && !warned) {
      warned = true;
      notices.passing("unsaved");
    }
    if (page.address) followAddress(page);
    announce(page, answering);
    if (app) revealNote();
    answering = false;
    root.dataset.ready = page.serial;
    delete root.dataset.asking;
  }

  // The style sheet decides how much room a board has; the probe takes that size.
  function measure() {
    const size = [probe.clientWidth, probe.clientHeight];
    if (!size[0] || String(size) === String(room)) return;
    if (room) send({ do: "room", room: size });
    else {
      const [url, link] = [location.origin + location.pathname, location.hash];
      const languages = navigator.languages.join(" ");
      send({ do: "hello", url, link, languages, room: size, stored: storage.stored });
    }
    room = size;
  }

  const alive = () => watchdog && watchdog.answered();
  const observer = new ResizeObserver(measure);
  root.classList.toggle("bx-app", Boolean(app) && !document.querySelector("body[data-jp-theme-light] #main"));
  if (app) addEventListener("hashchange", () => send({ do: "link", link: location.hash }), { signal });
  model.on("change:page", show);
  model.on("msg:custom", alive);
  show();
  observer.observe(probe);

  return () => {
    stop.abort();
    observer.disconnect();
    model.off("change:page", show);
    model.off("msg:custom", alive);
  };
}

export default { render };
