// A board's page on the static site: starts Python in two workers, and joins it to the board module.

import { makePython } from "./python.js";

const setup = JSON.parse(document.querySelector("#setup").textContent);
const loading = document.querySelector("#loading");
const { absolute, download, startWorker, playable, fail } = makePython(setup, loading);

// The board rewrites the page's address, which would move every relative one.
for (const link of document.querySelectorAll("link")) link.href = absolute(link.href);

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
  // Both workers start at once, so that neither is still starting during the first taps.
  const think = makeThinker(python, (reply) => table.postMessage(reply));
  let board;

  function show(next) {
    const isFirst = !loading.hidden && next.html;
    board.show(next);
    if (isFirst) playable();
  }

  const table = await startWorker("table", python, (data) => {
    if (data.page) show(JSON.parse(data.page));
    else if (data.work) think(data);
  });
  table.onerror = fail;
  const send = (event) => table.postMessage({ event: JSON.stringify(event) });
  board = mount(document.querySelector("#board"), { app: true, send });
}

start().catch(fail);
