// The static site's Python: downloads it with a progress bar, and starts it in workers.

// `setup` has the addresses and words, and `loading` is the panel that export/python_setup.py writes.
export function makePython(setup, loading) {
  const [message, bar] = loading.children;
  const here = location.href; // a board rewrites the page's address
  const absolute = (url) => new URL(url, here).href;

  // What came with Safari 16.4, like all that the current Pyodide needs.
  const Unpacker = window.DecompressionStream; // eslint-disable-line -- chooses the older Pyodide
  const { "rest.zip": olderRest, ...olderStart } = setup.older;
  const first = Unpacker ? setup.start : olderStart;
  const later = Unpacker ? setup.later : { ...setup.later, "rest.zip": olderRest };

  function tell(step) {
    message.textContent = setup.words[step];
    bar.removeAttribute("value"); // only the download can be measured
  }

  function fail(error) {
    console.error(error);
    tell(later["rest.zip"] ? "failed" : "needsNewer");
    loading.dataset.failed = "";
    loading.hidden = false;
  }

  function playable() {
    loading.hidden = true;
    performance.mark("playable");
    dispatchEvent(new Event("boxgames-playable"));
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
    tell("python");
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
        else if (!data.step) listen(data);
        else if (role !== "thinker") tell(data.step);
      };
      worker.postMessage({ role, ...python });
    });
  }

  loading.querySelector("button").onclick = () => location.reload();
  return { absolute, download, startWorker, playable, fail };
}
