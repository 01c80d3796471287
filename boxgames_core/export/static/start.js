// A board's page: downloads Python, starts it in two workers, and joins it to the board module.
const setup = JSON.parse(document.querySelector("#setup").textContent);
const loading = document.querySelector("#loading");
const [message, bar] = loading.children;

// The board rewrites the page's address, which would move every relative one.
const here = location.href;
const absolute = (url) => new URL(url, here).href;
for (const link of document.querySelectorAll("link")) link.href = absolute(link.href);

function tell(step) {
  message.textContent = setup.words[step];
  bar.removeAttribute("value"); // only the download can be measured
}

// What came with Safari 16.4, like all that the current Pyodide needs.
const Unpacker = window.DecompressionStream; // eslint-disable-line -- chooses the older Pyodide
const { "rest.zip": olderRest, ...olderStart } = setup.older;
const first = Unpacker ? setup.start : olderStart;
const later = Unpacker ? setup.later : { ...setup.later, "rest.zip": olderRest };

function fail(error) {
  console.error(error);
  tell(later["rest.zip"] ? "failed" : "needsNewer");
  loading.dataset.failed = "";
  loading.hidden = false;
}

async function download() {
  if (!later["rest.zip"]) throw new Error("This export lacks the older Pyodide.");
  const total = Object.values(first).reduce((sum, { size }) => sum + size, 0);
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const numbers = new Intl.NumberFormat(document.documentElement.lang, digits);
  const megabytes = (bytes) => numbers.format(bytes / 1e6);
  let received = 0;

  function count(chunk, onward) {
    received += chunk.length;
    bar.value = received / total;
    bar.nextElementSibling.textContent = `${megabytes(received)} / ${megabytes(total)} MB`;
    onward.enqueue(chunk);
  }

  async function part([file, { url }]) {
    const [name] = file.split(".");
    const response = await fetch(absolute(url));
    if (response.status === 410) location.reload(); // a newer export has just taken over
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    const plain = new Response(Unpacker ? counted.pipeThrough(new Unpacker("gzip")) : counted, {
      headers: { "Content-Type": name === "wasm" ? "application/wasm" : "application/octet-stream" },
    });
    return [name, await (name === "wasm" ? WebAssembly.compileStreaming(plain) : plain.blob())];
  }

  const { wasm, ...parts } = Object.fromEntries(await Promise.all(Object.entries(first).map(part)));
  const addresses = Object.entries(later).map(([name, { url }]) => [name, absolute(url)]);
  return { wasm, parts, later: Object.fromEntries(addresses) };
}

// Resolves once Python is up in the worker.
function startWorker(role, python, listen) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(absolute(setup.worker), { type: "module", name: role });
    worker.onerror = (event) => reject(new Error(event.message ?? "The worker did not load."));
    worker.onmessage = ({ data }) => {
      if (data.ready) resolve(worker);
      else if (data.outdated) location.reload();
      else listen(data);
    };
    worker.postMessage({ role, ...python });
  });
}

// Takes one job at a time, and of those that wait only the newest. If it cannot work, it answers
// with no result, and the table's worker does the job itself.
function makeThinker(python, answer) {
  let current, waiting;
  let broken = false;
  const started = startWorker("thinker", python, (data) => "number" in data && done(data)).then(
    (worker) => Object.assign(worker, { onerror: breakDown }),
    () => (broken = true),
  );

  function done(reply) {
    if (current) answer({ number: current.number, result: reply?.result });
    [current, waiting] = [waiting, null];
    if (current) begin();
  }

  async function begin() {
    const worker = await started;
    if (broken) done();
    else worker.postMessage(current);
  }

  function breakDown() {
    broken = true;
    done();
  }

  return function think(job) {
    if (current) waiting = job;
    else begin((current = job));
  };
}

async function start() {
  const [{ mount }, python] = await Promise.all([import(absolute(setup.module)), download()]);
  tell("python");
  // Both workers start at once, so that neither is still starting during the first taps.
  const think = makeThinker(python, (reply) => table.postMessage(reply));
  let board;

  function show(next) {
    const isFirst = !loading.hidden && next.html;
    board.show(next);
    if (!isFirst) return;
    loading.hidden = true;
    performance.mark("playable");
    dispatchEvent(new Event("boxgames-playable"));
  }

  const table = await startWorker("table", python, (data) => {
    if (data.page) show(JSON.parse(data.page));
    else if (data.work) think(data);
    else if (data.step) tell(data.step);
  });
  table.onerror = fail;
  const send = (event) => table.postMessage({ event: JSON.stringify(event) });
  board = mount(document.querySelector("#board"), { app: true, send });
}

loading.querySelector("button").onclick = () => location.reload();
start().catch(fail);
