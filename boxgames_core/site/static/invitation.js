// Leads from an invitation to its board, in the language that this browser has chosen or prefers.
(() => {
  const boards = new Map(Object.entries(JSON.parse(document.getElementById("boards").textContent)));
  let chosen = null;
  try {
    chosen = localStorage.getItem("boxgames.language");
  } catch {
    // Storage is blocked.
  }
  const wishes = [chosen, ...navigator.languages, document.documentElement.lang];
  const languages = wishes.map((wish) => String(wish).toLowerCase().split(/[-_]/)[0]);
  location.replace(boards.get(languages.find((language) => boards.has(language))));
})();
