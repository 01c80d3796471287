// Reads a page aloud with a voice of the device itself, and tells screen readers what is new.

// Events in which iOS lets a page begin to speak. Once it has, it may speak at any time.
const GESTURES = ["touchend", "click", "keydown"];
const SPEAKER = '[data-speak], .bx-bar [data-do="easy"]';
const ON_OFFER = ":not(.bx-bar) > .bx-button:not([aria-disabled])";
const OF_THE_BOARD = '[data-do^="!"]';
const NAMING = 1500; // ms in which a button's name is not cut short

const nameOf = (line) => line.getAttribute?.("aria-label") ?? line.textContent ?? line;

export function makeVoice(root, notify, signal) {
  const speech = window.speechSynthesis;
  const region = Object.assign(document.createElement("div"), { className: "bx-unseen" });
  region.setAttribute("role", "status");
  root.append(region);
  let page = null;
  let heard = null;
  let unlocked = false;
  let due = null; // lines that no voice has begun to say
  let named = null;
  let naming = -Infinity; // when a button last began to say its name

  const voice = () =>
    speech?.getVoices().find((v) => v.localService && v.lang.toLowerCase().startsWith(page?.language));
  const showButtons = () => root.toggleAttribute("data-voice", Boolean(voice()));

  // A button among the lines lights up while its name is said.
  function speak(lines, { after = false } = {}) {
    const chosen = voice();
    due = lines;
    if (!chosen) return;
    if (!after) speech.cancel();
    for (const line of lines) {
      const light = (on) => line.toggleAttribute?.("data-speaking", on);
      const onstart = () => ([unlocked, due] = [true, null]) && light(true);
      const utterance = new SpeechSynthesisUtterance(nameOf(line));
      const onend = () => light(false);
      speech.speak(Object.assign(utterance, { voice: chosen, lang: chosen.lang, rate: 0.95, onstart, onend, onerror: onend }));
    }
  }

  // Which moves are on offer may give a secret away.
  const isPrivate = (button) => page.aloud && button.matches(OF_THE_BOARD);

  function readPage() {
    if (!voice()) return notify("no_voice");
    const within = root.querySelector("dialog") ?? root;
    const buttons = [...within.querySelectorAll(ON_OFFER)].filter((button) => button.offsetParent && !isPrivate(button));
    const names = buttons.map(nameOf);
    speak([...(page.aloud ?? page.spoken).filter((line) => !names.includes(line)), ...buttons]);
  }

  // A finger that rests on a button, or slides off it again, hears its name and presses nothing.
  function nameButton({ type, target, timeStamp }) {
    const button = page?.easy && target.closest?.(".bx-button, .bx-step");
    if (!button || button.matches(SPEAKER) || (button === named && timeStamp - naming < NAMING)) return;
    if (isPrivate(button) && type !== "click") return;
    [named, naming] = [button, timeStamp];
    speak([button]);
  }

  // Python's answer to a tap comes too late to count as part of it. So a gesture says what was
  // refused, or else says nothing, as the tap may be the one that switches reading aloud on.
  function unlock({ isTrusted }) {
    if (unlocked || !isTrusted || !voice()) return;
    if (due && page.easy) speak(due);
    else if (!speech.speaking && (page.easy || root.querySelector("dialog"))) speak([""]);
  }

  function voicesChanged() {
    showButtons();
    if (due && page.easy) speak(due);
  }

  speech?.addEventListener?.("voiceschanged", voicesChanged, { signal });
  for (const type of GESTURES) document.addEventListener(type, unlock, { signal, capture: true });
  root.addEventListener("click", ({ target }) => target.closest(SPEAKER) && readPage(), { signal });
  for (const type of ["pointerdown", "click"]) root.addEventListener(type, nameButton, { signal });

  // `answering` says that the page is the answer to a touch, so that a refusal is said again.
  return function announce(next, answering) {
    // The same sentence may tell of a new move.
    const again = next.moves === page?.moves ? [] : next.latest;
    const told = page?.aloud ?? page?.spoken;
    page = next;
    showButtons();
    const refusal = answering && root.querySelector("[data-tone=wrong] p")?.textContent;
    const news = page.spoken.filter((line) => !heard?.includes(line) || line === refusal || again.includes(line));
    const quiet = heard === null && !page.app;
    heard = page.spoken;
    if (quiet || !news.length) return;
    const lines = refusal ? news : [...new Set([...news, ...page.spoken.slice(-1)])];
    region.lang = page.language;
    region.replaceChildren(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
    // Where the others must not hear everything, the loudspeaker has lines of its own.
    const aloud = page.aloud?.filter((line) => refusal || !told?.includes(line) || again.includes(line)) ?? lines;
    if (page.easy && aloud.length) speak(aloud, { after: performance.now() - naming < NAMING });
  };
}
