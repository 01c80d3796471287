// Hands files in to a class, one by one, and reports on each. Only the server reads them.

const NOT_YET = { status: 503, pause: 1000, patience: 180_000 }; // ms

export async function deskPost(address, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(address, request).catch(() => null);
  return { status: reply?.status, ...(await reply?.json().catch(() => null)) };
}

function inBase64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.error ? null : (reader.result.split(";base64,")[1] ?? ""));
    reader.readAsDataURL(file);
  });
}

// `findClass(files)` gives the `code` of the class that takes them, or an `error`.
export function offerFiles({ base, files: { words, most } }, findClass, finished = () => {}) {
  const [button, input, line, list] = document.querySelector("#files").children;
  const say = (key, values) => words[key].replace(/#([a-z]+)/g, (_, name) => values[name]);

  async function handIn(file, code, deadline) {
    if (file.size > most) return { error: words.large };
    const data = await inBase64(file);
    if (data === null) return { error: words.unreadable };
    const body = { file: file.name, data, language: document.documentElement.lang };
    for (;;) {
      const answer = await deskPost(`${base}api/classes/${code}/hand-ins`, body);
      if (answer.status !== NOT_YET.status || performance.now() > deadline) return answer;
      line.textContent = answer.error ?? words.unreachable;
      await new Promise((resolve) => setTimeout(resolve, NOT_YET.pause));
    }
  }

  function report(file, { result, name, remarks = [], error = words.unreachable }) {
    const item = Object.assign(document.createElement("li"), { className: result ? "good" : "bad" });
    const outcome = result ? say(result, { name }) : say("left_out", { cause: error });
    item.append(Object.assign(document.createElement("b"), { textContent: file.name }), [outcome, ...remarks].join(" "));
    list.insertBefore(item, result ? null : list.querySelector(".good"));
    return Boolean(result);
  }

  async function load(files) {
    const total = files.length;
    button.disabled = true;
    list.replaceChildren();
    const found = await findClass(files.filter((file) => file.size <= most));
    const deadline = performance.now() + NOT_YET.patience;
    let done = 0;
    for (const [index, file] of files.entries()) {
      line.textContent = say("progress", { done: index + 1, total });
      done += report(file, found.code ? await handIn(file, found.code, deadline) : found);
    }
    line.textContent = say("total", { done, total });
    button.disabled = false;
    if (found.code) finished(line, done);
  }

  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // so that the same files can be chosen again
    if (files.length) load(files);
  });
}
