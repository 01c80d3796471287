// A pupil's page in a class.

import { classCards } from "./class_cards.js";
import { classSetup } from "./class_line.js";
import { openStage } from "./class_stage.js";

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
}

openTablet();
