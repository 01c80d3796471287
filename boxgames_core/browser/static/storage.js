// Keeps games, progress and settings in the browser. docs/records.md describes the keys.

const PREFIX = "boxgames.";
const LISTED = 400; // saved games of each kind that Python is told about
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

// Each tab also keeps a copy of its own games, so that a reload returns to this tab's game
// whatever other tabs have done. The history holds it where storage is blocked.
function readTab() {
  const kept = attempt(() => JSON.parse(sessionStorage.getItem(`${PREFIX}tab`)));
  return kept ?? history.state?.boxgames ?? {};
}

function writeTab(entries) {
  const kept = attempt(() => sessionStorage.setItem(`${PREFIX}tab`, JSON.stringify(entries)) ?? true);
  if (!kept) attempt(() => history.replaceState({ boxgames: entries }, ""));
}

// Enough to list a saved game. Python gets the rest when it is opened.
function abridged(text) {
  const { date, stops } = attempt(() => JSON.parse(text)) ?? {};
  const isReadable = !Number.isNaN(Date.parse(date)) && Number.isInteger(stops?.at?.(-1));
  return isReadable ? JSON.stringify({ date, stops: stops.slice(-1) }) : null;
}

export function openStorage(withGames) {
  const tab = readTab();
  let seen = {}; // each key as this tab last read or wrote it
  let forks = {};

  const read = (key) => (seen[key] = tab[key] ?? readKey(key));

  // What a new Box is told.
  function contents() {
    [seen, forks] = [{}, {}];
    const ours = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
    const keys = [...new Set([...ours.map((key) => key.slice(PREFIX.length)), ...Object.keys(tab)])];
    const inHand = keys.filter((key) => key.startsWith("current.")).map(read);
    const [stored, listed] = [{}, {}];
    let used = 0;
    for (const key of keys.sort().reverse()) {
      const [kind, game] = key.split(".");
      if (kind === "game" && !withGames) continue;
      const isAside = kind === "game" && !inHand.includes(key);
      if (isAside && (listed[game] = (listed[game] ?? 0) + 1) > LISTED) continue;
      const value = read(key);
      if (typeof value !== "string") continue;
      const told = isAside ? (abridged(value) ?? ((used += value.length) < BUDGET && value)) : value;
      if (told !== false) stored[key] = told;
    }
    return stored;
  }

  // Returns whether the game is safe. A slot that another tab has changed is left to that tab.
  function saveGame({ game, slot, text }) {
    const pointer = `current.${game}`;
    let key = forks[slot] ?? slot;
    if (seen[key] === text && tab[pointer] === key) return true;
    const present = readKey(key);
    if (present !== null && present !== seen[key] && present !== text) {
      const stamp = Math.floor(Date.now() / 1000).toString(16);
      key = forks[slot] = `game.${game}.${stamp}${Math.random().toString(16).slice(2, 8)}`;
    }
    delete tab[tab[pointer]];
    writeTab(Object.assign(tab, { [pointer]: key, [key]: text }));
    seen[key] = text;
    return writeKey(key, text) && writeKey(pointer, key);
  }

  function save(page) {
    for (const [key, value] of Object.entries(page.store ?? {})) {
      if (seen[key] === value) continue;
      seen[key] = value;
      if (writeKey(key, value) && value !== null) continue;
      writeTab(Object.assign(tab, { [key]: value ?? undefined }));
    }
    return !page.save || saveGame(page.save);
  }

  return { contents, read, save };
}
