// What the plain pages do in the browser: language, course progress, reading aloud and printing.
// Every page works without it, and with storage blocked.
(() => {
  const LANGUAGE = "boxgames.language";
  const DONE = "boxgames.done.";
  const PROGRESS = /^boxgames\.(done|first|taught)\./;
  const language = document.documentElement.lang;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const primary = (tag) => String(tag).toLowerCase().split(/[-_]/)[0];

  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  function leadToLanguage(offered) {
    const wishes = [stored((storage) => storage.getItem(LANGUAGE)), ...navigator.languages];
    const chosen = wishes.map(primary).find((wish) => offered.includes(wish)) ?? language;
    const base = new URL("..", document.currentScript.src);
    if (chosen !== language) location.replace(`${base}${chosen}/${location.search}${location.hash}`);
  }

  function showProgress() {
    for (const line of all(".progress")) {
      const notches = all("[data-level]", line);
      const done = notches.filter((notch) => stored((s) => s.getItem(DONE + notch.dataset.level)));
      for (const notch of notches) notch.classList.toggle("done", done.includes(notch));
      const state = !done.length ? "none" : done.length < notches.length ? "some" : "all";
      line.dataset.state = state;
      line.querySelector(".count").textContent = line.dataset[state].replace("#", done.length);
    }
  }

  function resetProgress() {
    stored((storage) => {
      for (const key of Object.keys(storage)) if (PROGRESS.test(key)) storage.removeItem(key);
    });
    showProgress();
  }

  // A voice that is not local would send the text to another host.
  function voice() {
    const voices = window.speechSynthesis?.getVoices() ?? [];
    const fitting = voices.filter((one) => one.localService && primary(one.lang) === language);
    return fitting.find((one) => one.default) ?? fitting[0];
  }

  function offerSpeech() {
    for (const button of all(".speak")) button.hidden = !voice();
  }

  let reading = null;

  function readAloud(button) {
    const again = reading === button && speechSynthesis.speaking;
    speechSynthesis.cancel();
    reading = button;
    if (again) return;
    for (const part of all("[data-say]", button.closest("section"))) {
      const utterance = new SpeechSynthesisUtterance(part.textContent);
      Object.assign(utterance, { lang: language, voice: voice(), rate: 0.95 });
      speechSynthesis.speak(utterance);
    }
  }

  // Chromium sends a download past the service worker, so offline it must be fetched first.
  async function download(link, event) {
    if (!navigator.serviceWorker?.controller || !link.href.startsWith("http")) return;
    event.preventDefault();
    const href = URL.createObjectURL(await (await fetch(link.href)).blob());
    Object.assign(document.createElement("a"), { href, download: link.download }).click();
  }

  const clicks = {
    "a[download]": download,
    "a[hreflang]": (link) => {
      stored((storage) => storage.setItem(LANGUAGE, link.hreflang));
      if (location.hash) link.hash = location.hash;
    },
    "[data-open]": (button) => document.getElementById(button.dataset.open).showModal(),
    "[data-reset]": resetProgress,
    "[data-print]": () => print(),
    ".speak": readAloud,
  };

  const offered = document.currentScript.dataset.languages;
  if (offered) leadToLanguage(offered.split(" "));

  addEventListener("click", (event) => {
    for (const [selector, act] of Object.entries(clicks)) {
      const target = event.target.closest?.(selector);
      if (target) act(target, event);
    }
  });
  for (const event of ["DOMContentLoaded", "pageshow", "storage"]) {
    addEventListener(event, showProgress);
  }
  addEventListener("DOMContentLoaded", offerSpeech);
  addEventListener("pagehide", () => reading && speechSynthesis.cancel());
  // Safari before 16 does not tell when its voices have loaded.
  for (const seconds of [1, 3]) setTimeout(offerSpeech, seconds * 1000);
  window.speechSynthesis?.addEventListener?.("voiceschanged", offerSpeech);
})();
