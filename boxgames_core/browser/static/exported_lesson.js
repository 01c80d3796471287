// A lesson on the static site: one worker runs all its cards and boards. Stills stand in until then.

import { mountCard } from "./cards.js";
import { mountKept } from "./kept.js";
import { makePython } from "./python.js";

function bringLessonToLife() {
  const setup = JSON.parse(document.querySelector("#setup").textContent);
  const python = makePython(setup, document.querySelector("#loading"));
  const views = setup.parts.map(() => []); // a notebook may show one part in several places

  function listen({ part, page }) {
    for (const view of views[part]) view.show(JSON.parse(page));
  }

  const started = python.download().then((files) => python.startWorker("lesson", files, listen));
  started.then((worker) => {
    worker.onerror = python.fail;
    python.playable();
  }, python.fail);

  for (const el of document.querySelectorAll("[data-part]")) {
    const part = Number(el.dataset.part);
    const described = setup.parts[part];
    const post = (worker, event) => worker.postMessage({ part, described: JSON.stringify(described), event });
    const send = (event) => void started.then((worker) => post(worker, JSON.stringify(event)), () => {});
    views[part].push(described.card ? mountCard(el, described, send) : mountKept(el, { app: false, send }, described.kept));
  }
}

bringLessonToLife();
