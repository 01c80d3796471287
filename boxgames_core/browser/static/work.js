// Keeps a lesson's work in the browser, as JSON below `boxgames.lesson.<name>.`.

const WORK_CHANGED = "boxgames:work";

// Each widget has its own copy of this module. What the storage refused, they share here.
const unkeptWork = (window[Symbol.for("boxgames.unkept")] ??= new Map());

function inStorage(action) {
  try {
    return action();
  } catch {
    return null; // it is blocked or full, or holds no JSON
  }
}

// Voilà's own page for a single notebook has no address, but the notebook's name as its title.
function nameOfPage() {
  const path = (document.body.dataset.path ?? location.pathname).replace(/\/(index\.html)?$/, "");
  const last = path.split("/").pop();
  return (inStorage(() => decodeURIComponent(last)) ?? last).replace(/\.ipynb$/, "") || document.title;
}

// Without a name, the page's counts.
export function keptWork(lesson) {
  const name = lesson || nameOfPage();
  const prefix = `boxgames.lesson.${name.replaceAll(".", "%2E")}.`;
  const tell = (detail) => dispatchEvent(new CustomEvent(WORK_CHANGED, { detail: { prefix, ...detail } }));

  const inTab = (key) => unkeptWork.get(prefix + key) ?? inStorage(() => sessionStorage.getItem(prefix + key));
  const read = (key) => inStorage(() => JSON.parse(inTab(key) ?? localStorage.getItem(prefix + key)));

  function forgetInTab(key) {
    unkeptWork.delete(prefix + key);
    inStorage(() => sessionStorage.removeItem(prefix + key));
  }

  function remove(key) {
    forgetInTab(key);
    inStorage(() => localStorage.removeItem(prefix + key));
  }

  function keys() {
    const stored = [() => localStorage, () => sessionStorage].flatMap((store) => inStorage(() => Object.keys(store())) ?? []);
    const ours = [...new Set([...stored, ...unkeptWork.keys()])].filter((key) => key.startsWith(prefix));
    return ours.map((key) => key.slice(prefix.length)).filter((key) => key !== "afresh").sort();
  }

  // Whether it will outlast this tab. Null removes the key.
  function write(key, value) {
    const text = JSON.stringify(value);
    const isKept = value === null || Boolean(inStorage(() => localStorage.setItem(prefix + key, text) ?? true));
    if (value === null) remove(key);
    else if (isKept) forgetInTab(key);
    else if (inStorage(() => sessionStorage.setItem(prefix + key, text) ?? true)) unkeptWork.delete(prefix + key);
    else unkeptWork.set(prefix + key, text);
    tell({ key, writer: read });
    return isKept;
  }

  // Calls `changed(value)` when anybody else changes the key, in this tab or another. A null key is any key.
  function watch(key, changed, signal) {
    function here({ detail }) {
      const isOurs = detail.prefix === prefix && detail.writer !== read;
      if (isOurs && (key ?? detail.key) === detail.key) changed(read(detail.key));
    }
    function elsewhere(event) {
      if (event.key === null || (key === null ? event.key?.startsWith(prefix) : event.key === prefix + key)) changed(read(key));
    }
    addEventListener(WORK_CHANGED, here, { signal });
    addEventListener("storage", elsewhere, { signal });
  }

  // The key `afresh` changes last, for those who start over as a whole.
  function clear() {
    const all = keys();
    all.forEach(remove);
    for (const key of all) tell({ key });
    inStorage(() => localStorage.setItem(`${prefix}afresh`, Date.now()));
    tell({ key: "afresh" });
  }

  return {
    name,
    read,
    write,
    watch,
    clear,
    entries: () => Object.fromEntries(keys().map((key) => [key, read(key)])),
    isKept: (key) => inStorage(() => localStorage.length) !== null && (key ? [key] : keys()).every((each) => !inTab(each)),
  };
}
