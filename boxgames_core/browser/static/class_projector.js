// The projector's page: the teacher's keys, and making each step fit the window.

import { isKeyFree, openStage } from "./class_stage.js";

const SHORTCUTS = { r: "reveal", p: "pause", b: "pause", ".": "pause", f: "full-screen" }; // a clicker's "blank" is b or .
const SMALLEST_FIT = 0.5;
const FIT_STEP = 0.04;

// The last resort for a step that is too long. `data-fit` tells by how much it has shrunk.
function fitStep() {
  const main = document.querySelector("#screen > main");
  if (!main) return;
  const parts = [main, ...main.querySelectorAll(".class-step, .class-words, .class-drawn")];
  const overflows = (part) => part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2;
  let fit = 1;
  const apply = () => main.style.setProperty("--fit", (main.dataset.fit = Number(fit.toFixed(2))));
  for (apply(); fit > SMALLEST_FIT && parts.some(overflows); apply()) fit -= FIT_STEP;
}

// Safari 15 has these names only with its prefix.
function toggleFullScreen() {
  const either = (owner, name) => owner[name[0].toLowerCase() + name.slice(1)] ?? owner[`webkit${name}`];
  const [owner, action] = either(document, "FullscreenElement") ? [document, "ExitFullscreen"] : [document.documentElement, "RequestFullscreen"];
  either(owner, action)?.call(owner);
}

function openProjector() {
  const root = document.querySelector("#screen");
  const sizes = new ResizeObserver(() => requestAnimationFrame(fitStep));
  let isSending = false;

  function drawn(page, before) {
    if (page.step !== before?.step) root.querySelector("dialog.class-invite[open]")?.close();
    if (isSending && page.answered !== before.answered) {
      if (!page.refused) root.querySelector("dialog.class-send[open]")?.close();
      isSending = false;
    }
    queueMicrotask(() => {
      fitStep();
      if (page.step === before?.step && page.blocks === before.blocks) return;
      sizes.disconnect();
      for (const part of root.querySelectorAll("#screen > main, [data-slot] > * > *")) sizes.observe(part);
    });
  }

  openStage("projector", { moving: "step", keys: /./, drawn });
  root.addEventListener("load", fitStep, { capture: true });
  root.addEventListener("submit", ({ target }) => (isSending = Boolean(target.closest(".class-send"))));
  root.addEventListener("click", ({ target }) => {
    if (target.closest(".class-send button[data-command]")) isSending = true;
    if (!target.closest("#screen > dialog [data-do=full-screen]")) return;
    target.closest("dialog").close();
    toggleFullScreen();
  });
  addEventListener("keydown", (event) => {
    const name = SHORTCUTS[event.key.toLowerCase()];
    if (!name || event.repeat || !isKeyFree(event)) return;
    const ofQuestion = name === "reveal" ? root.querySelector("main [data-use=question] button") : null;
    (ofQuestion ?? root.querySelector(`:is(.class-bar, .class-menu) [data-do=${name}]`))?.click();
  });
}

openProjector();
