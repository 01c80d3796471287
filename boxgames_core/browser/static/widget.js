// The board as an ipywidget: its events and pages travel over the kernel's comm.

import { mountKept } from "./kept.js";
import { makeWatchdog } from "./watchdog.js";

function render({ model, el }) {
  const { app, kept } = model.get("page");
  const stop = new AbortController();

  function send(event) {
    watchdog.asked();
    model.send(event);
  }

  function ping() {
    try {
      for (const event of [...board.unanswered(), { do: "ping" }]) model.send(event);
    } catch {
      // The kernel is gone, which the watchdog learns from its silence.
    }
  }

  function heard() {
    watchdog.answered();
    if (board.unanswered().length) watchdog.asked();
  }

  function show() {
    board.show(model.get("page"));
    heard();
  }

  const board = mountKept(el, { app, send }, kept);
  const watchdog = makeWatchdog({ ping, notify: board.notify, isApp: app }, stop.signal);
  model.on("change:page", show);
  model.on("msg:custom", heard);
  show();

  return () => {
    stop.abort();
    board.remove();
    model.off("change:page", show);
    model.off("msg:custom", heard);
  };
}

export default { render };
