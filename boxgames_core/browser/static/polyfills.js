// What anywidget calls and Safari has only since 17.4 and 16. It must run before any widget does.

AbortSignal.any ??= (signals) => { // eslint-disable-line -- the polyfill
  const controller = new AbortController();
  for (const signal of signals) {
    const follow = () => controller.abort(signal.reason);
    if (signal.aborted) follow();
    else signal.addEventListener("abort", follow, { signal: controller.signal });
  }
  return controller.signal;
};

AbortSignal.timeout ??= (milliseconds) => { // eslint-disable-line -- the polyfill
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException("Timed out", "TimeoutError")), milliseconds);
  return controller.signal;
};

// Installed as a JupyterLab extension without plugins, this file also reaches Lab and any Voilà.
(window._JUPYTERLAB ??= {}).boxgames = { init() {} };
