// A short message from the browser's side, for what Python cannot know.

export function makeNotices(root, wordsFor) {
  const line = Object.assign(document.createElement("div"), { className: "bx-notice" });
  line.setAttribute("role", "alert");
  root.append(line);
  let timer;

  function show(key) {
    const words = wordsFor(key) ?? "";
    const parent = root.querySelector("dialog[open]") ?? root; // nothing else shows above a dialog
    if (words && line.parentNode !== parent) parent.append(line);
    if (line.textContent !== words) line.textContent = words;
  }

  return {
    lasting: (key) => timer || show(key),
    passing(key) {
      show(key);
      clearTimeout(timer);
      timer = setTimeout(() => show((timer = null)), key === "copied" ? 1500 : 7000);
    },
  };
}
