// The sheets to print. An address that ends in #pupil-7 keeps only that pupil's.

function chooseSheets() {
  const chosen = document.getElementById(location.hash.slice(1));
  for (const sheet of document.querySelectorAll("article")) sheet.hidden = Boolean(chosen) && sheet !== chosen;
}

addEventListener("hashchange", chooseSheets);
document.querySelector("#print").addEventListener("click", () => print());
chooseSheets();
