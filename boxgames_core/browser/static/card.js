// Shows the HTML that Python writes for a card, and reports which button was pressed.

import { morph } from "./morph.js";

const DOUBLE_TAP = 500; // ms, in which Start may have become Stop under the finger

function render({ model, el }) {
  const body = document.createElement("div");
  const voice = document.createElement("div");
  voice.className = "bxl-voice";
  voice.setAttribute("role", "status");
  el.classList.add("bx-card");
  el.append(body, voice);

  let startedAt = -Infinity;

  function draw() {
    const fresh = document.createElement("div");
    fresh.innerHTML = model.get("_html");
    morph(body, fresh);
  }

  function press(button) {
    if (!button || button.getAttribute("aria-disabled")) return;
    if (button.dataset.action === "start") startedAt = performance.now();
    if (button.dataset.action === "stop" && performance.now() - startedAt < DOUBLE_TAP) return;
    const inputs = [...body.querySelectorAll("input")].map((input) => [input.name, input.value]);
    model.send({ action: button.dataset.action, fields: Object.fromEntries(inputs) });
  }

  body.addEventListener("click", ({ target }) => {
    press(target.closest("[data-action]"));
    target.closest(".bxl-figure")?.toggleAttribute("data-enlarged");
  });
  body.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    press(body.querySelector("button.main"));
  });
  model.on("change:_html", draw);
  model.on("change:_announcement", () => (voice.textContent = model.get("_announcement")));
  draw();
}

export default { render };
