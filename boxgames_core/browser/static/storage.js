// Keeps games, progress and settings in the browser. docs/records.md describes the keys.

const PREFIX = "boxgames.";
const LISTED = 2000; // saved games of each kind that Python is told about
const BUDGET = 500_000; // characters of unreadable ones, which it offers as downloads

function attempt(action, otherwise = null) {
  try {
    return action();
  } catch {
    return otherwise; // storage is blocked or full
  }
}

const readKey = (key) => attempt(() => localStorage.getItem(PREFIX + key));

function writeKey(key, value) {
  if (value === null) return attempt(() => localStorage.removeItem(PREFIX + key) ?? true, false);
  return attempt(() => localStorage.setItem(PREFIX + key, value) ?? true, false);
}

// Each tab knows which games are its own, and keeps a copy of them in case the storage is full.
// The history holds that where storage is blocked.
function readTab() {
  const kept = attempt(() => JSON.parse(sessionStorage.getItem(`${PREFIX}tab`)));
  return kept ?? history.state?.boxgames ?? {};
}

function writeTab(entries) {
  const kept = attempt(() => sessionStorage.setItem(`${PREFIX}tab`, JSON.stringify(entries)) ?? true);
  if (!kept) attempt(() => history.replaceState({ ...history.state, boxgames: entries }, ""));
}

// Enough to count a saved game. Python gets the rest when it is to be shown.
function abridged(text) {
  const { date, stops } = attempt(() => JSON.parse(text)) ?? {};
  const isReadable = !Number.isNaN(Date.parse(date)) && Number.isInteger(stops?.at?.(-1));
  return isReadable ? JSON.stringify({ date, stops: stops.slice(-1) }) : null;
}

export function openStorage(withGames) {
  const tab = readTab();
  let seen = {}; // each key as this tab last read or wrote it
  let forks = {};

  const isPointer = (key) => key.startsWith("current.");
  const isUnsaved = (key) => attempt(() => sessionStorage.getItem(`${PREFIX}unsaved.${key}`));
  const peek = (key) => (isPointer(key) || isUnsaved(key) ? (tab[key] ?? readKey(key)) : (readKey(key) ?? tab[key] ?? null));
  const read = (key) => (seen[key] = peek(key));

  // Work in lessons is kept by the lessons' own scripts, and no Box is told of it here.
  function allKeys() {
    const ours = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
    const keys = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...Object.keys(tab)]);
    return [...keys].filter((key) => !key.startsWith("lesson.") && (withGames || !key.startsWith("game.")));
  }

  // What other tabs have changed since this one last looked, or null.
  function changes() {
    const slotOf = (key) => Object.keys(forks).find((slot) => forks[slot] === key) ?? key;
    const [stored, gone, keys] = [{}, [], allKeys()];
    const inHand = keys.filter(isPointer).map(peek);
    for (const key of new Set([...keys, ...Object.keys(seen)])) {
      const staysPut = key in forks || (isPointer(key) && (tab[key] || !withGames));
      if (staysPut || (seen[key] ?? null) === peek(key)) continue;
      const value = read(key);
      if (value === null) gone.push(key);
      else if (inHand.includes(key) || !key.startsWith("game.")) stored[slotOf(key)] = value;
      else if (abridged(value)) stored[key] = abridged(value);
      if (isPointer(key) && value && peek(value)) stored[value] = read(value); // it may be known only abridged
    }
    return gone.length || Object.keys(stored).length ? { stored, gone } : null;
  }

  // What a new Box is told.
  function contents() {
    [seen, forks] = [{}, {}];
    const keys = allKeys();
    const inHand = keys.filter(isPointer).map(read);
    const [stored, listed] = [{}, {}];
    let used = 0;
    for (const key of keys.sort().reverse()) {
      const [kind, game] = key.split(".");
      const [value, isAside] = [read(key), kind === "game" && !inHand.includes(key)];
      if (isAside && (listed[game] = (listed[game] ?? 0) + 1) > LISTED) continue;
      if (typeof value !== "string") continue;
      const told = isAside ? (abridged(value) ?? ((used += value.length) < BUDGET && value)) : value;
      if (told !== false) stored[key] = told;
    }
    return stored;
  }

  // If two tabs have each moved on from one position, both games are kept.
  function saveGame({ game, slot, text }, byHand) {
    const pointer = `current.${game}`;
    let key = forks[slot] ?? slot;
    if (seen[key] === text && tab[key] === text && tab[pointer] === key) return "saved";
    const present = peek(key);
    if (present !== null && present !== seen[key] && present !== text) {
      if (!byHand) return "behind";
      const stamp = Math.floor(Date.now() / 1000).toString(16);
      key = forks[slot] = `game.${game}.${stamp}${Math.random().toString(16).slice(2, 8)}`;
    }
    delete tab[tab[pointer]];
    writeTab(Object.assign(tab, { [pointer]: key, [key]: text }));
    seen[key] = text;
    const isSafe = writeKey(key, text) && writeKey(pointer, key);
    attempt(() => sessionStorage[isSafe ? "removeItem" : "setItem"](`${PREFIX}unsaved.${key}`, "1"));
    return isSafe ? "saved" : "failed";
  }

  // `overtaken` are keys whose new values the page has yet to take in.
  function save(page, overtaken, byHand) {
    for (const [key, value] of Object.entries(page.store ?? {})) {
      if (seen[key] === value || overtaken.includes(key)) continue;
      seen[key] = value;
      if (writeKey(key, value) && value !== null) continue;
      writeTab(Object.assign(tab, { [key]: value ?? undefined }));
    }
    return !page.save || overtaken.includes(page.save.slot) ? "saved" : saveGame(page.save, byHand);
  }

  // A move that is begun outlasts a reload, but not where a curtain has to fall.
  function keepTrail({ resume: { where, events }, save, aloud, address }) {
    const trail = { where, events: aloud ? [] : events, address, slot: save?.slot, size: save?.text.length };
    attempt(() => sessionStorage.setItem(`${PREFIX}trail`, JSON.stringify(trail)));
  }

  function trail(here) {
    const { where, events, address, slot, size } = attempt(() => JSON.parse(sessionStorage.getItem(`${PREFIX}trail`))) ?? {};
    return address === here.replace(/\/$/, "") && (!slot || peek(slot)?.length === size) ? { where, events } : {};
  }

  return { contents, changes, read, save, keepTrail, trail };
}
