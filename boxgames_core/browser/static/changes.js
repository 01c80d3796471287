// Undoes `changes` in server/boards/changes.py.
export function changed(old, change) {
  if (!Array.isArray(change)) {
    const fields = Object.entries(change).map(([name, inner]) => [name, changed(old[name], inner)]);
    return { ...old, ...Object.fromEntries(fields) };
  }
  if (change.length === 1) return change[0];
  return change.map((part) => (Array.isArray(part) ? old.slice(...part) : part)).join("");
}
