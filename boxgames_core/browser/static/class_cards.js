// A pupil's cards. The server's events count. Those that it has yet to take are kept here, through
// a reload and a change of step, and sent until it has taken or refused them.

import { markOfState } from "./card_events.js";
import { mountCard } from "./cards.js";

const UNSENT_PREFIX = "boxgames-class.";
const RETRY_EVERY = 2000; // ms
const STAND_IN_SEED = "class"; // the dice are the server's

function ifStorageWorks(action) {
  try {
    return action();
  } catch {
    return null; // it is blocked or full: the answers then last as long as the page
  }
}

const keysFrom = (prefix) => (ifStorageWorks(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));

// `line` gives the page's line.
export function classCards(code, words, line) {
  const unsent = new Map(); // by block, its events as JSON
  const onTheirWay = new Map();
  const refusals = new Map();
  const redraws = new Map();
  let page = null;
  const prefix = () => `${UNSENT_PREFIX}${code}.${page.seat}.`;

  function keep(id, events) {
    unsent.set(id, JSON.stringify(events));
    ifStorageWorks(() => localStorage.setItem(prefix() + id, unsent.get(id)));
    refusals.delete(id);
  }

  // Another tab may have put a later answer there.
  function forget(id) {
    const key = prefix() + id;
    ifStorageWorks(() => localStorage.getItem(key) === unsent.get(id) && localStorage.removeItem(key));
    unsent.delete(id);
  }

  function recall() {
    for (const key of keysFrom(prefix())) {
      const events = ifStorageWorks(() => JSON.parse(localStorage.getItem(key)));
      if (Array.isArray(events)) unsent.set(key.slice(prefix().length), JSON.stringify(events));
    }
  }

  function flush(id) {
    const text = unsent.get(id);
    if (!text || page.paused || onTheirWay.get(id) === text) return;
    onTheirWay.set(id, text);
    line().send({ block: id, events: JSON.parse(text) }, `card ${id}`);
  }

  const flushAll = () => [...unsent.keys()].forEach(flush);

  function settle(id, text) {
    const refusal = page.refused[id];
    onTheirWay.delete(id);
    if (refusal && !page.paused) refusals.set(id, refusal.why);
    else refusals.delete(id);
    if (refusal ? !refusal.keep : unsent.get(id) === text) forget(id);
    redraws.get(id)?.(page.blocks[id]?.data);
  }

  function hear(next) {
    const before = page;
    page = next;
    if (!before) recall();
    for (const [id, text] of onTheirWay) if (!line().waiting(`card ${id}`)) settle(id, text);
    if (!before || before.paused) flushAll();
  }

  function mount(el, data, id) {
    const described = { card: { id, kind: data.card }, words: { ...words } };
    let stored, changed;

    function adopt({ events, html, saved }) {
      stored = JSON.parse(events);
      described.page = { html, summary: "", mark: markOfState({ seed: STAND_IN_SEED, events: stored }) };
      described.words.kept = saved;
    }

    function show(next) {
      if (!next) return;
      adopt(next);
      changed();
      card.show(described.page);
    }

    adopt(data);
    const card = mountCard(el, described, () => flush(id), {
      isRemote: true,
      read: () => ({ version: 1, seed: STAND_IN_SEED, events: unsent.has(id) ? JSON.parse(unsent.get(id)) : [...stored] }),
      write: (_key, { events }) => keep(id, events),
      watch: (_key, listener) => (changed = listener),
      isKept: () => true,
      refusal: () => refusals.get(id),
    });
    redraws.set(id, show);
    show(data);

    function remove() {
      redraws.delete(id);
      card.remove();
      flush(id);
    }
    return { show, remove };
  }

  function end() {
    unsent.clear();
    for (const key of keysFrom(`${UNSENT_PREFIX}${code}.`)) localStorage.removeItem(key);
  }

  setInterval(flushAll, RETRY_EVERY);
  return { hear, mount, end };
}
