// Has the service worker keep the whole site. On a board's page, the board comes first.
(() => {
  const script = new URL("../service-worker.js", document.currentScript.src);
  const note = document.querySelector(".offline");
  const tell = (state) => note && (note.textContent = note.dataset[state] ?? "");

  async function keep() {
    try {
      // Another site on this host may have cleared all caches. A new address installs afresh.
      const lost = !(await caches.has(`boxgames ${new URL("./", script)}`));
      if (lost && navigator.serviceWorker.controller) script.search = `?again=${Date.now()}`;
      const registration = await navigator.serviceWorker.register(script);
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      const report = () => tell({ installing: "working", activated: "ready" }[worker.state]);
      worker.addEventListener("statechange", report);
      report();
    } catch {
      // Without HTTPS, or with storage blocked, the site simply needs its connection.
    }
  }

  if (!document.querySelector("#setup")) return addEventListener("load", keep);
  addEventListener("boxgames-playable", keep);
  const channel = new BroadcastChannel("boxgames busy");
  const busy = () => channel.postMessage(null);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, busy, true);
  setInterval(() => document.querySelector("[data-ready] [data-state=waiting]") && busy(), 500);
})();
