// Keeps a websocket open on a bad network. School Wi-Fi mostly fails in silence, so whenever an
// answer is overdue a new socket is tried, while the old one keeps its chance to deliver.

const TICK = 250;
const PATIENCE = { least: 1000, usual: 4000, most: 16_000 };
const SLOWEST_UPLOAD = 20; // characters a millisecond
const PROBE = { every: 500, timeout: 2000 };
const FULL = 1013;

// `replaced` hears when a new socket takes over. Aborting `signal` hangs up for good.
export function keepConnected({ address, probe, beat, receive, unanswered, notify, replaced, signal }) {
  const now = () => performance.now();
  let live = null; // the socket that delivered last
  let attempt = null; // the one that is to take its place
  let due = null; // when the answer that we are waiting for is overdue
  let patience = PATIENCE.least;
  let [asked, spoke, dialled, probed] = [0, 0, -Infinity, -Infinity];
  let trouble = 0; // in ticks, not clock time: a sleeping tablet has not been waiting
  let full = false;

  function transmit(text, sockets = [live, attempt]) {
    for (const socket of sockets) if (socket?.readyState === WebSocket.OPEN) socket.send(text);
    spoke = now();
    if (due === null) [asked, due] = [now(), now() + patience];
    due += text.length / SLOWEST_UPLOAD;
  }

  function dial() {
    if (signal?.aborted) return;
    attempt?.close();
    const socket = (attempt = new WebSocket(address));
    dialled = now();
    socket.onopen = () => {
      socket.opened = now();
      for (const event of unanswered()) transmit(JSON.stringify(event), [socket]);
    };
    socket.onmessage = ({ data }) => hear(socket, data);
    socket.onclose = ({ code }) => {
      if (socket === live) live = null;
      if (socket === attempt) [attempt, full] = [null, code === FULL];
    };
  }

  function hear(socket, data) {
    if (socket === attempt) {
      live?.close();
      [live, attempt, asked, dialled, full] = [socket, null, dialled, -Infinity, false];
      replaced?.();
    }
    if (socket !== live) return;
    if (due !== null) patience = Math.max(PATIENCE.least, Math.min(3 * (now() - asked), PATIENCE.usual));
    [due, trouble] = [null, 0];
    notify(null);
    if (data) receive(JSON.parse(data));
    const left = unanswered().reduce((sum, event) => sum + (event.data?.length ?? 0) + 1, 0);
    if (left) [asked, due] = [now(), now() + patience + left / SLOWEST_UPLOAD];
  }

  // Browsers open one websocket at a time, and ever more slowly after failures. Plain requests
  // have neither limit, so they find out when the network is back.
  async function dialIfReachable() {
    const [began, stop] = [(probed = now()), new AbortController()];
    setTimeout(() => stop.abort(), PROBE.timeout);
    const options = { method: "HEAD", cache: "no-store", signal: stop.signal };
    const reply = await fetch(probe, options).catch(() => null);
    const isStuck = !attempt || (!attempt.opened && began - dialled > 2 * (now() - began) + TICK);
    if (reply?.ok && trouble && isStuck) dial();
  }

  function tick() {
    if (document.hidden) return;
    if (live && (due === null || now() < due)) {
      if (due === null && now() - spoke > beat()) transmit("");
      return;
    }
    trouble += TICK;
    if (full || trouble > 1500) notify(full ? "full" : "reconnecting");
    if (attempt?.opened) {
      if (now() - attempt.opened < 2 * patience) return;
      patience = Math.min(2 * patience, PATIENCE.most);
      dial();
    } else if (now() - dialled > (full ? 3000 : PATIENCE.most)) dial();
    else if (!full && now() - probed >= PROBE.every) dialIfReachable();
  }

  dial();
  const ticking = setInterval(tick, TICK);
  signal?.addEventListener("abort", () => {
    clearInterval(ticking);
    for (const socket of [live, attempt]) socket?.close();
  });
  addEventListener("pagehide", () => live?.close(1000, "leaving"));
  return (event) => transmit(JSON.stringify(event));
}
