// Serves a group of controls: keeps their values, adds buttons, and reports the figure's room.

import { nameControls } from "./naming.js";
import { refreshAfterLoss, resendLostValues } from "./resend.js";
import { makeStepper } from "./stepper.js";
import { keptWork } from "./work.js";

const NARROW = 500; // pixels, below which a wide figure's lettering is smaller than 12
const LONGEST_KEPT = 2000;

function fitsControl(control, trait, value, start) {
  if (trait === "index") {
    const isOption = (index) => Number.isInteger(index) && index in control.get("_options_labels");
    return Array.isArray(value) === Array.isArray(start) && [value].flat().every(isOption);
  }
  if (Array.isArray(start)) return value?.length === 2 && value.every?.(Number.isFinite) && value[0] <= value[1];
  return typeof value === typeof start;
}

// Once for a control, however often it is shown. What is as at the start is not stored.
function keepValue(control, { trait, start, key }, lesson) {
  if (control.isKept) return;
  control.isKept = true;
  const work = keptWork(lesson);
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  let isRestoring = false;

  function restore(kept) {
    const value = kept?.version === 1 && fitsControl(control, trait, kept.value, start) ? kept.value : start;
    if (same(value, control.get(trait))) return;
    isRestoring = true;
    control.set(trait, value);
    control.save_changes();
    isRestoring = false;
  }

  control.on(`change:${trait}`, () => {
    const value = control.get(trait);
    if (isRestoring || value?.length > LONGEST_KEPT) return;
    work.write(`control.${key}`, same(value, start) ? null : { version: 1, value });
  });
  const closed = new AbortController();
  control.once("destroy", () => closed.abort());
  work.watch("afresh", () => restore(null), closed.signal);
  if (work.read(`control.${key}`)) restore(work.read(`control.${key}`));
}

async function dress(control, { steps }, words, signal) {
  for (const { el } of await Promise.all(Object.values(control.views ?? {}))) {
    if (/^Float.*Slider/.test(control.name) && !control.get("readout_format").includes(",")) el.dataset.decimal = words.decimal;
    if (steps && !el.querySelector(".bxl-stepper")) el.append(makeStepper(control, words, signal));
    if (control.name !== "PlayModel") continue;
    const names = [`${words.play} / ${words.pause}`, words.rewind, words.repeat];
    el.querySelectorAll("button").forEach((button, index) => button.setAttribute("aria-label", names[index]));
  }
}

// A figure is redrawn for a phone only as the reader comes near it.
function reportRoom(model, el, onShow, signal) {
  let [isNear, told] = [false, false];
  function report() {
    if (!el.clientWidth) return;
    onShow();
    if (!isNear || told === el.clientWidth < NARROW || !el.closest(".bxl-stage")?.querySelector(".bxl-figure")) return;
    model.set("narrow", (told = !told));
    model.save_changes();
  }
  function approach(entries) {
    isNear = entries.at(-1).isIntersecting;
    report();
  }
  told = model.get("narrow");
  const observers = [new ResizeObserver(report), new IntersectionObserver(approach, { rootMargin: "150% 0px" })];
  for (const observer of observers) observer.observe(el);
  signal.addEventListener("abort", () => observers.forEach((observer) => observer.disconnect()));
}

async function render({ model, el }) {
  const { lesson, live, controls, words } = model.get("_duties");
  const stop = new AbortController();
  const manager = model.widget_manager;
  const models = await Promise.all(controls.map((duty) => manager.get_model(duty.model)));
  const dressAll = () => controls.forEach((duty, index) => dress(models[index], duty, words, stop.signal));

  await resendLostValues(models[0] ?? manager);
  if (live) refreshAfterLoss(await manager.get_model(live), stop.signal);
  controls.forEach((duty, index) => duty.trait && keepValue(models[index], duty, lesson));
  nameControls();
  dressAll();
  reportRoom(model, el, dressAll, stop.signal);
  return () => stop.abort();
}

export default { render };
