// The secret by which a shared table knows this browser. Its key lacks the usual prefix, so that
// no backup holds it: two devices that had the same one would be one player.

import { randomName } from "./outbox.js";

const DEVICE = "boxgames-device";

// Where one place is blocked or full, the next keeps it for this tab.
const DEVICE_PLACES = [
  [() => localStorage.getItem(DEVICE), (secret) => localStorage.setItem(DEVICE, secret)],
  [() => sessionStorage.getItem(DEVICE), (secret) => sessionStorage.setItem(DEVICE, secret)],
  [() => history.state?.[DEVICE], (secret) => history.replaceState({ ...history.state, [DEVICE]: secret }, "")],
];

function succeeds(action) {
  try {
    return action() !== false;
  } catch {
    return false;
  }
}

export function deviceSecret() {
  const isKept = ([read]) => succeeds(() => /^[0-9a-f]{32}$/.test(read()));
  const [read] = DEVICE_PLACES.findLast(isKept) ?? [];
  if (read) return read();
  const secret = randomName(16);
  DEVICE_PLACES.some(([, write]) => succeeds(() => write(secret)));
  return secret;
}
