// Brings the kernel's outputs into the page. Each is drawn unseen, and then takes its still's place.

const cells = document.getElementById("bx-cells");
const OUTPUT = '[type="application/vnd.boxgames.output+json"]';
const WIDGET = "application/vnd.jupyter.widget-view+json";
const DRAWING_TIME = 20; // seconds, after which an output is shown as it is
const stillCards = new Map();

let fingers = 0;
addEventListener("pointerdown", () => (fingers = 1), true);
for (const kind of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(kind, (event) => (kind !== "blur" || event.target === window) && setTimeout(() => (fingers = 0), 100), true);
}

// They keep their taps in the browser, where the live ones will find them.
function mountStillCards() {
  for (const el of cells.querySelectorAll("[data-described]")) {
    stillCards.set(el, mountCard(el, JSON.parse(el.dataset.described), () => {}));
  }
}

function discard(still) {
  for (const el of still.querySelectorAll("[data-described]")) stillCards.get(el)?.remove();
  still.remove();
}

// Gives the outputs that are yet to be drawn.
function takeCells(html) {
  const live = Object.assign(document.createElement("template"), { innerHTML: html }).content.querySelector("main");
  const isSame = live.dataset.version === cells.dataset.version; // or the teacher has just saved
  const stills = new Map([...cells.children].map((cell) => [isSame ? cell.dataset.cell : cell, cell]));
  const coming = [];
  let last = null;
  steadily(() => {
    for (const fresh of [...live.children]) {
      const cell = stills.get(fresh.dataset.cell) ?? document.adoptNode(fresh);
      stills.delete(fresh.dataset.cell);
      if (cell === fresh) cells.insertBefore(cell, last ? last.nextSibling : cells.firstChild);
      last = cell;
      if (!fresh.matches(".bx-outputs")) continue;
      const outputs = Object.assign(document.createElement("div"), { className: "bx-coming" });
      outputs.append(...fresh.childNodes);
      if (cell === fresh) cell.append(document.getElementById("bx-blank").content.cloneNode(true));
      cell.className = fresh.className;
      cell.append(outputs);
      if (outputs.querySelector(OUTPUT)) coming.push(outputs);
      else swap(outputs);
    }
    stills.forEach(discard);
  });
  return coming;
}

function swap(outputs) {
  const stills = [...outputs.parentElement.children].filter((each) => each !== outputs);
  const focusable = (root) => [...root.querySelectorAll("[data-card] :is(input, textarea, button)")];
  const had = document.activeElement;
  const next = focusable(outputs)[stills.flatMap(focusable).indexOf(had)];
  outputs.className = "bx-live";
  next?.focus({ preventScroll: true }); // while the old field is there, so that a keyboard stays
  if (Number.isInteger(had?.selectionStart)) next?.setSelectionRange?.(had.selectionStart, had.selectionEnd);
  stills.forEach(discard);
}

// A box counts as drawn before its children are.
async function allViews(model) {
  while (!Object.keys(model.views).length) await pause(0.02);
  await Promise.all([...Object.values(model.views), ...(model.get("children") ?? []).map(allViews)]);
}

async function draw(script, manager) {
  const output = JSON.parse(script.textContent);
  const kind = manager.rendermime.preferredMimeType(output.data, "any");
  if (!kind) return;
  const view = manager.rendermime.createRenderer(kind);
  view.addClass("jp-OutputArea-output");
  const drawn = view.renderModel(output);
  view.constructor.attach(view, script.parentElement);
  script.remove();
  await drawn;
  if (kind === WIDGET) await allViews(await manager.get_model(output.data[WIDGET].model_id));
}

async function bringToLife(outputs, manager, beforeSwap) {
  async function drawn() {
    await Promise.allSettled([...outputs.querySelectorAll(OUTPUT)].map((script) => draw(script, manager)));
    await Promise.allSettled([...outputs.querySelectorAll("img")].map((image) => image.decode()));
    while (outputs.querySelector('.bxl[aria-busy="true"], .bx[aria-busy="true"]')) await pause(0.05);
  }
  await Promise.race([drawn(), pause(DRAWING_TIME)]);
  while (fingers && outputs.parentElement.matches(":active, :hover")) await pause(0.05); // The tap is for the still.
  steadily(() => {
    beforeSwap();
    swap(outputs);
  });
}
