// Keeps the reader's place while cells change, and over a reload.

const PLACE = `boxgames.place.${location.pathname}`;
const topOf = (cell) => cell.getBoundingClientRect().top;

// The cell in which the reader types, or else the first that begins on the screen.
function landmark() {
  const shown = [...document.querySelectorAll("[data-cell]")].filter((cell) => cell.offsetHeight);
  const inSight = shown.filter((cell) => topOf(cell) >= 0 && topOf(cell) < innerHeight);
  const above = shown.filter((cell) => topOf(cell) < 0).at(-1);
  return inSight.find((cell) => cell.contains(document.activeElement)) ?? inSight[0] ?? above;
}

const placeNow = (cell = scrollY > 0 && landmark()) => (cell ? { cell: cell.dataset.cell, top: topOf(cell) } : null);

// Whether it got there. The cell may not have come yet, nor all that follows it.
function goTo({ cell, top }) {
  const found = document.querySelector(`[data-cell="${Number(cell)}"]`);
  if (!found?.offsetHeight) return false;
  if (Math.abs(topOf(found) - top) >= 1) scrollBy(0, topOf(found) - top);
  return Math.abs(topOf(found) - top) < 2;
}

// What the page that was here before has left behind. The storage may be blocked.
function leftBehind() {
  try {
    const isBack = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    return (isBack && JSON.parse(sessionStorage.getItem(PLACE))) || {};
  } catch {
    return {};
  }
}

const before = leftBehind();
let wanted = before.place;

// Safari would let the text jump when something above it changes its height.
function steadily(change) {
  const place = placeNow();
  change();
  if (place) goTo(place);
  if (wanted && goTo(wanted)) wanted = null;
}

// `more()` gives what else the next page is to know.
function keepPlace(more) {
  history.scrollRestoration = "manual";
  for (const kind of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(kind, () => (wanted = null), { capture: true, passive: true });
  }
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(PLACE, JSON.stringify({ place: wanted ?? placeNow(), ...more() }));
    } catch {
      // The next page begins at the top.
    }
  });
}
