// Animates from one scene's pieces to the next's. Pieces have no identity: those of one kind are
// paired, the nearest first, and the ones left over enter or leave.

const pointIn = (text) => text.match(/-?[\d.]+/g).map(Number);
export const placeOf = (piece) => pointIn(piece.getAttribute("transform"));
const gap = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
const shift = ([x, y], [u, v]) => `translate(${x - u}px, ${y - v}px)`;
const SLIDE = { duration: 260, easing: "cubic-bezier(.3, 0, .2, 1)" };

// Where a piece is seen: a dragged one is not where Python last put it.
const seenAt = (piece) => piece.draggedTo ?? placeOf(piece);

function pairUp(before, after) {
  const pairs = new Map();
  const free = new Set(before);
  const label = (piece) => piece.dataset.kind + piece.getAttribute("transform");
  const standing = new Map(before.filter((p) => !p.draggedTo).map((p) => [label(p), p]));
  for (const piece of after) {
    const same = standing.get(label(piece));
    if (free.delete(same)) pairs.set(piece, same);
  }
  const candidates = after
    .filter((piece) => !pairs.has(piece))
    .flatMap((piece) =>
      [...free]
        .filter((old) => old.dataset.kind === piece.dataset.kind)
        .map((old) => ({ piece, old, far: gap(seenAt(old), placeOf(piece)) })),
    )
    .sort((a, b) => a.far - b.far);
  for (const { piece, old } of candidates) {
    if (!pairs.has(piece) && free.delete(old)) pairs.set(piece, old);
  }
  return { pairs, leaving: free };
}

function offStage(piece) {
  if (piece.dataset.home) {
    return { transform: `${shift(pointIn(piece.dataset.home), placeOf(piece))} scale(.6)`, opacity: 0.2 };
  }
  const turn = piece.dataset.entrance === "roll" ? "translate(60px, -30px) rotate(400deg)" : "";
  return { transform: `${turn} scale(.3)`, opacity: 0 };
}

function slide(piece, old) {
  const drawing = piece.firstChild;
  const [from, to] = [seenAt(old), placeOf(piece)];
  if (gap(from, to) < 1) return;
  // Measuring forces a layout, so it is kept for a piece whose drawing has changed.
  const same = old.firstChild.innerHTML === drawing.innerHTML;
  const grown = same ? 1 : old.firstChild.getBBox().width / drawing.getBBox().width || 1;
  drawing.animate([{ transform: `${shift(from, to)} scale(${grown})` }, { transform: "none" }], SLIDE);
}

export function movePieces(layer, fresh, animated) {
  const before = [...layer.children].filter((piece) => !piece.leaving && !piece.inHand);
  const inHand = [...layer.children].filter((piece) => piece.inHand);
  const { pairs, leaving } = pairUp([...before, ...inHand], [...fresh.children]);
  const moved = [];
  // A piece that has not changed keeps its element, and so any slide or drag that is under way.
  const pieces = [...fresh.children].map((piece) => {
    const old = pairs.get(piece);
    if (old?.inHand || (old && !old.draggedTo && old.isEqualNode(piece))) return old;
    moved.push([piece, old]);
    return piece;
  });
  const staying = new Set(pieces);
  const replaced = [...layer.children].filter((piece) => !staying.has(piece) && !piece.leaving);
  // Python's order decides what lies on top, but a piece in the hand is above all.
  let cursor = layer.firstChild;
  for (const piece of pieces.sort((a, b) => Number(!!a.inHand) - Number(!!b.inHand))) {
    while (cursor && !staying.has(cursor)) cursor = cursor.nextSibling;
    if (piece === cursor) cursor = cursor.nextSibling;
    else layer.insertBefore(piece, cursor);
  }
  for (const [piece, old] of animated ? moved : []) {
    const duration = piece.dataset.entrance === "roll" ? 480 : SLIDE.duration;
    if (old) slide(piece, old);
    else piece.firstChild.animate([offStage(piece), { transform: "none" }], { ...SLIDE, duration });
  }
  for (const piece of replaced) {
    if (animated && leaving.has(piece) && piece.dataset.entrance !== "roll") {
      piece.leaving = true;
      piece.removeAttribute("data-on");
      piece.firstChild.animate([{}, offStage(piece)], SLIDE).finished.finally(() => piece.remove());
    } else piece.remove();
  }
}
