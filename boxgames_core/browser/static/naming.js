// ipywidgets leaves sliders and rows of buttons without names, and reads out an index for a value.

// In JupyterLab, a control that no figure of ours follows keeps Lab's look.
const BARE_CONTROLS = `body[data-voila] .jupyter-widgets:not(.bxl-control):is(.widget-slider, .widget-checkbox, .widget-dropdown,
  .widget-toggle-buttons, .widget-toggle-button, .widget-radio, .widget-text, .widget-textarea, .widget-button, .widget-play)`;

function setName(element, name, value) {
  if (element && element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function nameEachControl() {
  for (const bare of document.querySelectorAll(BARE_CONTROLS)) bare.classList.add("bxl-control");
  const all = (kind) => document.querySelectorAll(`.bxl-control${kind}`);
  const labelOf = (control) => control.querySelector(".widget-label")?.textContent.trim() ?? "";

  for (const slider of all(".widget-slider")) {
    const readout = slider.querySelector(".widget-readout");
    const digits = readout?.textContent ?? "";
    const shown = slider.dataset.decimal ? digits.replaceAll(".", slider.dataset.decimal) : digits;
    if (shown !== digits) readout.textContent = shown;
    readout?.removeAttribute("contenteditable"); // A tap on it would bring up the keyboard.
    for (const handle of slider.querySelectorAll("[role=slider]")) {
      setName(handle, "aria-label", labelOf(slider));
      if (shown) setName(handle, "aria-valuetext", shown);
    }
  }
  for (const group of all(":is(.widget-toggle-buttons, .widget-radio)")) {
    setName(group, "role", "group");
    setName(group, "aria-label", labelOf(group));
  }
  for (const button of [...all(".widget-toggle-buttons button"), ...all(".widget-toggle-button")]) {
    setName(button, "aria-pressed", String(button.classList.contains("mod-active")));
  }
  for (const field of all(" > :is(input, select, textarea)")) {
    if (labelOf(field.parentElement)) setName(field, "aria-label", labelOf(field.parentElement));
  }
}

// From now on, for the whole page. Calling it again does no harm.
export function nameControls() {
  const shared = (window[Symbol.for("boxgames.naming")] ??= {});
  shared.observer ??= new MutationObserver((changes) => {
    const matters = ({ type, target }) => (type === "attributes" ? target.closest(".bxl-control") : !target.closest(".bx, .bxl, .cm-editor"));
    if (changes.some(matters)) nameEachControl();
  });
  const attributeFilter = ["class", "aria-valuetext", "data-decimal"];
  shared.observer.observe(document.body, { childList: true, subtree: true, attributeFilter });
  nameEachControl();
}
