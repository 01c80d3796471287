// Numbers the events, and keeps each until a page answers it. Python applies only the next
// number, so an event can be sent again as often as the connection makes that necessary.

const MOST_WAITING = 100;

export const randomName = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (n) => n.toString(16).padStart(2, "0")).join("");

const isSameTap = (a, b) =>
  ["touch", "press"].includes(a.do) && a.steps === undefined &&
  a.do === b?.do && a.spot === b.spot && a.name === b.name;

export function makeOutbox(send) {
  const from = randomName(6);
  let number = 0;
  let waiting = [];
  return {
    waiting: () => waiting,
    // Tapping again before the answer has come is impatience, not a second move.
    post(event) {
      if (isSameTap(event, waiting.at(-1)) || waiting.length >= MOST_WAITING) return;
      waiting.push({ ...event, from, number: ++number });
      send(waiting.at(-1));
    },
    settle(answered) {
      waiting = waiting.filter((event) => event.number > (answered?.[from] ?? 0));
    },
  };
}
