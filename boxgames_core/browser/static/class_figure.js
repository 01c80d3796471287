// A live block in a class: controls that answer at once, and what the kernel has drawn for them.

import { figureControls } from "./class_figure_controls.js";
import { morph } from "./morph.js";

const FIGURE_PATIENCE = 1500; // ms until it says that the picture is the old one
const FIGURE_REST = 1500; // ms between a tablet's redraws that its pupil has not asked for
const FIGURE_RETRY = 2000;
const FIGURE_DOUBLE_TAP = 500; // ms, in which Start may have become Stop under the finger

const figurePart = (tag, className) => Object.assign(document.createElement(tag), { className });

// The old picture stays until the new one has loaded, and on a slow line only the newest is loaded.
function figureCanvas(el, settled) {
  let [wanted, shown, timer, isLoading, restUntil] = [null, null, null, false, 0];

  const loaded = (image) => new Promise((resolve, reject) => Object.assign(new Image(), { onload: resolve, onerror: reject, src: image.getAttribute("src") }));

  async function catchUp() {
    clearTimeout(timer);
    if (isLoading || !wanted || wanted.html === shown?.html) return settled();
    const rest = wanted.setting === shown?.setting && !wanted.is_projected ? restUntil - performance.now() : 0;
    if (rest > 0) return (timer = setTimeout(catchUp, rest));
    const next = wanted;
    const fresh = Object.assign(document.createElement("template"), { innerHTML: next.html }).content;
    const images = [...fresh.querySelectorAll("img:not([src^='data:'])")];
    let isWhole = true;
    if (shown && images.length) {
      isLoading = true;
      settled();
      isWhole = await Promise.all(images.map(loaded)).then(() => true, () => false);
      isLoading = false;
    }
    if (!isWhole && next === wanted) return (timer = setTimeout(catchUp, FIGURE_RETRY));
    if (isWhole && wanted) {
      morph(el, fresh);
      [shown, restUntil] = [next, performance.now() + FIGURE_REST];
    }
    catchUp();
  }

  // Only the very first picture is put there before it has loaded.
  el.addEventListener("error", ({ target }) => setTimeout(() => target.isConnected && target.setAttribute("src", target.getAttribute("src")), FIGURE_RETRY), true);

  return {
    show(data) {
      if (wanted?.html !== data.html) wanted = data;
      if (shown?.html === data.html) shown = data;
      catchUp();
    },
    isBehind: (data) => shown?.html !== data.html && shown?.setting !== data.setting,
    stop() {
      wanted = null;
      clearTimeout(timer);
    },
  };
}

// `first` is what Python's `figures.shown` gives. `send(message, key)` repeats until it is answered.
export function mountFigure(el, first, send) {
  const root = figurePart("div", "bxl bxf");
  const [row, picture, note] = [figurePart("div", "bxf-controls"), figurePart("div", "bxf-picture"), figurePart("p", "bxf-note")];
  note.setAttribute("role", "status");
  root.append(row, picture, note);
  el.replaceChildren(root);

  let data = first;
  let taps = []; // all of a bench's events, while some are not yet stored
  let [patience, isOverdue, startedAt] = [null, false, -Infinity];
  const tell = (message, key) => send({ block: data.block, ...message }, key);
  const canvas = figureCanvas(picture, showState);
  const controls = figureControls(row, tell, showState);

  function showState() {
    const isBehind = data.shape !== "controls" && (Boolean(data.is_awaited) || controls.isAhead() || taps.length > 0 || canvas.isBehind(data));
    picture.setAttribute("aria-busy", isBehind);
    if (!isBehind) [patience, isOverdue] = [clearTimeout(patience), false];
    else patience ??= setTimeout(() => showState((isOverdue = true)), FIGURE_PATIENCE);
    const words = data.note || (isOverdue ? data.delay : "");
    if (note.textContent !== words) note.textContent = words;
  }

  function show(next) {
    const isStored = JSON.stringify(next.events) === JSON.stringify(taps.slice(0, next.events.length));
    if (!isStored || next.events.length >= taps.length) taps = [];
    data = next;
    root.dataset.shape = data.shape;
    controls.show(data);
    root.classList.toggle("bxf-sideways", Boolean(data.html && row.querySelector(".bxf-home")));
    canvas.show(data);
  }

  root.addEventListener("click", ({ target, timeStamp, detail }) => {
    if (detail && data.is_projected) target.closest("button, [type=range], [type=checkbox]")?.blur(); // The keys turn the pages again.
    const button = target.closest("button:not([aria-disabled])");
    const action = button?.dataset.figure;
    if (action === "start") startedAt = timeStamp;
    if (action && (action !== "stop" || timeStamp - startedAt > FIGURE_DOUBLE_TAP)) {
      tell({ do: action, task: button.closest("[data-task]")?.dataset.task }, "press");
    } else if (button?.dataset.event && data.shape === "bench") {
      taps = [...(taps.length ? taps : data.events), JSON.parse(button.dataset.event)];
      tell({ do: "events", events: taps }, "events");
      showState();
    }
  });
  show(first);

  return {
    show,
    remove() {
      canvas.stop();
      controls.stop();
      clearTimeout(patience);
    },
  };
}
