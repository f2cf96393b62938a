// Keeps the engine's folder in IndexedDB, in the format of Emscripten's IDBFS.

import { DATA_FOLDER } from "./data-folder.js";

/**
 * Loads the folder, and returns a function that saves what has changed since, in one transaction.
 *
 * `FS.syncfs` would list the saved files before every save. Chromium then walks past every earlier version of
 * them, so each save would be slower than the last. Only this thread writes them, so it remembers the list.
 * @param {any} FS Pyodide's file system
 * @returns {Promise<() => Promise<void>>}
 */
export async function loadFolder(FS) {
  const { IDBFS } = FS.filesystems;
  /** @type {(method: string, ...values: unknown[]) => Promise<any>} */
  const call = (method, ...values) =>
    new Promise((resolve, reject) =>
      IDBFS[method](...values, (/** @type {unknown} */ error, /** @type {unknown} */ result) =>
        error ? reject(error) : resolve(result),
      ),
    );

  FS.mkdir(DATA_FOLDER);
  const { mount } = FS.mount(IDBFS, {}, DATA_FOLDER);
  const saved = await call("getRemoteSet", mount);
  await call("reconcile", saved, await call("getLocalSet", mount));

  return async () => {
    const current = await call("getLocalSet", mount);
    await call("reconcile", current, saved);
    saved.entries = current.entries;
  };
}
