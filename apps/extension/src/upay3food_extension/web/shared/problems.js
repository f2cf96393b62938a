// What went wrong, and what the user can do about it.

import { t } from "./words.js";

/** @import { Answer, Problem } from "../../../../types/messages" */
/** @import { Key } from "./words.js" */

/** @type {Record<string, [title: Key, advice: Key, command?: string]>} */
const ADVICE = {
  host_missing: ["hostMissing", "hostMissingAdvice", "upay3food extension install"],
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
  return { title: t(title), advice: t(advice), command };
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
