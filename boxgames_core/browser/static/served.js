// A board's own page on the server: its events and pages travel over one websocket.

import { mount } from "./board.js";
import { changed } from "./changes.js";
import { offerSending } from "./class_sending.js";
import { deviceSecret } from "./device.js";
import { randomName } from "./outbox.js";
import { keepConnected } from "./socket.js";

function serve({ base, beat, words }) {
  let page = null;
  const device = deviceSecret();
  const signed = (event) => (event.do === "hello" ? { ...event, device } : event);
  const board = mount(document.querySelector("#board"), { app: true, words, send: (event) => send(signed(event)) });
  offerSending(document.querySelector("#board"), base);
  const send = keepConnected({
    address: `${location.origin.replace("http", "ws")}${base}api/boards/${randomName(16)}`,
    probe: `${base}api/health`,
    beat: () => (document.querySelector("[data-state=waiting]") ? Math.min(beat, 1000) : beat),
    receive: (change) => board.show((page = changed(page, change))),
    unanswered: () => board.unanswered().map(signed),
    notify: board.notify,
  });
}

serve(JSON.parse(document.querySelector("#setup").textContent));
