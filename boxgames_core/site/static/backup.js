// Saves all that Boxgames keeps in this browser as one file, and restores it.
// docs/records.md describes the file. Restoring only ever adds keys.
(() => {
  const PREFIX = "boxgames.";
  const FORMAT = "Boxgames backup";
  const VERSION = 1;
  const MAX_BYTES = 20_000_000;

  const section = document.getElementById("backup");
  const picker = section.querySelector("input");
  const status = section.querySelector("[role=status]");

  // Its message names the sentence that the reader gets.
  class Refusal extends Error {}

  function attempt(action, otherwise) {
    try {
      return action();
    } catch {
      return otherwise;
    }
  }

  const isGame = (key) => key.startsWith("game.");
  const isWork = (key) => key.startsWith("lesson.") && !/^lesson\.[^.]*\.afresh$/.test(key);
  const isTable = (value) => value?.constructor === Object;

  // Null where storage is blocked.
  function storedEntries(storage = () => localStorage) {
    const entry = (key) => [key.slice(PREFIX.length), storage().getItem(key)];
    return attempt(() => new Map(Object.keys(storage()).filter((key) => key.startsWith(PREFIX)).map(entry)), null);
  }

  // Where storage is full or blocked, the tab has the only copy of its games.
  function tabEntries() {
    const entries = attempt(() => Object.entries(JSON.parse(sessionStorage.getItem(`${PREFIX}tab`))), []);
    return new Map(entries.filter(([, value]) => typeof value === "string"));
  }

  // Whether a saved table is the same game as another, with all of its moves and perhaps more.
  function continues(later, earlier) {
    const [a, b] = [JSON.parse(later), JSON.parse(earlier)];
    return a.seed === b.seed && a.record.startsWith(b.record.replace(/End\n$/, ""));
  }

  // What `theirs` has and `ours` lacks. A game whose slot holds another takes a slot beside it.
  function additions(ours, theirs) {
    const added = new Map();
    const texts = new Set(ours.values());
    for (const [key, value] of theirs) {
      if (!ours.has(key)) added.set(key, value);
      else if (isGame(key) && !texts.has(value) && !attempt(() => continues(ours.get(key), value))) {
        let slot = key;
        while (ours.has(slot) || theirs.has(slot) || added.has(slot)) slot += "0";
        added.set(slot, value);
      }
    }
    return added;
  }

  // In ASCII, the file survives an editor's choice of encoding.
  function write(entries) {
    const text = JSON.stringify({ format: FORMAT, version: VERSION, entries: Object.fromEntries(entries) }, null, 1);
    return text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  }

  function decode(bytes) {
    const [first, second] = bytes;
    const wide = first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : null;
    const text = attempt(() => new TextDecoder(wide ?? "utf-8", { fatal: true }).decode(bytes));
    return text ?? new TextDecoder("windows-1252").decode(bytes);
  }

  async function read(file) {
    if (file.size > MAX_BYTES) throw new Refusal("large");
    const content = await file.arrayBuffer().catch(() => Promise.reject(new Refusal("unreadable")));
    const text = decode(new Uint8Array(content));
    const backup = attempt(() => JSON.parse(text));
    if (backup?.format !== FORMAT) throw new Refusal(text.includes(FORMAT) ? "damaged" : "foreign");
    if (backup.version > VERSION) throw new Refusal("newer");
    const entries = backup.version === VERSION && isTable(backup.entries) && Object.entries(backup.entries);
    if (!entries || entries.some(([, value]) => typeof value !== "string")) throw new Refusal("damaged");
    return new Map(entries);
  }

  function storeAllOrNone(entries) {
    try {
      for (const [key, value] of entries) localStorage.setItem(PREFIX + key, value);
    } catch (error) {
      for (const key of entries.keys()) attempt(() => localStorage.removeItem(PREFIX + key));
      throw new Refusal(error.name === "QuotaExceededError" ? "full" : "blocked");
    }
  }

  function tell(sentence, entries) {
    const count = (prefix) => [...(entries?.keys() ?? [])].filter((key) => key.startsWith(prefix)).length;
    status.textContent = status.dataset[sentence].replace("#games", count("game.")).replace("#levels", count("done."));
    if ([...(entries?.keys() ?? [])].some(isWork)) status.append(" ", status.dataset[`${sentence}Work`]);
    status.classList.toggle("refused", !entries);
  }

  function save() {
    const stored = storedEntries();
    const tabsWork = [...(storedEntries(() => sessionStorage) ?? [])].filter(([key]) => isWork(key));
    const entries = new Map([...(stored ?? []), ...additions(stored ?? new Map(), tabEntries()), ...tabsWork]);
    if (!entries.size) return tell(stored ? "empty" : "blocked");
    const href = URL.createObjectURL(new Blob([write(entries)], { type: "application/json" }));
    const day = new Date().toLocaleDateString("sv"); // as 2026-12-31
    Object.assign(document.createElement("a"), { href, download: `boxgames-${day}.json` }).click();
    tell("saved", entries);
  }

  async function restore(file) {
    try {
      const [theirs, ours] = [await read(file), storedEntries()];
      if (!ours) throw new Refusal("blocked");
      const added = additions(ours, theirs);
      storeAllOrNone(added);
      tell(added.size ? "restored" : "known", added);
      dispatchEvent(new Event("storage")); // the cards show the progress anew
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(error.message);
    }
  }

  section.querySelector("[data-save]").addEventListener("click", save);
  section.querySelector("[data-restore]").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files.length) await restore(picker.files[0]);
    picker.value = "";
  });
})();
