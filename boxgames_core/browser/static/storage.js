// Keeps games, progress and settings in the browser. docs/records.md describes the keys.

const PREFIX = "boxgames.";
const BUDGET = 2_000_000; // characters of saved games that Python is told about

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

export function openStorage(withGames) {
  const keys = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const all = keys.map((key) => key.slice(PREFIX.length)).sort().reverse();
  const tab = readTab();
  const found = { ...Object.fromEntries(all.map((key) => [key, readKey(key)])), ...tab };
  const inHand = new Set(Object.keys(found).flatMap((k) => (k.startsWith("current.") ? [found[k]] : [])));
  const stored = {};
  let used = 0;
  for (const [key, value] of Object.entries(found)) {
    if (typeof value !== "string") continue;
    const isGame = key.startsWith("game.");
    if (isGame && !(withGames && (inHand.has(key) || (used += value.length + 5000) < BUDGET))) continue;
    stored[key] = value;
  }

  const seen = { ...stored }; // each key as this tab last read or wrote it
  const forks = {};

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

  return { stored, save };
}
