// A board in a class. The server holds its game, so this browser stores nothing of it.

import { mount } from "./board.js";
import { changed } from "./changes.js";

const NO_STORAGE = { contents: () => ({}), changes: () => null, read: () => null, save: () => "saved" };

// `send` takes an event to the server, and `receive` gets each change of the board's page.
export function mountClassBoard(el, data, send) {
  const frame = el.appendChild(Object.assign(document.createElement("div"), { className: "class-board" }));
  frame.toggleAttribute("data-bare", data.bare);
  let board = null;
  let page = null;

  // Safari 15 has no container queries, so the style sheet is told the size of the place.
  function measure() {
    const { clientWidth: width, clientHeight: height } = frame;
    frame.style.setProperty("--place-height", `${height}px`);
    frame.style.setProperty("--place-width", `${width}px`);
    frame.dataset.shape = width >= 540 && width >= height ? "wide" : "upright";
    frame.toggleAttribute("data-low", height < (frame.dataset.shape === "wide" ? 440 : 700));
  }

  function open() {
    frame.replaceChildren();
    board = mount(frame, { app: false, send, words: data.words, storage: NO_STORAGE });
  }

  function close(words) {
    board?.remove();
    board = null;
    frame.replaceChildren(Object.assign(document.createElement("p"), { className: "class-board-closed", textContent: words }));
  }

  function receive(change) {
    if (!page && !Array.isArray(change)) return; // for the board that was here before
    const before = page;
    page = changed(page, change);
    if (page.closed) return close(page.closed);
    if (!board) return open();
    const isAnotherCopy = before?.copy && before.copy !== page.copy;
    board.show(isAnotherCopy ? { ...page, greeted: false } : page);
  }

  const observer = new ResizeObserver(measure);
  observer.observe(frame);
  measure();
  open();

  return {
    show() {},
    receive,
    unanswered: () => board?.unanswered() ?? [],
    reconnected: () => send({ do: "look" }),
    remove() {
      observer.disconnect();
      board?.remove();
      frame.remove();
      send({ do: "leave" });
    },
  };
}
