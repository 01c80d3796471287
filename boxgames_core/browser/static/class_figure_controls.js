// The controls of a live block. The server writes them; what a finger has just done goes first.

import { morph } from "./morph.js";

const DRAG_PAUSE = 120; // ms between the values that a moving finger sends
const TYPED_PAUSE = 500;
const OWN_VALUE_LASTS = 8000; // ms after which a value that was never taken gives way

export function figureControls(row, tell, changed) {
  const own = new Map(); // by control: the value that the server has yet to show
  let data = null;

  const handlesOf = (control) => [...control.querySelectorAll("input[type=range]")];
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

  // Undefined while a field holds nothing that could be taken.
  function valueOf(control, input) {
    if (input.type === "range") {
      const stops = handlesOf(control).map((handle) => Number(handle.value));
      return stops.length > 1 ? stops.sort((a, b) => a - b) : stops[0];
    }
    if (input.type === "checkbox") return input.checked;
    if (!input.validity.valid || (input.value === "" && input.type !== "text")) return undefined;
    return input.type === "number" || input.matches("select") ? Number(input.value) : input.value;
  }

  // It goes on from the last tap, which the server may not have answered yet.
  function valueAfter(control, { by, stop, action }) {
    const id = control.dataset.control;
    const now = own.has(id) ? own.get(id).value : data.values[id];
    if (by) return Math.max(0, Math.min(now + Number(by), Number(handlesOf(control)[0].max)));
    if (action) {
      const home = action[0] === "+" ? [...now, action[1]].sort().reverse().join("") : now.replace(action[1], "");
      return home && home.length <= Number(control.dataset.most) ? home : undefined;
    }
    if (!Array.isArray(now)) return Number(stop);
    const others = now.filter((each) => each !== Number(stop));
    return others.length < now.length ? others : [...now, Number(stop)].sort((a, b) => a - b);
  }

  function showValue(control, value, isOwn) {
    const stops = [value].flat();
    handlesOf(control).forEach((handle, index, all) => {
      if (!isOwn || all.length === 1) handle.value = stops[index];
    });
    const labels = control.querySelector("[data-labels]")?.dataset.labels;
    if (labels) control.querySelector("output").textContent = stops.map((stop) => JSON.parse(labels)[stop]).join(" – ");
    for (const button of control.querySelectorAll("[data-stop]")) button.setAttribute("aria-pressed", stops.includes(Number(button.dataset.stop)));
    const field = control.querySelector("select, input:not([type=range])");
    if (field?.type === "checkbox") field.checked = value;
    else if (field && !isOwn && (field !== document.activeElement || field.matches("select"))) field.value = value ?? "";
  }

  function draw() {
    morph(row, Object.assign(document.createElement("div"), { innerHTML: data.controls }));
    for (const control of row.querySelectorAll("[data-control]")) {
      const id = control.dataset.control;
      const mine = own.get(id);
      if (mine && !mine.timer && !mine.isHeld && same(mine.value, data.values[id])) forget(id);
      showValue(control, own.has(id) ? mine.value : data.values[id], own.has(id));
    }
  }

  function forget(id) {
    clearTimeout(own.get(id).timer);
    clearTimeout(own.get(id).expiry);
    own.delete(id);
  }

  function set(control, value, { isHeld = false, pause = 0 } = {}) {
    if (value === undefined) return;
    const id = control.dataset.control;
    const mine = Object.assign(own.get(id) ?? {}, { value, isHeld });
    own.set(id, mine);
    const pass = () => {
      mine.timer = clearTimeout(mine.timer);
      tell({ do: "set", control: id, value: mine.value, is_held: mine.isHeld }, id);
    };
    if (pause) mine.timer ??= setTimeout(pass, pause);
    else pass();
    clearTimeout(mine.expiry);
    mine.expiry = setTimeout(() => refresh(forget(id)), OWN_VALUE_LASTS);
    refresh();
  }

  function refresh() {
    draw();
    changed();
  }

  row.addEventListener("input", ({ target }) => {
    const control = target.closest("[data-control]");
    const isHeld = target.type === "range";
    if (!target.matches("select, [type=checkbox]")) set(control, valueOf(control, target), { isHeld, pause: isHeld ? DRAG_PAUSE : TYPED_PAUSE });
  });
  row.addEventListener("change", ({ target }) => {
    const control = target.closest("[data-control]");
    if (target.reportValidity()) set(control, valueOf(control, target));
  });
  row.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-control] button:not([aria-disabled])");
    const control = button?.closest("[data-control]");
    if (control) set(control, valueAfter(control, button.dataset));
  });

  return {
    show(next) {
      data = next;
      draw();
    },
    isAhead: () => [...own].some(([id, { value }]) => !same(value, data.values[id])),
    stop() {
      for (const [id, { timer, value, isHeld }] of own) {
        if (timer || isHeld) tell({ do: "set", control: id, value, is_held: false }, id);
        forget(id);
      }
    },
  };
}
