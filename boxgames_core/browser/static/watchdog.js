// Notices when a kernel stops answering, says so, and brings a served page back by reloading it.

const PING_EVERY = 5_000;
const SAY_AFTER = 3_000;
const GIVE_UP_AFTER = 20_000;
// Without a touch for this long, pings stop and the server may free the kernel. Games and work
// come back from the browser after that, but a lesson would lose its sliders' settings.
const ABANDONED = { app: 4 * 60_000, lesson: 50 * 60_000 };

export function makeWatchdog({ ping, notify, isApp }, signal) {
  // All boards on a page share one kernel, so one of them pings for all.
  const shared = (window[Symbol.for("boxgames")] ??= { pinged: 0, touched: Date.now() });
  const served = "voila" in document.body.dataset;
  const kind = isApp ? "app" : "lesson";
  let silence = null; // in ticks, not clock time: a sleeping tablet has not been waiting
  let probing = false;

  async function reloadWhenServerIsBack() {
    if (probing) return;
    probing = true;
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 4000);
    const options = { method: "HEAD", cache: "no-store", signal: stop.signal };
    const response = await fetch(location.pathname, options).catch(() => null);
    if (response && response.status < 500 && silence !== null) location.reload();
    else setTimeout(() => (probing = false), 1000 + Math.random() * 2000);
  }

  function tick() {
    if (document.hidden) return;
    if (silence !== null) {
      silence += 1000;
      if (silence >= GIVE_UP_AFTER) notify(served ? "reconnecting" : "stopped");
      else if (silence >= SAY_AFTER) notify("waiting");
      if (silence >= GIVE_UP_AFTER && served) reloadWhenServerIsBack();
      if (silence === SAY_AFTER) ping(); // a message may have been lost, and all later ones wait for it
    }
    const awake = Date.now() - shared.touched < ABANDONED[kind];
    if (served && awake && Date.now() - shared.pinged >= PING_EVERY) {
      shared.pinged = Date.now();
      silence ??= 0;
      ping();
    }
  }

  const timer = setInterval(tick, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  for (const type of ["pointerdown", "keydown", "visibilitychange"]) {
    document.addEventListener(type, () => (shared.touched = Date.now()), { signal, capture: true });
  }
  return {
    asked: () => (silence ??= 0),
    answered() {
      silence = null;
      notify(null);
    },
  };
}
