// Shows a card, keeps each tap as an event, and sends all its events until a page answers them.
// So a repeat, a dropout or a new kernel costs nothing.

import { keptEvents, markOfState } from "./card_events.js";
import { morph } from "./morph.js";
import { suppressShortcuts } from "./shortcuts.js";
import { mountBar } from "./work_bar.js";
import { cardsOnPage } from "./work_report.js";
import { keptWork } from "./work.js";

const TYPING_PAUSE = 400; // ms
const RESEND_AFTER = [2000, 3000, 5000, 10_000];
const SECOND_TAP = { within: 500, afterChange: 250, reach: 26 }; // ms, ms, px

// The second half of a double tap must not land on whatever the first half has moved there.
// Whoever has scrolled the card since then means what they tap.
function guardSecondTap(el, signal) {
  let first = null;
  const top = () => el.getBoundingClientRect().top;
  function swallow(click) {
    if (!first || !click.detail || click.timeStamp > first.until) return;
    const isNear = Math.hypot(click.clientX - first.x, click.clientY - first.y, top() - first.top) < SECOND_TAP.reach;
    if (!isNear || click.target.closest?.("[data-event]")?.dataset.event === first.event) return;
    click.stopImmediatePropagation();
    click.preventDefault();
  }
  addEventListener("click", swallow, { signal, capture: true });
  return {
    tapped({ clientX: x, clientY: y, timeStamp }, event) {
      first = { x, y, top: top(), event, until: timeStamp + SECOND_TAP.within };
    },
    // `change` may scroll the card.
    answered(change) {
      const before = top();
      change();
      if (!first || first.isAnswered) return;
      first.top += top() - before;
      first.until = Math.max(first.until, performance.now() + SECOND_TAP.afterChange);
      first.isAnswered = true;
    },
  };
}

// `described` is what Python's `Card.described` gives. Answer `send(message)` with `show(page)`.
// In a class, `work` is the server's: a tap shows as taken only once a page has answered it, and
// `work.refusal()` may have a reason why it was not.
export function mountCard(el, described, send, work = keptWork(described.lesson)) {
  el.classList.add("bx-card");
  suppressShortcuts(el);
  if (described.card.kind === "bar") return mountBar(el, described);

  const { card, words } = described;
  const stop = new AbortController();
  const signal = stop.signal;
  const body = Object.assign(document.createElement("div"), { innerHTML: described.page.html });
  const voice = Object.assign(document.createElement("div"), { className: "bxl-voice" });
  voice.setAttribute("role", "status");
  el.replaceChildren(body, voice);

  const root = body.firstElementChild;
  const key = `card.${card.guess ?? card.id}`;
  const kept = keptEvents(work, key, Number(root.dataset.most));
  const guard = guardSecondTap(el, signal);
  const fields = () => [...root.querySelectorAll("input, textarea")];

  let page = described.page;
  let state = kept.read();
  let mark = markOfState(state);
  let told = ""; // the mark that the host is known to have
  let sent = null; // the mark that is on its way
  let timer = null;
  let repeats = 0;
  let isFull = false;
  let isCatchingUp = Boolean(mark);
  let tapped = null; // the button that waits for its answer

  function ask() {
    clearTimeout(timer);
    sent = mark;
    timer = setTimeout(askAgain, RESEND_AFTER[Math.min(repeats, RESEND_AFTER.length - 1)]);
    try {
      send({ do: "replay", seed: state.seed, events: state.events, mark });
    } catch {
      // The line is closed. It may be open for the next attempt.
    }
  }

  function askAgain() {
    repeats += 1;
    showStatus();
    ask();
  }

  // One message is on its way at a time, and the next has all that happened meanwhile.
  function changed() {
    state = kept.read();
    mark = markOfState(state);
    if (!mark) [page, isFull, isCatchingUp] = [described.page, false, false];
    draw();
    if (sent !== null || told === mark) return;
    clearTimeout(timer);
    if (state.events.at(-1)?.do === "type") timer = setTimeout(ask, TYPING_PAUSE);
    else ask();
  }

  function show(next) {
    const isAwaited = next.mark === sent || next.mark === mark;
    if (!isAwaited && told === mark && mark) return; // for another browser on the same kernel
    told = next.mark;
    if (isAwaited) {
      clearTimeout(timer);
      [sent, repeats] = [null, 0];
      if (mark) page = next;
    }
    if (told === mark) isCatchingUp = false;
    if (told !== mark || !tapped) return changed();
    guard.answered(() => {
      changed();
      answerTap();
    });
  }

  function answerTap() {
    voice.textContent = [...root.querySelectorAll(".bxl-reply")].filter((part) => part.offsetParent).map((part) => part.textContent).join(" ");
    if (!tapped.offsetParent && [document.body, tapped].includes(document.activeElement)) {
      const question = root.querySelector(".bxl-question");
      question?.setAttribute("tabindex", "-1");
      question?.focus({ preventScroll: true });
      question?.scrollIntoView({ block: "nearest" });
    }
    tapped = null;
  }

  function draw() {
    const fresh = Object.assign(document.createElement("div"), { innerHTML: page.html });
    if (page.mark !== mark) anticipate(fresh.firstElementChild);
    if (isCatchingUp) fresh.firstElementChild.setAttribute("aria-busy", "true");
    morph(body, fresh, (old) => old.matches(".bxl-status"));
    const typed = state.events.findLast((event) => event.fields)?.fields ?? {};
    for (const field of fields()) {
      const text = typed[field.name] ?? field.defaultValue;
      if (field.value !== text) field.value = text;
      if (field.matches("textarea")) fitNote(field);
    }
    showStatus();
  }

  // Shows the last tap as taken, and lets a guess open the page, before any answer has come.
  function anticipate(shown) {
    const choices = [...shown.querySelectorAll("[data-choice]")];
    const last = state.events.findLast((event) => event.do === "choose" || event.do === "count");
    const chosen = choices.find((button) => JSON.stringify(JSON.parse(button.dataset.event)) === JSON.stringify(last));
    if (chosen) for (const button of choices) button.setAttribute("aria-pressed", button === chosen && !work.isRemote);
    if (work.isRemote) chosen?.setAttribute("data-pending", "");
    else if (chosen || state.events.some((event) => event.do === "skip")) shown.classList.replace("bxl-waiting", "bxl-guessed");
    if (card.kind !== "exercise") return;
    const isRetyped = state.events.at(-1)?.do === "type";
    if (!isRetyped || shown.matches(".bxl-solved")) shown.querySelector(".bxl-reply")?.classList.add("bxl-outdated");
  }

  function fitNote(field) {
    const lines = field.value.split("\n").map((line) => Math.ceil((line.length + 1) / Math.max(field.clientWidth / 9, 30)));
    field.rows = Math.min(Math.max(lines.reduce((a, b) => a + b), 3), 16);
  }

  function trouble() {
    if (isFull) return words.full;
    if (work.refusal?.()) return work.refusal();
    if (mark && !card.guess && !work.isKept(key)) return words.unkept;
    return fields().some((field) => field.maxLength > 0 && field.value.length >= field.maxLength) && words.long;
  }

  function progress() {
    const isTyping = state.events.at(-1)?.do === "type";
    if (!work.isRemote) return repeats && !isTyping && !root.matches(".bxl-guessed") ? words.waiting : words.kept;
    if (page.mark === mark) return words.kept;
    return repeats ? words.waiting : !isTyping && words.sending;
  }

  function showStatus() {
    const line = root.querySelector(".bxl-status");
    const text = trouble() || (mark && progress()) || "";
    line.classList.toggle("bxl-wrong", Boolean(trouble()));
    if ((line.firstChild?.textContent ?? "") === text) return;
    line.textContent = text;
    if (!isFull || work.isRemote) return;
    const empty = Object.assign(document.createElement("button"), { type: "button", textContent: words.empty });
    empty.addEventListener("click", () => {
      work.write(key, null);
      changed();
    });
    line.append(empty);
  }

  function add(event) {
    isFull = !kept.add(event);
    if (repeats) sent = null; // that message may well be lost
    changed();
  }

  const withFields = (event) => ({ ...event, fields: Object.fromEntries(fields().map(({ name, value }) => [name, value])) });

  function press(button, click) {
    if (!button || button.getAttribute("aria-disabled")) return;
    const { taps } = root.dataset;
    const plain = JSON.parse(button.dataset.event);
    const event = button.matches(".main") && fields().length ? withFields(plain) : plain;
    const isRepeat = JSON.stringify(event) === JSON.stringify(state.events.at(-1));
    if ((isRepeat && taps !== "each") || (taps === "first" && page.mark !== mark)) return;
    if (click?.detail) guard.tapped(click, button.dataset.event);
    [tapped, voice.textContent] = [button, ""];
    add(event);
  }

  // The card as the printed work has it. What is not answered yet is printed as it was given.
  function report() {
    if (card.guess || (!mark && !root.offsetParent)) return null;
    const asked = [...root.querySelectorAll("[data-report]")].map((part) => part.outerHTML).join("");
    if (page.mark === mark || root.dataset.taps) return { asked, summary: page.summary };
    const given = [...fields().map(({ value }) => value), root.querySelector("[aria-pressed=true]")?.textContent];
    return { asked, text: given.filter(Boolean).join(", ") };
  }

  const listed = { el, lesson: work.name, id: card.id, report };
  cardsOnPage.add(listed);
  body.addEventListener("click", (click) => press(click.target.closest("[data-event]"), click));
  body.addEventListener("input", () => add(withFields({ do: "type" })));
  body.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    press(root.querySelector("button.main"));
  });
  work.watch(key, changed, signal);
  addEventListener("pageshow", changed, { signal });
  draw();
  if (mark) timer = setTimeout(ask); // later, so that `send` may use what this returns

  return {
    show,
    remove() {
      stop.abort();
      clearTimeout(timer);
      cardsOnPage.delete(listed);
    },
  };
}
