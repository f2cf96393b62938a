// Runs the host's own Python, and keeps its data folder in IndexedDB. `scripts/pack-extension` adds runtime/.

import { DATA_FOLDER } from "./data-folder.js";
import { loadFolder } from "./saving.js";

const RUNTIME = new URL("runtime/", import.meta.url).href;
const PACKAGES = "/lib/packages.zip";

let turn = start();

addEventListener("message", ({ data: request }) => {
  turn = turn.then(async (answer) => {
    postMessage(await answer(request));
    return answer;
  });
  // Python turns every error of its own into a reply, so this interpreter is beyond use.
  turn.catch(reportError);
});

/** @returns {Promise<(request: object) => Promise<object>>} */
async function start() {
  const archives = Promise.all(["packages.zip", "loose.zip"].map(bytesOf));
  const { loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
  // We use no plugin of pydantic's, and it would search every package for one.
  const pyodide = await loadPyodide({ indexURL: RUNTIME, env: { PYDANTIC_DISABLE_PLUGINS: "__all__" } });
  const { FS } = pyodide;
  const [[packages, loose], save] = await Promise.all([archives, loadFolder(FS)]);
  FS.writeFile(PACKAGES, packages, { canOwn: true });
  pyodide.unpackArchive(loose, "zip", { extractDir: "/lib/loose" });
  // What the imports make lives as long as the engine, so the collector need never look at it.
  const answer = pyodide.runPython(`
import gc, sys
gc.disable()
sys.path += ["${PACKAGES}", "/lib/loose"]
from upay3food_extension.container.engine import engine_in
gc.freeze()
gc.enable()
engine_in("${DATA_FOLDER}")`);
  // Files live in memory here, and a compiled module that has been loaded is never read again.
  FS.unlink(pyodide.pyimport("pydantic_core._pydantic_core").__file__);

  return async (request) => {
    const reply = JSON.parse(answer(JSON.stringify(request)));
    try {
      // One transaction, and before the reply: what the buyer was told is recorded outlives a killed browser.
      await save();
      return reply;
    } catch (error) {
      const message = `the browser did not save the data (${error}); check the free space on the disk`;
      return { ...reply, ok: false, result: undefined, error: { code: "storage_error", message } };
    }
  };
}

/** @param {string} name */
async function bytesOf(name) {
  return new Uint8Array(await (await fetch(RUNTIME + name)).arrayBuffer());
}
