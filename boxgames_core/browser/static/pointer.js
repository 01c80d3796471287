// Turns presses on a board into taps and drags.

const DRAG_PIXELS = 8;
const FINGER = 44; // px

// The other spots that would lie under this touch, if each were as wide as a finger.
function spotsNear({ board, name, x, y }) {
  const reaches = (at, start, size) => Math.abs(at - start - size / 2) <= Math.max(size, FINGER) / 2;
  const near = [...board.querySelectorAll("[data-spot]")].filter((spot) => {
    const { left, top, width, height } = spot.getBoundingClientRect();
    return spot.dataset.spot !== name && reaches(x, left, width) && reaches(y, top, height);
  });
  return near.map((spot) => spot.dataset.spot).slice(0, 8).join() || undefined;
}

export function watchPointer(root, send, signal) {
  let press = null;
  let lastRelease = -Infinity;
  const on = (type, listener, options) => root.addEventListener(type, listener, { signal, ...options });
  const spotOf = (target) => target?.closest?.("[data-spot]");
  const mayDrag = (spot) => spot?.dataset.drag && root.querySelector("[data-state=active]");

  function lift() {
    const pieces = [...press.board.querySelectorAll("[data-on]")];
    press.piece = pieces.findLast((piece) => piece.dataset.on === press.name);
    press.dragging = true;
    if (press.piece) {
      press.piece.inHand = true;
      press.piece.parentNode.append(press.piece);
    }
    root.setPointerCapture(press.id);
    send({ do: "lift", spot: press.name });
  }

  function carry({ clientX, clientY }) {
    const { piece, board } = press;
    if (!piece?.isConnected) return;
    const point = new DOMPoint(clientX, clientY);
    const { x, y } = point.matrixTransform(piece.getScreenCTM().inverse());
    const there = point.matrixTransform(board.getScreenCTM().inverse());
    piece.firstChild.style.transform = `translate(${x}px, ${y}px) scale(1.15)`;
    press.at = [there.x, there.y];
  }

  // The next scene slides the piece from where it was let go: to its new place, or back.
  function release(target) {
    const { piece, name, at } = press;
    if (piece) Object.assign(piece, { inHand: false, draggedTo: at });
    const onto = root.contains(target) && spotOf(target)?.dataset.spot;
    send(onto && onto !== name ? { do: "drop", spot: name, onto } : { do: "look" });
  }

  on("pointerdown", (event) => {
    const spot = spotOf(event.target);
    if (!spot || event.button || !event.isPrimary || spot.matches("[data-taken]:not([data-steps])")) return;
    const { pointerId: id, clientX: x, clientY: y } = event;
    press = { id, x, y, name: spot.dataset.spot, board: spot.ownerSVGElement, draggable: mayDrag(spot), steps: spot.dataset.steps };
    press.near = spotsNear(press);
  });
  on("pointermove", (event) => {
    if (event.pointerId !== press?.id || !press.draggable) return;
    const far = Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS;
    if (far && !press.dragging) lift();
    if (press.dragging) carry(event);
  });
  on("pointerup", (event) => {
    if (event.pointerId !== press?.id) return;
    if (press.dragging) release(document.elementFromPoint(event.clientX, event.clientY));
    else send({ do: "touch", spot: press.name, near: press.near, steps: press.steps });
    [press, lastRelease] = [null, event.timeStamp];
  });
  on("pointercancel", () => {
    if (press?.dragging) release(null);
    press = null;
  });
  // A screen reader clicks without any pointer.
  on("click", (event) => {
    const spot = spotOf(event.target);
    if (spot && event.timeStamp - lastRelease > 700) send({ do: "touch", spot: spot.dataset.spot });
  });
  // A finger on a piece drags it; anywhere else, it scrolls the page.
  on("touchstart", (event) => mayDrag(spotOf(event.target)) && event.preventDefault(), { passive: false });
}
