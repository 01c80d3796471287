// The page asks for a kernel, comes to life with it, keeps it, and gives it back.

const { base, path, beat } = document.body.dataset;
const isBox = path === "box";
const status = document.getElementById("bx-status");
const REST_AFTER = (isBox ? 5 : 45) * 60_000;
const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
async function until(isSo, seconds = Infinity) {
  for (let tries = seconds * 25; tries > 0 && !isSo(); tries--) await pause(0.04);
}
const ticket = Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");

let state, line;
let usual = before.wasCut ? "again" : "starting"; // the state while nothing is wrong
let isLost = false; // The page cannot go on with this kernel.
let lastTouched = Date.now();

function show(next) {
  if (state === next || state === "resting") return;
  state = document.body.dataset.kernel = next;
  status.textContent = status.dataset[next] ?? "";
}

const leave = () => navigator.sendBeacon(`${base}voila/api/shutdown/${ticket}`);

// The whole reply, or null if it has not come in time.
async function ask(address, seconds, request) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), seconds * 1000);
  try {
    const reply = await fetch(base + address, { ...request, redirect: "error", signal: abort.signal });
    const text = await reply.text();
    const isJson = reply.ok && reply.headers.get("Content-Type")?.includes("json");
    return { status: reply.status, text, json: isJson && JSON.parse(text) };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// Gives the cells as the kernel has run them.
async function takeSeat() {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ path }) };
  for (;;) {
    await until(() => !document.hidden); // A tab in the background needs no kernel yet.
    let reply = await ask(`api/seats/${ticket}`, 30, request);
    if (reply?.status === 200) reply = await ask(`${path.split("/").map(encodeURIComponent).join("/")}/${ticket}`, 120);
    if (reply?.status === 403) return show("refused");
    show({ 200: usual, 202: usual, 429: "full", 404: "failed", 500: "failed" }[reply?.status] ?? "away");
    if (reply?.status === 200) return reply.text;
    // Spread out, so that those who wait do not all come back at the same moment.
    if (state !== usual) await pause((state === "failed" ? 15 : 2) + 2 * Math.random());
  }
}

async function comeToLife() {
  onLostScript(() => (isLost = true));
  const voila = loadVoila(ticket);
  const html = await takeSeat();
  if (!html) return;
  const coming = takeCells(html);
  attendKernel();
  const hurry = bePatient();
  const manager = await startVoila(await voila);
  if (!manager) return void (isLost = true);
  line = watchLine(manager, () => (isLost = true));
  manager.kernel.iopubMessage.connect(noticeErrors);
  // Drawn any earlier, a widget has two seconds for its state to arrive, or says "model not found".
  await until(() => manager.restoredStatus);
  hurry();
  await Promise.all(coming.map((outputs) => bringToLife(outputs, manager, isBox ? fillWindow : () => {})));
  if (isBox) fillWindow();
  resendLostValues(manager);
  nameControls();
  if (location.hash && !scrollY) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  show((usual = "ready"));
}

function fillWindow() {
  document.querySelector("body > header")?.remove();
  document.body.classList.replace("bx-lesson-page", "bx-board-page");
}

// An exception in a slider's or a button's callback would otherwise show nowhere.
async function noticeErrors(_, message) {
  if (message.header.msg_type !== "error") return;
  show("failed");
  await pause(10);
  if (state === "failed") show(usual);
}

// Asking after the kernel also tells the server that the page is still there.
async function attendKernel() {
  let asked = Date.now();
  document.addEventListener("visibilitychange", () => ([lastTouched, asked] = [Date.now(), 0]));
  for (;;) {
    await pause(1);
    if (document.hidden) continue;
    if (Date.now() - lastTouched > REST_AFTER) return rest();
    const isDoubtful = line?.isDoubtful() || isLost || state === "away";
    if (line?.isBroken()) show("away");
    if (!isDoubtful && Date.now() - asked < beat * 1000) continue;
    asked = Date.now();
    // While the page loads, the question has to queue behind Voilà's scripts.
    const reply = await ask(`api/kernels/${ticket}`, usual === "ready" ? 3 : 30);
    if (reply?.status === 404 || (reply?.json && (isLost || line?.isGone()))) return startOver();
    if (reply?.json) line?.mend(reply.json.silent);
    if (!reply?.json || line?.isBroken()) show("away");
    else if (state === "away") show(usual);
  }
}

// Only now that the server has answered: a reload that fails would leave the browser's error page.
function startOver() {
  isLost = true;
  show("again");
  location.reload();
}

// Nobody is here. A still copy of the page stays, and the kernel goes.
async function rest() {
  show("resting");
  steadily(() => cells.replaceWith(Object.assign(cells.cloneNode(true), { inert: true })));
  const manager = window.jupyterapp?.widgetManager;
  await manager?.clear_state();
  manager?.kernel.dispose();
  leave();
}

async function touched() {
  lastTouched = Date.now();
  if (state !== "resting") return;
  state = null;
  show("starting");
  while (!(await ask("api/health", 5))?.json) {
    show("away");
    await pause(2);
  }
  location.reload();
}

for (const kind of ["pointerdown", "keydown", "wheel"]) addEventListener(kind, touched, { capture: true, passive: true });
// Voilà ends the kernel at `beforeunload`. Tablets send none, and elsewhere the page would then
// start over while a slow link is loading, and so cancel it.
addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
addEventListener("pagehide", leave);
addEventListener("pageshow", (event) => event.persisted && location.reload());
keepPlace(() => ({ wasCut: isLost }));
show(usual);
steadily(mountStillCards);
comeToLife();
