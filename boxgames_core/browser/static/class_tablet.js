// A pupil's page in a class.

import { classCards } from "./class_cards.js";
import { classSetup } from "./class_line.js";
import { openStage } from "./class_stage.js";

const LEAST_HIDDEN = 16; // px below the fold that are more than a margin

// An arrow for as long as the step goes on below the fold, or a board's words below their place.
function pointBelow(root) {
  const arrow = document.body.appendChild(Object.assign(document.createElement("div"), { className: "class-more", hidden: true }));
  let frame = null;

  function unfinished() {
    const main = root.querySelector(".class-desktop:not([data-covered]) > main");
    if (!main) return null;
    const board = [...main.querySelectorAll(".class-board > .bx")].find((each) => each.scrollHeight - each.scrollTop - each.clientHeight > LEAST_HIDDEN);
    const fold = Math.min(innerHeight, main.nextElementSibling?.getBoundingClientRect().top || Infinity);
    const goesOn = [...main.children].some((block) => block.getBoundingClientRect().bottom > fold + LEAST_HIDDEN);
    return goesOn ? document.scrollingElement : board;
  }

  function look() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => (arrow.hidden = !unfinished()));
  }

  arrow.addEventListener("click", () => {
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
    unfinished()?.scrollBy({ top: 0.6 * innerHeight, behavior });
  });
  addEventListener("scroll", look, { capture: true, passive: true });
  addEventListener("resize", look);
  new ResizeObserver(look).observe(root);
  new MutationObserver(look).observe(root, { childList: true, characterData: true, subtree: true });
}

function openTablet() {
  const narrow = matchMedia("(max-width: 600px)");
  const cards = classCards(classSetup.code, classSetup.cards, () => line);
  let isToldNarrow = false;

  function tellSize() {
    const told = line.waiting("size")?.narrow ?? isToldNarrow;
    if (told !== narrow.matches) line.send({ do: "size", narrow: narrow.matches }, "size");
  }

  function drawn(page) {
    cards.hear(page);
    isToldNarrow = page.narrow;
    tellSize();
    if (!page.paused) return;
    document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
    document.activeElement?.blur();
  }

  const line = openStage("tablet", { moving: "go", keys: /^Arrow/, mountCard: cards.mount, drawn, ended: cards.end });
  narrow.addEventListener("change", tellSize);
  pointBelow(document.querySelector("#screen"));
}

openTablet();
