// What a tablet and the projector share: showing a page, mounting its blocks, and its buttons.

import { mountClassBoard } from "./class_board.js";
import { mountFigure } from "./class_figure.js";
import { openLine } from "./class_line.js";
import { foldOnClick, mountPicture, watchClocks } from "./class_tournament.js";
import { morph } from "./morph.js";

const STEP_KEYS = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };

// A field has all keys. A board or a slider leaves the two that a clicker sends.
export function isKeyFree(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || document.querySelector("dialog:not(.class-invite)[open]")) return false;
  if (event.target.closest("textarea, select, input:not([type=range], [type=checkbox], [type=radio])")) return false;
  return event.key.startsWith("Page") || !event.target.closest(event.key === " " ? ".bx, input, button, a, summary" : ".bx, input");
}

// `moving` names the message that goes to a step. `drawn` hears of each page before its blocks do.
export function openStage(screen, { moving, keys, mountCard: mountOwnCard, drawn, ended }) {
  const root = document.querySelector("#screen");
  const mounted = new Map();
  const setClocks = watchClocks(root);
  let page = null;
  let ahead = 0; // steps asked for that the page does not have yet

  const boards = () => [...mounted].filter(([, block]) => block.kind === "board");
  const line = openLine(screen, {
    show,
    ended,
    boards: {
      receive: (id, change) => mounted.get(id)?.view.receive?.(change),
      unanswered: () => boards().flatMap(([board, { view }]) => view.unanswered().map((event) => ({ board, event }))),
      reconnected: () => boards().forEach(([, { view }]) => view.reconnected()),
    },
  });

  const mounts = {
    card: mountOwnCard,
    picture: mountPicture,
    board: (el, data, board) => mountClassBoard(el, data, (event) => line.post({ board, event })),
    live: (el, data, block) => mountFigure(el, data, (message, key) => line.send({ ...message, block }, key && `live ${block} ${key}`)),
  };

  function show(next) {
    const before = page;
    page = next;
    if (page.html !== before?.html) {
      const fresh = Object.assign(document.createElement("div"), { innerHTML: page.html });
      morph(root, fresh, (old) => old.matches("[data-slot]"));
      setClocks();
    }
    if (page.step !== before?.step) scrollTo(0, 0);
    for (const list of root.querySelectorAll("[data-commands]")) {
      if (!line.waiting("list") && list.value !== list.dataset.commands) list.value = list.dataset.commands;
    }
    drawn(page, before);
    fillSlots();
    if (ahead) move(0);
  }

  function fillSlots() {
    for (const [id, block] of mounted) {
      if (page.blocks[id]?.kind === block.kind) continue;
      block.view.remove();
      block.el.remove();
      mounted.delete(id);
    }
    for (const slot of root.querySelectorAll("[data-slot]")) {
      const id = slot.dataset.slot;
      const { kind, data } = page.blocks[id];
      const block = mounted.get(id);
      if (block) {
        if (block.el.parentNode !== slot) slot.append(block.el);
        if (block.data !== data) block.view.show((block.data = data));
      } else {
        const el = slot.appendChild(document.createElement("div"));
        mounted.set(id, { el, kind, data, view: mounts[kind](el, data, id) });
      }
    }
  }

  // Counts from the step that was last asked for, so that quick presses all count.
  function move(by) {
    if (by > 0 && page?.onward && page.step === page.last) return line.send(page.onward);
    ahead += by;
    if (!page) return;
    const from = line.waiting("step")?.to ?? page.step;
    const to = Math.max(page.first, Math.min(from + ahead, page.last));
    ahead = page.preparing ? Math.max(from + ahead - to, 0) : 0;
    if (to !== from) line.send({ do: moving, to }, "step");
  }

  function press(button, click) {
    const { command, open, close } = button.dataset;
    if (click.detail) button.blur(); // or the space bar would press it again
    if (button.dataset.move) move(Number(button.dataset.move));
    if (command) line.send(JSON.parse(command));
    if (open || close) button.closest("dialog")?.close();
    if (open) root.querySelector(`dialog.class-${open}`).showModal();
  }

  root.addEventListener("click", (click) => {
    if (click.target.closest("[data-slot]")) return;
    if (click.target.matches("dialog")) click.target.close();
    const button = click.target.closest("button, a");
    if (button) press(button, click);
  });
  foldOnClick(root);
  root.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.dataset.command) return;
    event.preventDefault();
    const pressed = submitter?.name ? { [submitter.name]: submitter.value } : {};
    line.send({ ...JSON.parse(form.dataset.command), ...Object.fromEntries(new FormData(form)), ...pressed });
  });
  root.addEventListener("change", ({ target }) => {
    if (!target.dataset.commands) return;
    line.send(JSON.parse(target.value), "list");
    target.blur();
  });
  addEventListener("keydown", (event) => {
    const by = STEP_KEYS[event.key];
    if (!by || !keys.test(event.key) || !isKeyFree(event)) return;
    event.preventDefault();
    move(by);
  });

  return line;
}
