// Brings the kernel's outputs into the page. Each is drawn unseen, and then takes its still's place.

const cells = document.getElementById("bx-cells");
const OUTPUT = '[type="application/vnd.boxgames.output+json"]';
const WIDGET = "application/vnd.jupyter.widget-view+json";
const BLANK_FOR = 5; // seconds, after which another author's widget is taken to show nothing
const stillCards = new Map();

let pressed = null;
addEventListener("pointerdown", ({ target }) => (pressed = target), true);
for (const kind of ["click", "pointercancel"]) addEventListener(kind, () => (pressed = null), true);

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

// A box counts as drawn before its children are, and an anywidget before its module has come.
async function isDrawn(model) {
  await until(() => Object.keys(model.views).length, BLANK_FOR);
  const views = await Promise.all(Object.values(model.views));
  const kind = model.get("_anywidget_id");
  const isFilled = ({ el }) => el.hasChildNodes() || el.matches(".bxl-attendant");
  if (kind) await until(() => views.every(isFilled), kind.startsWith("boxgames_core.") ? Infinity : BLANK_FOR);
  await Promise.all((model.get("children") ?? []).map(isDrawn));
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
  if (kind === WIDGET) await isDrawn(await manager.get_model(output.data[WIDGET].model_id));
}

async function bringToLife(outputs, manager, beforeSwap) {
  await Promise.allSettled([...outputs.querySelectorAll(OUTPUT)].map((script) => draw(script, manager)));
  await Promise.allSettled([...outputs.querySelectorAll('img[src^="data:"]')].map((image) => image.decode()));
  await until(() => !outputs.querySelector(':is(.bxl, .bx)[aria-busy="true"]')); // with its kept work
  await until(() => !pressed || !outputs.parentElement.contains(pressed), BLANK_FOR); // The tap is for the still.
  steadily(() => {
    beforeSwap();
    swap(outputs);
  });
}
