// ipywidgets sends a control's next value only once the last one is answered. If the line drops
// that answer, it waits for ever. This asks after an overdue one, and sends the value again.

const OVERDUE = 2000;
const RESENT = "boxgames:resent";

// For all widgets of the page, given any one's model or their manager. Calling it again does no harm.
export async function resendLostValues(known) {
  let base = known.send_sync_message ? known : await Object.values(known._models)[0];
  while (base && !Object.hasOwn(base, "send_sync_message")) base = Object.getPrototypeOf(base);
  if (!base || base.resendsLostValues) return;
  base.resendsLostValues = true;

  const send = base.send_sync_message;
  const newest = new WeakMap();
  base.send_sync_message = function (state, callbacks) {
    const sent = { ...state };
    newest.set(this, sent);
    const isOpen = () => this.comm && this._pending_msgs > 0 && newest.get(this) === sent;

    // A kernel answers in order. So a busy one is not mistaken for a lost message.
    const status = ({ content }) => {
      if (content.execution_state !== "idle" || !isOpen()) return;
      this._msg_buffer = { ...sent, ...this._msg_buffer };
      this._msg_buffer_callbacks ??= {};
      for (const name of Object.keys(this._msg_buffer)) this._attrsToUpdate.add(name);
      this._pending_msgs = 1;
      this._handle_status({ content });
      dispatchEvent(new Event(RESENT));
    };
    const ask = (wait) =>
      setTimeout(() => {
        if (!isOpen()) return;
        ask(Math.min(wait * 1.3, 5 * OVERDUE));
        if ((this.widget_manager.kernel?.connectionStatus ?? "connected") !== "connected") return;
        this.comm.send({ method: "update", state: {}, buffer_paths: [] }, { iopub: { status } });
      }, wait);
    ask(OVERDUE);
    return send.call(this, state, callbacks);
  };
}

// What the kernel drew for the lost value may be lost as well.
export function refreshAfterLoss(model, signal) {
  addEventListener(RESENT, () => model.comm?.send({ method: "request_state" }, {}), { signal });
}
