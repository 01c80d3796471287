// Gets this page a kernel, starts Voilà once it has one, and gives the kernel back afterwards.
(() => {
  "use strict";
  const element = (id) => document.getElementById(id);
  const { base, path, beat, words } = JSON.parse(element("bx-settings").textContent);
  const cells = element("bx-cells");
  const firstLook = element("bx-first-look");
  const REST_AFTER = (firstLook ? 5 : 45) * 60_000;
  const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));

  // Only this page knows its ticket. Voilà takes it for the kernel's name.
  const random = crypto.getRandomValues(new Uint8Array(16));
  const ticket = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const config = element("jupyter-config-data");
  const options = JSON.parse(config.textContent);
  config.textContent = JSON.stringify({ ...options, kernelId: ticket });

  // Voilà downloads these parts of JupyterLab only to share them with extensions, and ours use
  // none. Webpack takes the highest version on offer, so an empty module stands in for each.
  const UNUSED = {
    "@jupyterlab/notebook": "4.999.0",
    "@jupyterlab/console": "4.999.0",
    "@jupyterlab/logconsole": "4.999.0",
    "@jupyterlab/mainmenu": "4.999.0",
    "@jupyterlab/settingregistry": "4.999.0",
    "@lumino/datagrid": "2.999.0",
  };
  function offerEmptyModules(webpack) {
    const shared = (webpack.S.default ??= {});
    for (const [name, version] of Object.entries(UNUSED)) {
      shared[name] = { [version]: { get: () => () => ({}), loaded: true } };
    }
  }
  const isOurs = ({ name }) => /^(@jupyter-widgets\/|@voila-dashboards\/|anywidget$)/.test(name);
  if (options.federated_extensions.every(isOurs)) {
    window.webpackChunk_JUPYTERLAB_CORE_OUTPUT = [[["boxgames"], {}, offerEmptyModules]];
  }

  let state = "starting";
  function show(next) {
    state = document.body.dataset.seat = next;
    element("bx-status").textContent = words[next] ?? "";
  }

  const leave = () => navigator.sendBeacon(`${base}voila/api/shutdown/${ticket}`);

  function ask(address, seconds, request) {
    const abort = new AbortController();
    setTimeout(() => abort.abort(), seconds * 1000);
    return fetch(base + address, { ...request, signal: abort.signal });
  }

  // A tab that opens in the background needs no kernel yet.
  async function visible() {
    while (document.hidden) {
      await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
    }
  }

  async function takeSeat() {
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ path }),
    };
    for (;;) {
      await visible();
      try {
        const reply = await ask(`api/seats/${ticket}`, 120, request);
        if (reply.status === 200) return await reply.text();
        if (reply.status === 403) return new Promise(() => show("refused"));
        show({ 202: "starting", 429: "full", 404: "failed", 500: "failed" }[reply.status] ?? "away");
      } catch {
        show("away");
      }
      // Spread out, so that those who wait do not all come back at the same moment.
      if (state !== "starting") await pause((state === "failed" ? 15 : 2) + 2 * Math.random());
    }
  }

  // Voilà starts on `load`. We hold that back until there is a kernel to connect to.
  const loaded = new Promise((done) => {
    const hold = (event) => done(event.stopImmediatePropagation());
    addEventListener("load", hold, { once: true });
  });

  // Voilà names its app here the moment that it runs, before any output asks for its widget.
  const voila = new Promise((done) => {
    const set = (app) => {
      Object.defineProperty(window, "jupyterapp", { value: app });
      if (app.widgetManager) makePatient(app.widgetManager);
      done(app);
    };
    Object.defineProperty(window, "jupyterapp", { set, configurable: true });
  });

  // Left alone it waits two seconds for a widget, and a slow tablet shows "model not found".
  function makePatient(manager) {
    const getModel = manager.get_model.bind(manager);
    manager.get_model = async (id) => {
      while (!manager.has_model(id) && !manager.restoredStatus) await pause(0.02);
      return getModel(id);
    };
  }

  async function start() {
    show("starting");
    const html = await takeSeat();
    lastTouched = Date.now(); // Waiting for a seat is not being away.
    show("starting");
    setInterval(stayAlive, beat * 1000);
    document.addEventListener("visibilitychange", stayAlive);
    await loaded;
    cells.innerHTML = html;
    for (const failed of cells.querySelectorAll(".bx-failed")) failed.textContent = words.failed;
    const board = firstLook && appears(".bx[data-ready], .bx-failed");
    board?.then(() => firstLook.remove()); // Not sooner, so that nothing flickers.
    dispatchEvent(new Event("load"));
    (await voila).widgetManager?.kernel.iopubMessage.connect(noticeErrors);
    await Promise.race([board, pause(20)]); // A teacher's own box.ipynb may hold no board.
    firstLook?.remove();
    if (state === "starting") show("ready");
  }

  function appears(selector) {
    return new Promise((done) => {
      const check = () => cells.querySelector(selector) && done(watcher.disconnect());
      const watcher = new MutationObserver(check);
      watcher.observe(cells, { childList: true, subtree: true, attributeFilter: ["data-ready"] });
      check();
    });
  }

  // An exception in a slider's or a button's callback would otherwise show nowhere.
  async function noticeErrors(_, message) {
    if (message.header.msg_type !== "error") return;
    show("failed");
    await pause(10);
    if (state === "failed") show("ready");
  }

  let lastTouched = Date.now();
  for (const kind of ["pointerdown", "keydown", "wheel"]) {
    const touched = () => (state === "resting" ? location.reload() : (lastTouched = Date.now()));
    addEventListener(kind, touched, { capture: true, passive: true });
  }

  async function stayAlive(event) {
    if (document.hidden || state === "resting") return;
    if (event) lastTouched = Date.now();
    if (Date.now() - lastTouched > REST_AFTER) return rest();
    const reply = await ask(`api/kernels/${ticket}`, 8).catch(() => null);
    if (state === "resting") return;
    if (reply?.status === 404) location.reload(); // The server is there, but our kernel is not.
    else if (!reply?.ok) show("away");
    else if (state === "away") show(firstLook?.isConnected ? "starting" : "ready");
  }

  // Nobody is here. A still copy of the page stays, and the kernel goes.
  async function rest() {
    show("resting");
    const still = cells.cloneNode(true);
    still.inert = true;
    cells.replaceWith(still);
    const manager = window.jupyterapp?.widgetManager;
    await manager?.clear_state();
    manager?.kernel.dispose();
    leave();
  }

  addEventListener("pagehide", leave); // Tablets send no `beforeunload`, which Voilà waits for.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  start();
})();
