// The one websocket of a page in a class. It puts the server's changes together into pages, and
// sends each message again until a page has answered it.

import { changed } from "./changes.js";
import { keepConnected } from "./socket.js";

const CLASS_BEAT = 5000; // ms

export const classSetup = JSON.parse(document.querySelector("#setup").textContent);

// The server has ended this page, as the class or the pupil's seat is gone.
function showEnd({ gone, link, label }) {
  const made = (name, properties) => Object.assign(document.createElement(name), properties);
  const main = made("main");
  main.append(made("h1", { textContent: gone }), made("a", { className: "button go", href: link, textContent: label }));
  main.setAttribute("role", "alert");
  document.body.className = "notice class-ended";
  document.body.replaceChildren(main);
}

// `screen` is the last part of the socket's address, and `show` gets each whole page. `boards`
// takes what concerns the page's boards: receive(id, change), unanswered() and reconnected().
export function openLine(screen, { show, boards, ended }) {
  const { base, code, line: words } = classSetup;
  const stop = new AbortController();
  const notice = Object.assign(document.createElement("p"), { className: "class-notice" });
  notice.setAttribute("role", "status");
  document.body.append(notice);
  let page = null;
  let number = 0;
  let waiting = [];

  function receive(message) {
    if (message.gone) {
      stop.abort();
      ended?.();
      if (message.reload) location.reload();
      else showEnd(message);
    } else if ("board" in message) boards?.receive(message.board, message.change);
    else if (message.page) {
      page = changed(page, message.page);
      waiting = waiting.filter((each) => each.message.number > (page.answered ?? 0));
      show(page);
    }
  }

  function notify(key) {
    const text = words[key] ?? "";
    if (notice.textContent !== text) notice.textContent = text;
  }

  const post = keepConnected({
    address: `${location.origin.replace("http", "ws")}${base}api/classes/${code}/${screen}`,
    probe: `${base}api/health`,
    beat: () => CLASS_BEAT,
    receive,
    unanswered: () => [...waiting.map((each) => each.message), ...(boards?.unanswered() ?? [])],
    notify,
    replaced: () => page && boards?.reconnected(),
    signal: stop.signal,
  });

  // The page repeats the last `number` as `answered`. A message replaces one that still waits
  // under the same `key`.
  function send(plain, key) {
    const message = { ...plain, number: ++number };
    waiting = [...waiting.filter((each) => !key || each.key !== key), { message, key }];
    post(message);
  }

  return { send, post, waiting: (key) => waiting.findLast((each) => each.key === key)?.message };
}
