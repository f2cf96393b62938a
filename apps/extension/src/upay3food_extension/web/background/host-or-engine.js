// Who keeps the history: the native host once one has answered, and until then the engine. There is never a
// second history unless the user asks for one.

import { copyMarksFromHost, giveMarksToEngine } from "./deletion-marks.js";
import { askEngine, eraseEngineData, hasEngine, isStarting, stopEngine } from "./engine.js";
import { copyToHost } from "./history-transfer.js";
import { askHost } from "./host.js";

/** @import { Answer, Problem, Request, Whereabouts } from "../../../../types/messages" */

/** A program that was removed leaves either no registration, or one that starts nothing. */
const GONE = ["host_missing", "host_stopped"];

/** Why the engine's data could not be moved. It is tried again with the next host, or from Settings. */
let unmoved = /** @type {Problem | null} */ (null);

/** @returns {Promise<{hostInUse: boolean, engineHasData: boolean, hostGivenUp: boolean}>} */
function loadState() {
  return chrome.storage.local.get({ hostInUse: false, engineHasData: false, hostGivenUp: false });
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
  if (answer.ok || answer.error.inEngine || !GONE.includes(answer.error.code)) return answer;
  const canGoOn = await hasEngine();
  return { ok: false, error: { ...answer.error, canGoOn, ...(canGoOn && { code: "host_lost" }) } };
}

/**
 * @param {Request} request
 * @param {() => void} [onStarting]
 * @returns {Promise<Answer<any>>}
 */
async function chooseAndAsk(request, onStarting) {
  const [state, hello] = await Promise.all([loadState(), askHost({ type: "hello" })]);
  const { hostInUse, engineHasData, hostGivenUp } = state;
  if (hello.ok) {
    await chrome.storage.local.set({ hostInUse: true, hostGivenUp: false });
    if (engineHasData && !unmoved) await moveToHost(onStarting);
    return askHost(request);
  }
  const { code } = hello.error;
  const isAbsent = hostGivenUp ? GONE.includes(code) : code === "host_missing" && !hostInUse;
  if (!isAbsent || !(await hasEngine())) return hello;
  if (!engineHasData) await chrome.storage.local.set({ engineHasData: true });
  const error = await giveMarksToEngine(onStarting);
  return error ? { ok: false, error } : askEngine(request, onStarting);
}

/**
 * The engine's copy is erased only once the host has all of it, and an import that is repeated adds nothing.
 * @param {() => void} [onStarting]
 */
async function moveToHost(onStarting) {
  unmoved = (await hasEngine()) ? await copyToHost(onStarting) : { code: "engine_missing", message: "" };
  if (!unmoved) await Promise.all([letEngineDataGo(), copyMarksFromHost()]);
}

async function letEngineDataGo() {
  await eraseEngineData();
  await chrome.storage.local.set({ engineHasData: false });
  unmoved = null;
}

/**
 * `hello` opens no database, so what it holds is asked for too.
 * @param {() => void} onStarting
 * @returns {Promise<Answer<Whereabouts>>}
 */
export async function whereabouts(onStarting) {
  unmoved = null;
  const hello = await ask({ type: "hello" }, onStarting);
  if (!hello.ok) return hello;
  const held = await ask({ type: "holdings" });
  if (!held.ok) return held;
  const { hostInUse } = await loadState();
  return { ok: true, result: { ...hello.result, held: held.result, hostInUse, unmoved } };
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
  return chrome.storage.local.set({ hostInUse: false, hostGivenUp: true });
}

export function letEngineGo() {
  return alone(stopEngine);
}
