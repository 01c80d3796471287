// Makes the page equal to new HTML while keeping its elements, so that focus and scrolling stay.

const keyOf = (node) => node.dataset?.key ?? null;
const alike = (a, b) => a.nodeName === b.nodeName && keyOf(a) === keyOf(b);

// Attributes that the browser's side owns.
const LOCAL_ATTRIBUTES = new Set(["open", "tabindex", "data-enlarged"]);

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !LOCAL_ATTRIBUTES.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !LOCAL_ATTRIBUTES.has(name)) old.setAttribute(name, value);
  }
}

// `special(old, fresh)` may update an element's children itself, and then returns true.
export function morph(old, fresh, special = () => false) {
  const wanted = [...fresh.childNodes];
  const spare = [...old.childNodes];
  const kept = wanted.map((node) => {
    const index = spare.findIndex((other) => alike(other, node));
    return index < 0 ? null : spare.splice(index, 1)[0];
  });
  for (const node of spare) node.remove();

  let cursor = old.firstChild;
  wanted.forEach((node, index) => {
    const mine = kept[index] ?? node;
    if (mine === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(mine, cursor);
    if (mine === node || mine.isEqualNode(node)) return;
    if (mine.nodeType !== Node.ELEMENT_NODE) {
      mine.nodeValue = node.nodeValue;
      return;
    }
    copyAttributes(mine, node);
    if (!special(mine, node)) morph(mine, node, special);
  });
}
