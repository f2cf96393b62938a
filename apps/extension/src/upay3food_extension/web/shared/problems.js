// What went wrong, and what the user can do about it.

import { h } from "./dom.js";
import { t } from "./words.js";

/** @import { Answer, Problem } from "../../../../types/messages" */
/** @import { Key } from "./words.js" */

/** @type {Record<string, [title: Key, advice: Key, command?: string]>} */
const ADVICE = {
  host_missing: ["hostMissing", "hostMissingAdvice", "upay3food extension install"],
  host_lost: ["hostLost", "hostLostAdvice", "upay3food extension install"],
  engine_missing: ["engineMissing", "engineMissingAdvice"],
  host_outdated: ["hostOutdated", "hostOutdatedAdvice", "upay3food extension install"],
  extension_outdated: ["extensionOutdated", "extensionOutdatedAdvice", "upay3food extension install"],
  host_stopped: ["hostStopped", "doctorAdvice", "upay3food doctor"],
  host_silent: ["hostStopped", "doctorAdvice", "upay3food doctor"],
  storage_error: ["storageError", "doctorAdvice", "upay3food doctor"],
  tab_silent: ["tabSilent", "tabSilentAdvice"],
  unreadable_page: ["unreadablePage", "unreadablePageAdvice"],
  message_too_large: ["unreadablePage", "unreadablePageAdvice"],
};

/** @param {Problem} problem */
export function explain(problem) {
  const [title, advice, command] = ADVICE[problem.code] ?? ["otherError", "doctorAdvice", "upay3food doctor"];
  // Whoever uses the engine has no command to run.
  if (problem.inEngine && command) {
    const isStorage = problem.code === "storage_error";
    return {
      title: t(isStorage ? title : "otherError"),
      advice: t(isStorage ? "engineStorageAdvice" : "engineAdvice"),
    };
  }
  return { title: t(title), advice: t(advice), command };
}

/**
 * With its host gone, the extension starts a history of its own only at this button. A copy with no engine
 * cannot.
 * @param {Problem} problem
 * @param {() => unknown} retry
 */
export function goOnButton(problem, retry) {
  const click = () => askWorker({ type: "GO_ON_WITHOUT_HOST" }).then(retry);
  const button = h("button.button", { type: "button", click }, t("goOnWithoutHost"));
  if (problem.canGoOn === undefined) return null;
  return problem.canGoOn
    ? h("div", {}, button, h("p.note.beneath", {}, t("goOnWithoutHostNote")))
    : h("p.note", {}, t("goOnWithTheZip"));
}

/**
 * The host's own words are in English, so they stay folded away.
 * @param {Problem} problem
 */
export function technicalDetails({ code, message }) {
  const words = h("code", {}, `${code}: ${message}`);
  return message && h("details", {}, h("summary", {}, t("technicalDetails")), words);
}

/** @param {() => unknown} listener */
export function onEngineStarting(listener) {
  chrome.runtime.onMessage.addListener(({ type }) => {
    if (type === "ENGINE_STARTING") listener();
  });
}

/**
 * Asks the background worker. It never throws: a failure is an answer like any other.
 * @param {{type: string} & Record<string, unknown>} message
 * @returns {Promise<Answer<any>>}
 */
export function askWorker(message) {
  return chrome.runtime
    .sendMessage(message)
    .catch((error) => ({ ok: false, error: { code: "internal_error", message: String(error) } }));
}
