// Watches the websocket to the kernel, which may die without a word, and opens it again.

const OVERDUE = 1500;
const SILENT = 3000; // ms in which the server has heard none of our calls
const RECONNECT_EVERY = 5000;
// What the kernel alone changes. A slider that was asked for its state would jump back.
const SHOWS = /^(Any|HTML|HTMLMath|Label|Image|Valid|\w+Progress)Model$/;

// Whatever the kernel sent as the line broke is lost.
async function refresh(manager) {
  const { content } = await manager.kernel.requestCommInfo({ target_name: "jupyter.widget" });
  for (const id of Object.keys(content.comms).filter((each) => manager.has_model(each))) {
    const model = await manager.get_model(id);
    if (SHOWS.test(model.name)) model.comm?.send({ method: "request_state" }, {});
  }
}

function watchLine(manager, brokeEarly) {
  const { kernel } = manager;
  const isOpen = () => kernel.connectionStatus === "connected";
  let wasOpen = isOpen();
  let asked = null; // when the first message went out that nothing has followed
  let reconnected = -Infinity;
  const waited = () => (asked === null ? 0 : performance.now() - asked);

  kernel.anyMessage.connect((_, { direction }) => (asked = direction === "send" ? (asked ?? performance.now()) : null));
  kernel.connectionStatusChanged.connect(() => {
    asked = null;
    if (wasOpen && !manager.restoredStatus) brokeEarly();
    else if (wasOpen && isOpen()) refresh(manager).catch(() => {}); // It broke again.
    wasOpen ||= isOpen();
  });

  return {
    isBroken: () => wasOpen && !isOpen(),
    isGone: () => kernel.isDisposed,
    // Each second. While an answer is overdue it calls, so that the server has something to hear.
    isDoubtful() {
      if (isOpen() && waited() > OVERDUE) kernel.requestCommInfo({ target_name: "none" }).catch(() => {});
      return !isOpen() || waited() > OVERDUE;
    },
    // The server is there, and has heard nothing on the socket for `silent` seconds.
    mend(silent) {
      const isDead = isOpen() ? waited() > OVERDUE + SILENT && silent * 1000 > SILENT : wasOpen;
      if (!isDead || performance.now() - reconnected < RECONNECT_EVERY) return;
      reconnected = performance.now();
      kernel.reconnect().catch(() => {});
    },
  };
}
