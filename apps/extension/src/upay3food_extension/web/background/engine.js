// The engine: the same Python, inside the extension. host-or-engine.js calls one of these functions at a time.

import { DATA_FOLDER } from "../engine/data-folder.js";
import { Connection, withOneRetry } from "./connection.js";

/** @import { Answer, Request } from "../../../../types/messages" */

export const IDLE_ALARM = "engine-idle";
const IDLE_MINUTES = 5;

const connection = new Connection(() => chrome.runtime.connect({ name: "engine" }));
let starting = false;
/** @type {Promise<boolean> | undefined} */
let packed;

/** The zip has an engine. The folder that `extension install` lays out has its host instead. */
export function hasEngine() {
  packed ??= fetch("/engine/runtime/pyodide.mjs").then(
    ({ ok }) => ok,
    () => false,
  );
  return packed;
}

export function isStarting() {
  return starting;
}

/**
 * @param {Request} request
 * @param {() => void} [onStarting]
 * @returns {Promise<Answer<any>>}
 */
export async function askEngine(request, onStarting) {
  chrome.alarms.create(IDLE_ALARM, { delayInMinutes: IDLE_MINUTES });
  const answer = await withOneRetry(async () => {
    try {
      if (!connection.isOpen && !(await isRunning())) await start(onStarting);
      const answer = await connection.ask(request);
      if (!connection.isOpen) await stopEngine();
      return answer;
    } finally {
      starting = false;
    }
  });
  return answer.ok ? answer : { ok: false, error: { ...answer.error, inEngine: true } };
}

export async function stopEngine() {
  connection.close();
  // It may be closing by itself.
  await chrome.offscreen.closeDocument().catch(() => {});
}

export async function eraseEngineData() {
  await stopEngine();
  await new Promise((resolve, reject) => {
    const erasing = indexedDB.deleteDatabase(DATA_FOLDER);
    erasing.onsuccess = resolve;
    erasing.onerror = () => reject(erasing.error);
  });
}

/** The engine outlives a service worker that Chrome stops. */
async function isRunning() {
  return (await chrome.runtime.getContexts({ contextTypes: ["OFFSCREEN_DOCUMENT"] })).length > 0;
}

/** @param {() => void} [onStarting] */
function start(onStarting) {
  starting = true;
  onStarting?.();
  return chrome.offscreen.createDocument({
    url: "engine/offscreen.html",
    reasons: ["WORKERS"],
    justification: "Runs the bundled Python that checks and compares totals.",
  });
}
