// A board in a notebook. In a lesson, its game is kept with the reader's other work.

import { mount } from "./board.js";
import { keptWork } from "./work.js";

// Two views of one board have the same game, and need not hear of each other's writing.
function workOfBoard({ lesson, id }) {
  const known = (window[Symbol.for("boxgames.boards")] ??= new Map());
  const name = JSON.stringify([lesson ?? keptWork(lesson).name, id]);
  return known.get(name) ?? known.set(name, keptWork(lesson)).get(name);
}

// Like `mount`. The `place` is a lesson's name and the board's ID, if it has them.
export function mountKept(el, options, place) {
  if (!place) return mount(el, options);
  const [work, key, stop] = [workOfBoard(place), `board.${place.id}`, new AbortController()];
  const asText = (value) => (value === null ? "" : JSON.stringify(value));
  const board = mount(el, { ...options, kept: () => asText(work.read(key)) });
  let last = null;

  function show(page) {
    board.show(page);
    const isOvertaken = board.unanswered().some((event) => event.do === "kept");
    const text = page.kept?.text;
    if (text && text !== last?.kept.text && !isOvertaken) work.write(key, JSON.parse(text));
    last = page;
  }

  work.watch(key, (value) => last?.greeted && board.send({ do: "kept", kept: asText(value) }), stop.signal);
  return {
    ...board,
    show,
    remove() {
      stop.abort();
      board.remove();
    },
  };
}
