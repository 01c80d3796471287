// Buttons that step and play through a slider which has too many stops for a finger.

const FRAME = 200; // milliseconds that each stop is shown at least
const STEP_ICONS = {
  back: "M6 5h2.5v14H6zM19 5v14L9 12z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4.5v14H6zM13.5 5H18v14h-4.5z",
  forward: "M18 5h-2.5v14H18zM5 5v14l10-7z",
};

function stopsOf(slider) {
  if (slider.has("index")) {
    const last = slider.get("_options_labels").length - 1;
    return { last, at: slider.get("index"), go: (stop) => slider.set("index", stop) };
  }
  const [min, max, step, value] = ["min", "max", "step", "value"].map((name) => slider.get(name));
  const go = (stop) => slider.set("value", Number((min + stop * step).toFixed(12)));
  return { last: Math.floor((max - min) / step + 1e-9), at: Math.round((value - min) / step), go };
}

export function makeStepper(slider, words, signal) {
  const row = Object.assign(document.createElement("div"), { className: "bxl-stepper" });
  let timer = null;
  let isOurs = false;

  function go(stop) {
    if (slider.get("disabled") || stop < 0 || stop > stopsOf(slider).last) return;
    isOurs = true;
    stopsOf(slider).go(stop);
    slider.save_changes();
    isOurs = false;
  }

  // The kernel has drawn a stop when it has answered, so playing never runs ahead of the figure.
  function advance() {
    const { at, last } = stopsOf(slider);
    if (at >= last || document.hidden || !row.isConnected || signal.aborted) return pause();
    const isWaiting = slider._pending_msgs > 0;
    if (!isWaiting) go(at + 1);
    timer = setTimeout(advance, isWaiting ? 20 : FRAME);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    label(toggle, "play");
  }

  function play() {
    const { at, last } = stopsOf(slider);
    if (at >= last) go(0);
    timer = setTimeout(advance, at >= last ? FRAME : 0);
    label(toggle, "pause");
  }

  function step(by) {
    pause();
    go(stopsOf(slider).at + by);
  }

  function label(button, kind) {
    button.dataset.step = kind;
    button.title = words[kind];
    button.setAttribute("aria-label", words[kind]);
    button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${STEP_ICONS[kind]}"/></svg>`;
  }

  function add(kind, press) {
    const button = row.appendChild(Object.assign(document.createElement("button"), { type: "button" }));
    button.addEventListener("click", press);
    label(button, kind);
    return button;
  }

  row.setAttribute("role", "group");
  row.setAttribute("aria-label", slider.get("description"));
  add("back", () => step(-1));
  const toggle = add("play", () => (timer === null ? play() : pause()));
  add("forward", () => step(1));

  const moved = () => isOurs || pause();
  slider.on("change:index change:value", moved);
  signal.addEventListener("abort", () => slider.off("change:index change:value", moved));
  return row;
}
