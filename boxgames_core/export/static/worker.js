// Python in a worker. The first message says which it is: a game's table, its thinker, or a lesson.
const asURL = (blob, type) => URL.createObjectURL(new Blob([blob], { type }));

async function startPython({ parts, wasm, later }) {
  // The page has compiled the WebAssembly, once for both workers. Pyodide has no option for
  // that, so it is sent to an empty address and its one call to compile is answered here.
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports).catch(reportError),
  });
  const { loadPyodide } = await import(asURL(parts.loader, "text/javascript"));
  const runtime = await import(asURL(parts.runtime, "text/javascript"));
  const pyodide = await loadPyodide({
    indexURL: "data:,/",
    packageBaseUrl: "data:,/",
    createPyodideModule: runtime.default, // the older Pyodide has set a global instead
    lockFileURL: asURL(parts.lock, "application/json"),
    stdLibURL: asURL(parts.stdlib, "application/zip"),
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  postMessage({ step: "box" });
  for (const archive of [parts.box, parts.lessons].filter(Boolean)) {
    pyodide.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir: "/box" });
  }
  pyodide.pyimport("sys").path.insert(0, "/box");
  const driver = pyodide.pyimport("boxgames_core.export.driver");
  driver.fetch_with((name, target) => pyodide.FS.writeFile(target, download(later[name])));
  return { driver, toPython: pyodide.toPy, load: pyodide.pyimport };
}

// Python cannot wait for a promise in the middle of opening a file, so this blocks.
function download(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status === 410) postMessage({ outdated: true });
  if (request.status !== 200) throw new Error(`${url} answered ${request.status}`);
  return new Uint8Array(request.response);
}

// Python's objects are not collected while JavaScript holds them, so these two let go at once.
function withBytes(call, proxy) {
  const result = call(proxy);
  proxy?.destroy();
  return result;
}

function toBytes(proxy) {
  const bytes = proxy?.toJs();
  proxy?.destroy();
  return bytes;
}

function thinker({ driver, toPython }) {
  return ({ number, work }) => {
    postMessage({ number, result: toBytes(withBytes(driver.think, toPython(work))) });
  };
}

function table({ driver, toPython }) {
  const box = driver.Driver({
    show: (page) => postMessage({ page }),
    wait: (number, seconds) => void setTimeout(() => box.answer(number), seconds * 1000),
    think: (number, work) => postMessage({ number, work: work.toJs() }),
  });
  return ({ event, number, result }) =>
    event ? box.receive(event) : withBytes((bytes) => box.answer(number, bytes), toPython(result));
}

// Each card and board has a driver of its own. With no thinker to answer, it does its jobs itself.
function lesson({ load }) {
  const [parts, drivers] = [load("boxgames_core.export.lesson_driver"), []];

  function make(part, described) {
    const later = (number, seconds) => void setTimeout(() => drivers[part].answer(number), seconds * 1000);
    return parts.driver({ show: (page) => postMessage({ part, page }), wait: later, think: (number) => later(number, 0) }, described);
  }

  return ({ part, described, event }) => (drivers[part] ??= make(part, described)).receive(event);
}

// Whatever goes wrong reaches the page as an error, so that it never waits in silence.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
addEventListener("messageerror", () => reportError(new Error("A message could not be read.")));
onmessage = async ({ data: setup }) => {
  const answer = { table, thinker, lesson }[setup.role](await startPython(setup));
  onmessage = ({ data }) => answer(data);
  postMessage({ ready: true });
};
