// A card's seed and events, as the browser keeps them. docs/records.md describes the format.

const CARD_VERSION = 1;

const isCardState = (state) =>
  state?.version === CARD_VERSION && typeof state.seed === "string" &&
  Array.isArray(state.events) && state.events.every((event) => typeof event?.do === "string");

// Tells which state a page answers. That of a card without events is empty.
export function markOfState({ seed, events }) {
  const text = JSON.stringify([seed, events]);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return events.length ? `${text.length}.${hash >>> 0}` : "";
}

export function keptEvents(work, key, most) {
  function read() {
    const state = work.read(key);
    return isCardState(state) ? state : { version: CARD_VERSION, seed: "", events: [] };
  }

  // Reads first, as another tab may have added to them. False if the card is full.
  function add(event) {
    const found = work.read(key);
    if (found !== null && !isCardState(found)) work.write(`unread.${key}`, found); // from a later version
    const { seed, events } = read();
    if (events.at(-1)?.do === "type" && event.fields) events.pop();
    if (events.length >= most && event.do !== "type") return false;
    const fresh = crypto.getRandomValues(new Uint32Array(2)).join("-");
    work.write(key, { version: CARD_VERSION, seed: seed || fresh, events: [...events, event] });
    return true;
  }

  return { read, add };
}
