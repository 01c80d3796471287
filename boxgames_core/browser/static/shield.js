// The second half of a double tap must not land on whatever the first half has brought up.

const DOUBLE_TAP = 400; // ms from one release to the next press
const REACTION = 250; // ms that anybody needs to take in a new page
const REACH = 26; // px that a finger strays between two taps

const meaningOf = (target) => target?.closest?.("[data-do], [data-spot]")?.dataset.key;

// Returns a function to call with each page that is shown.
export function makeShield(root, signal) {
  const shield = Object.assign(document.createElement("div"), { className: "bx-shield" });
  let page = null;
  let tap = null;
  let timer = null;

  function note({ target, clientX: x, clientY: y }) {
    if (target === shield) return;
    const key = target.closest?.("[data-steps]") ? null : meaningOf(target);
    const isButton = Boolean(target.closest?.("[data-do]"));
    tap = key && page && { x, y, key, isButton, page, until: performance.now() + DOUBLE_TAP };
  }

  // On the board, one place may well be tapped twice: a piece lands, and is picked up again.
  function meansSomethingElse() {
    if (meaningOf(document.elementFromPoint(tap.x, tap.y)) !== tap.key) return true;
    return tap.isButton ? page.resume.where !== tap.page.resume.where : page.holder !== tap.page.holder;
  }

  root.addEventListener("pointerup", note, { signal, capture: true });

  return function shown(next) {
    page = next;
    shield.remove();
    if (!tap || root.hasAttribute("data-asking")) return;
    if (!tap.answered) Object.assign(tap, { answered: true, until: Math.max(tap.until, performance.now() + REACTION) });
    const left = tap.until - performance.now();
    if (left <= 0 || !meansSomethingElse()) return;
    (root.querySelector("dialog") ?? root).append(shield);
    // A container places what is fixed inside it, so the way to the finger is measured.
    shield.style.cssText = `position: fixed; z-index: 9; left: 0; top: 0; padding: ${REACH}px`;
    const { x, y } = shield.getBoundingClientRect();
    Object.assign(shield.style, { left: `${tap.x - REACH - x}px`, top: `${tap.y - REACH - y}px` });
    clearTimeout(timer);
    timer = setTimeout(() => shield.remove(), left);
  };
}
