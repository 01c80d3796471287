// The waiting page asks for a kernel. The page that Voilà made keeps it, and gives it back.
const { base, path, beat } = document.body.dataset;
const address = base + path.split("/").map(encodeURIComponent).join("/");
const cells = document.getElementById("bx-cells");
const status = document.getElementById("bx-status");
const REST_AFTER = (path === "box" ? 5 : 45) * 60_000;
const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));

let ticket, state;

function show(next) {
  state = document.body.dataset.kernel = next;
  status.textContent = status.dataset[next] ?? "";
}

const leave = () => navigator.sendBeacon(`${base}voila/api/shutdown/${ticket}`);
addEventListener("pagehide", leave); // Tablets send no `beforeunload`, which Voilà waits for.
addEventListener("pageshow", (event) => event.persisted && location.reload());
show("starting");

function ask(what, seconds, request) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), seconds * 1000);
  return fetch(`${base}api/${what}/${ticket}`, { ...request, signal: abort.signal }).catch(() => null);
}

async function waitForKernel() {
  const random = crypto.getRandomValues(new Uint8Array(16));
  ticket = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const headers = { "Content-Type": "application/json" };
  for (;;) {
    while (document.hidden) await pause(0.1); // A tab in the background needs no kernel yet.
    const reply = await ask("seats", 120, { method: "POST", headers, body: JSON.stringify({ path }) });
    if (reply?.status === 200) break;
    if (reply?.status === 403) return show("refused");
    show({ 202: "starting", 429: "full", 404: "failed", 500: "failed" }[reply?.status] ?? "away");
    // Spread out, so that those who wait do not all come back at the same moment.
    if (state !== "starting") await pause((state === "failed" ? 15 : 2) + 2 * Math.random());
  }
  removeEventListener("pagehide", leave);
  location.replace(`${address}/${ticket}${location.search}${location.hash}`);
}

async function attendKernel() {
  ticket = location.pathname.split("/").pop();
  history.replaceState(null, "", address + location.search + location.hash); // It stays a secret.
  setInterval(stayAlive, beat * 1000);
  document.addEventListener("visibilitychange", stayAlive);
  for (const kind of ["pointerdown", "keydown", "wheel"]) {
    const touched = () => (state === "resting" ? location.reload() : (lastTouched = Date.now()));
    addEventListener(kind, touched, { capture: true, passive: true });
  }
  while (!window.jupyterapp?.widgetManager?.restoredStatus) await pause(0.02);
  drawWidgets(jupyterapp.widgetManager);
  jupyterapp.widgetManager.kernel.iopubMessage.connect(noticeErrors);
  show("ready");
}

// Voilà draws the other outputs as it starts. A widget drawn that early has two seconds for its
// state to arrive, and a slow tablet would show "model not found".
function drawWidgets({ rendermime }) {
  for (const output of cells.querySelectorAll('[type="application/vnd.boxgames.widget+json"]')) {
    const view = rendermime.createRenderer("application/vnd.jupyter.widget-view+json");
    view.addClass("jp-OutputArea-output");
    view.renderModel(JSON.parse(output.textContent));
    view.constructor.attach(view, output.parentElement);
  }
}

// An exception in a slider's or a button's callback would otherwise show nowhere.
async function noticeErrors(_, message) {
  if (message.header.msg_type !== "error") return;
  show("failed");
  await pause(10);
  if (state === "failed") show("ready");
}

let lastTouched = Date.now();

async function stayAlive(event) {
  if (document.hidden || state === "resting") return;
  if (event) lastTouched = Date.now();
  if (Date.now() - lastTouched > REST_AFTER) return rest();
  const reply = await ask("kernels", 8);
  if (state === "resting") return;
  if (reply?.status === 404) location.reload(); // The server is there, but our kernel is not.
  else if (!reply?.ok) show("away");
  else if (state === "away") show("ready");
}

// Nobody is here. A still copy of the page stays, and the kernel goes.
async function rest() {
  show("resting");
  cells.replaceWith(Object.assign(cells.cloneNode(true), { inert: true }));
  const manager = window.jupyterapp?.widgetManager;
  await manager?.clear_state();
  manager?.kernel.dispose();
  leave();
}
