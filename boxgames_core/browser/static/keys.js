// The keyboard: Tab reaches the board once, the arrows walk over it, Enter or Space touches.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const spotsIn = (root) => [...root.querySelectorAll("[data-spot]")];

function middleOf(spot) {
  const read = (name) => Number(spot.getAttribute(name));
  return [read("x") + read("width") / 2, read("y") + read("height") / 2];
}

function cheapest(spots, cost) {
  const costs = spots.map(cost);
  const least = Math.min(...costs);
  return least < Infinity ? spots[costs.indexOf(least)] : null;
}

function neighbour(root, spot, [dx, dy]) {
  const [x, y] = middleOf(spot);
  return cheapest(spotsIn(root), (other) => {
    const [u, v] = middleOf(other);
    const [ahead, aside] = [(u - x) * dx + (v - y) * dy, Math.abs((u - x) * dy + (v - y) * dx)];
    return ahead > 1 ? ahead + 2 * aside : Infinity;
  });
}

export function watchKeys(root, send, signal) {
  let place = [0, 0]; // where on the board the keyboard last was

  const nearest = () =>
    cheapest(spotsIn(root), (spot) => Math.hypot(...middleOf(spot).map((n, i) => n - place[i])));

  function markTabStop(stop) {
    // Each change of a tabindex makes the browser work out its styles, so touch as few as can be.
    for (const old of root.querySelectorAll('[data-spot][tabindex="0"]')) {
      if (old !== stop) old.setAttribute("tabindex", -1);
    }
    if (stop && stop.getAttribute("tabindex") !== "0") stop.setAttribute("tabindex", 0);
  }

  function onKey(event) {
    const spot = event.target.closest("[data-spot]");
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && "zy".includes(key) && !event.target.matches("textarea")) {
      send({ do: "press", name: key === "y" || event.shiftKey ? "redo" : "undo" });
    } else if (spot && event.key in DIRECTIONS) {
      neighbour(root, spot, DIRECTIONS[event.key])?.focus();
    } else if (spot && (key === "enter" || key === " ")) {
      send({ do: "touch", spot: spot.dataset.spot });
    } else if (event.key in DIRECTIONS && event.target.matches("[data-do=next], [data-do=previous]")) {
      const [dx] = DIRECTIONS[event.key];
      if (dx) send({ do: "press", name: dx > 0 ? "next" : "previous" });
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onFocus({ target }) {
    if (!target.dataset.spot) return;
    place = middleOf(target);
    markTabStop(target);
  }

  root.addEventListener("keydown", onKey, { signal });
  root.addEventListener("focusin", onFocus, { signal });

  // Call this after each change of the page, with the element that had the focus before.
  return function restoreFocus(focused) {
    markTabStop(root.querySelector('[data-spot][tabindex="0"]') ?? nearest());
    if (!focused || root.contains(document.activeElement)) return;
    const button = root.querySelector("button.bx-is-primary");
    const heir = focused.dataset.spot ? (nearest() ?? button) : (button ?? nearest());
    (focused.isConnected ? focused : (heir ?? root)).focus({ preventScroll: true });
  };
}
