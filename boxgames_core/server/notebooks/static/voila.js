// Loads Voilà's front end into the page, while the kernel is on its way.

const added = (parent, name, properties) => parent.appendChild(Object.assign(document.createElement(name), properties));

// Voilà starts at the window's load event. That has passed, so it now waits for ours.
async function loadVoila(kernelId) {
  let reply;
  while (!(reply = await ask("api/front-end", 120))?.json) await pause(2);
  const { config, styles } = reply.json;
  await until(() => document.readyState === "complete");
  await pause(0);
  const textContent = JSON.stringify({ ...config, kernelId });
  added(document.head, "script", { id: "jupyter-config-data", type: "application/json", textContent });
  for (const [href, media] of Object.entries(styles)) {
    document.getElementById("bx-style").before(added(document.head, "link", { rel: "stylesheet", href, media }));
  }
  for (const name of isBox ? ["voila.js"] : ["voila-style.js", "voila.js"]) {
    added(document.head, "script", { src: `${config.fullStaticUrl}/${name}`, async: false });
  }
  return config;
}

// Gives the widget manager, or nothing if Voilà could not reach the kernel.
async function startVoila({ fullLabextensionsUrl }) {
  // Once its scripts are there, the first thing that it does is to ask for the extensions.
  for (;;) {
    dispatchEvent(new Event("load"));
    if (document.querySelector(`script[src^="${fullLabextensionsUrl}"]`)) break;
    await pause(0.03);
  }
  await until(() => window.jupyterapp);
  await jupyterapp.started;
  return jupyterapp.widgetManager;
}

// anywidget gives a widget two seconds to load its module, and is then deaf to it for good. A slow
// tablet needs longer for a lesson's fifty, and there is no setting. Gives a function that ends this.
function bePatient() {
  /* eslint-disable no-restricted-properties -- polyfills.js supplies it */
  const { timeout } = AbortSignal;
  AbortSignal.timeout = (ms) => timeout.call(AbortSignal, Math.max(ms, 600_000));
  return () => (AbortSignal.timeout = timeout);
  /* eslint-enable no-restricted-properties */
}

// Voilà never asks twice for a script. One that the server does not have is no reason to start over.
function onLostScript(lost) {
  async function failed({ target }) {
    const address = target.matches?.("script, link") && (target.src || target.href);
    if (!address || !new URL(address).pathname.startsWith(`${base}static/`)) return;
    if ((await fetch(address, { method: "HEAD" }).catch(() => null))?.status !== 404) lost();
  }
  addEventListener("error", failed, true);
}
