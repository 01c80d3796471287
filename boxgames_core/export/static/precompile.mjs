// node precompile.mjs FOLDER SCRIPT: runs SCRIPT in the Pyodide in FOLDER, which it sees as /export.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, script] = process.argv.slice(2);
// The older Pyodide would otherwise import packages that it has no use for here.
Object.assign(globalThis, { require: createRequire(import.meta.url), __dirname: folder });
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
  pyodide.FS.mkdir("/export");
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: folder }, "/export");
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
