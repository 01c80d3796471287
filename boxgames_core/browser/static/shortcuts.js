// Keys on a board or a card are not JupyterLab's shortcuts, except the one that saves.

export function suppressShortcuts(el) {
  const suppress = (isSo) => el.toggleAttribute("data-lm-suppress-shortcuts", isSo);
  const saves = (event) => (event.ctrlKey || event.metaKey) && event.key?.toLowerCase() === "s";
  suppress(true);
  el.addEventListener("keydown", (event) => suppress(!saves(event)), { capture: true });
}
