// Who keeps the history: the native host once one has answered, and until then the engine. There is never a
// second history unless the user asks for one.

import { askEngine, eraseEngineData, hasEngine, isStarting, stopEngine } from "./engine.js";
import { askHost } from "./host.js";
import { copyToHost } from "./moving.js";

/** @import { Answer, Problem, Request, Whereabouts } from "../../../../types/messages" */

/** Why the engine's data could not be moved. It is tried again with the next host, or from Settings. */
let unmoved = /** @type {Problem | null} */ (null);

/** @returns {Promise<{hostInUse: boolean, engineHasData: boolean}>} */
function loadState() {
  return chrome.storage.local.get({ hostInUse: false, engineHasData: false });
}

/**
 * Nothing is recorded in the engine while its data moves, and it is never stopped mid-question.
 * @template Result
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
async function alone(work) {
  return await navigator.locks.request("keeper", work);
}

/**
 * @param {Request} request
 * @param {() => void} [onStarting] called if the answer has to wait for the engine to start
 * @returns {Promise<Answer<any>>}
 */
export async function ask(request, onStarting) {
  if (isStarting()) onStarting?.();
  const { hostInUse, engineHasData } = await loadState();
  const settled = hostInUse && (!engineHasData || unmoved);
  const answer = await (settled ? askHost(request) : alone(() => chooseAndAsk(request, onStarting)));
  const isLost = !answer.ok && answer.error.code === "host_missing" && (await hasEngine());
  return isLost ? { ok: false, error: { ...answer.error, code: "host_lost" } } : answer;
}

/**
 * @param {Request} request
 * @param {() => void} [onStarting]
 */
async function chooseAndAsk(request, onStarting) {
  const [{ hostInUse, engineHasData }, hello] = await Promise.all([loadState(), askHost({ type: "hello" })]);
  if (hello.ok) {
    await chrome.storage.local.set({ hostInUse: true });
    if (engineHasData && !unmoved) await moveToHost(onStarting);
    return askHost(request);
  }
  if (hello.error.code !== "host_missing" || hostInUse || !(await hasEngine())) return hello;
  if (!engineHasData) await chrome.storage.local.set({ engineHasData: true });
  return askEngine(request, onStarting);
}

/**
 * The engine's copy is erased only once the host has all of it, and an import that is repeated adds nothing.
 * @param {() => void} [onStarting]
 */
async function moveToHost(onStarting) {
  unmoved = (await hasEngine()) ? await copyToHost(onStarting) : { code: "engine_missing", message: "" };
  if (!unmoved) await letEngineDataGo();
}

async function letEngineDataGo() {
  await eraseEngineData();
  await chrome.storage.local.set({ engineHasData: false });
  unmoved = null;
}

/**
 * `hello` opens no database, so the history is asked for too.
 * @param {() => void} onStarting
 * @returns {Promise<Answer<Whereabouts>>}
 */
export async function whereabouts(onStarting) {
  unmoved = null;
  const hello = await ask({ type: "hello" }, onStarting);
  if (!hello.ok) return hello;
  const history = await ask({ type: "history", limit: 0 });
  if (!history.ok) return history;
  const { hostInUse } = await loadState();
  return { ok: true, result: { ...hello.result, count: history.result.count, hostInUse, unmoved } };
}

/**
 * What the engine holds goes too, even if it is too damaged to open or to move.
 * @returns {Promise<Answer<unknown>>}
 */
export async function forgetAll() {
  const answer = await ask({ type: "forget_all" });
  if (answer.ok ? !unmoved : !answer.error.inEngine) return answer;
  await alone(letEngineDataGo);
  return { ok: true, result: null };
}

/** The user's choice after a host has gone. Should it come back, what the engine recorded moves to it. */
export function goOnWithoutHost() {
  unmoved = null;
  return chrome.storage.local.set({ hostInUse: false });
}

export function letEngineGo() {
  return alone(stopEngine);
}
