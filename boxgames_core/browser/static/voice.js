// Reads a page aloud with a voice of the device itself, and tells screen readers what is new.

// Events in which iOS lets a page begin to speak. Once it has, it may speak at any time.
const GESTURES = ["touchend", "click", "keydown"];

export function makeVoice(root, signal) {
  const speech = window.speechSynthesis;
  const region = Object.assign(document.createElement("div"), { className: "bx-unseen" });
  region.setAttribute("role", "status");
  root.append(region);
  let page = null;
  let heard = null;
  let unlocked = false;
  let due = null; // lines that no voice has begun to say

  const voice = () =>
    speech?.getVoices().find((v) => v.localService && v.lang.toLowerCase().startsWith(page?.language));
  const showButtons = () => root.toggleAttribute("data-voice", Boolean(voice()));

  function speak(lines) {
    const chosen = voice();
    due = lines;
    if (!chosen) return;
    const onstart = () => ([unlocked, due] = [true, null]);
    speech.cancel();
    for (const line of lines) {
      const utterance = new SpeechSynthesisUtterance(line);
      speech.speak(Object.assign(utterance, { voice: chosen, lang: chosen.lang, rate: 0.95, onstart }));
    }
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
  root.addEventListener("click", ({ target }) => target.closest("[data-speak]") && speak(page.spoken), {
    signal,
  });

  // `answering` says that the page is the answer to a touch, so that a refusal is said again.
  return function announce(next, answering) {
    // The same sentence may tell of a new move.
    const again = next.moves === page?.moves ? [] : next.latest;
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
    if (page.easy) speak(lines);
  };
}
