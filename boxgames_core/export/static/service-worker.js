// Keeps the whole site for playing offline. The export writes FILES above this line: each
// file's fingerprint by its path. A new export is fetched completely before it replaces the old
// one. Saved games are in localStorage, which a service worker cannot touch.
const BASE = new URL("./", location).href;
const CACHE = `boxgames ${BASE}`;

const ANY = { ignoreVary: true };

const encoded = (path) => path.split("/").map(encodeURIComponent).join("/");
const address = (path) => `${BASE}${encoded(path)}?v=${FILES[path]}`;

async function fingerprint(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content), 0, 6);
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// While a new export is being uploaded, some files are still the old ones. Text is not checked,
// as hosts may rewrite it.
async function download(path, cache = "default") {
  const response = await fetch(address(path), { cache });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  const content = await response.arrayBuffer();
  if (/\.(bin|zip|wasm)$/.test(path) && (await fingerprint(content)) !== FILES[path]) {
    if (cache === "reload") throw new Error(`${path} belongs to another export`);
    return download(path, "reload");
  }
  // A fresh response: some hosts redirect index.html, and a page may not load from a redirect.
  return new Response(content, { headers: response.headers });
}

// Storing the site takes CPU and network, so it waits while somebody taps or the computer thinks.
const QUIET = 1000;
let busy = 0;
const boards = new BroadcastChannel("boxgames busy");
boards.onmessage = () => (busy = Date.now());

async function quiet() {
  while (Date.now() - busy < QUIET) await new Promise((wake) => setTimeout(wake, QUIET / 4));
}

async function fetchAll() {
  const cache = await caches.open(CACHE);
  const isCurrent = "DecompressionStream" in self; // an older browser may be updated, and keeps both
  const wanted = Object.keys(FILES).filter((path) => !(isCurrent && path.startsWith("python/older/")));
  const fetchSome = async () => {
    for (let path; (path = wanted.shift()); ) {
      await quiet();
      if (!(await cache.match(address(path), ANY))) await cache.put(address(path), await download(path));
    }
  };
  await Promise.all([fetchSome(), fetchSome(), fetchSome()]);
}

async function dropOlderFiles() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(FILES).map((path) => new URL(address(path)).href));
  for (const request of await cache.keys()) {
    if (!wanted.has(request.url)) await cache.delete(request);
  }
}

function pathOf(url) {
  try {
    const path = decodeURIComponent(url.pathname.slice(new URL(BASE).pathname.length));
    return path.replace(/(^|\/)$/, "$1index.html");
  } catch {
    return "";
  }
}

async function kept(path, request) {
  const copy = await caches.match(address(path), { cacheName: CACHE, ...ANY });
  if (!copy) return fetch(request);
  const version = new URL(request.url).searchParams.get("v");
  const fromOlderPage = request.mode !== "navigate" && version && version !== FILES[path];
  return fromOlderPage ? new Response(null, { status: 410 }) : copy;
}

addEventListener("install", (event) => event.waitUntil(fetchAll().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim().then(dropOlderFiles)));
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(BASE)) return;
  const path = pathOf(url);
  if (Object.hasOwn(FILES, path)) {
    event.respondWith(kept(path, event.request));
  } else if (Object.hasOwn(FILES, `${path}/index.html`)) {
    event.respondWith(Response.redirect(`${url.origin}${url.pathname}/${url.search}`));
  }
});
