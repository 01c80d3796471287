// A tournament's small boards, and its clocks, which run on between two pages.

import { morph } from "./morph.js";

const HURRY = 10; // seconds

export function mountPicture(el, data) {
  const show = ({ html }) => morph(el, Object.assign(document.createElement("div"), { innerHTML: html }));
  el.className = "cup-picture";
  show(data);
  return { show, remove() {} };
}

// On the projector, what is unfolded lies over the boards. A click elsewhere puts it away.
export function foldOnClick(root) {
  root.addEventListener("click", ({ target }) => {
    for (const each of root.querySelectorAll(".cup-folded[open]")) each.open = each.contains(target);
  });
}

// Call what this gives whenever the page's HTML is new.
export function watchClocks(root) {
  let [drawnAt, timer] = [0, null];

  function tick() {
    const clocks = root.querySelectorAll(".cup-clock");
    for (const clock of clocks) {
      const left = Math.max(0, clock.dataset.seconds - Math.floor((Date.now() - drawnAt) / 1000));
      clock.textContent = left;
      clock.toggleAttribute("data-hurry", left <= HURRY);
    }
    clearTimeout(timer);
    if (clocks.length) timer = setTimeout(tick, 1000);
  }

  return () => {
    drawnAt = Date.now();
    tick();
  };
}
