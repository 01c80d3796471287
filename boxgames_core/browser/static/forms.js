// Buttons, dialogs, uploads and links to copy.

const MAX_BYTES = 2_000_000;

export function watchForms(root, send, notify, signal) {
  const on = (type, listener, options) => root.addEventListener(type, listener, { signal, ...options });
  const close = () => send({ do: "press", name: "close" });

  async function copy(field) {
    if (field.select) field.select();
    else getSelection().selectAllChildren(field);
    // A page served to the room over plain HTTP has no navigator.clipboard.
    const done = await navigator.clipboard?.writeText(field.value ?? field.textContent).then(() => true, () => false);
    if (done || document.execCommand("copy")) notify("copied");
  }

  on("click", ({ target }) => {
    const button = target.closest("[data-do]:not([aria-disabled])");
    const { do: name, needs, steps } = button?.dataset ?? {};
    if (button) send({ do: "press", name, needs, steps });
    else if (target.matches("dialog")) close();
    else if (target.matches("[data-copy]")) copy(target);
    else if (target.closest("[data-copies]")) copy(target.closest(".bx-picture").querySelector("[data-copy]"));
  });
  on("close", ({ target }) => target.isConnected && close(), { capture: true });
  on("submit", (event) => {
    event.preventDefault();
    const data = event.target.querySelector("textarea, input").value;
    if (new Blob([JSON.stringify(data)]).size > 2 * MAX_BYTES || data.length > MAX_BYTES) notify("too_large");
    else send({ do: event.target.dataset.sends ?? "text", data });
  });
  on("change", ({ target }) => {
    const file = target.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => send({ do: "file", data: reader.result.split(",")[1] ?? "" });
    reader.onloadend = () => (target.value = "");
    if (file.size > MAX_BYTES) notify("too_large");
    else reader.readAsDataURL(file);
  });
}
