// Routes messages between tabs, the extension's pages and the host. It keeps no reading: every answer
// comes from the host, for the capture that was sent.

import { loadPreferences } from "../shared/preferences.js";
import { verdictOf } from "../shared/verdict.js";
import { askHost } from "./host.js";
import { cancelUploads, RETRY_ALARM, resumeUploads, sendWaiting, upload } from "./uploads.js";

/** @import { Answer, Reading, Verdict } from "../../../../types/messages" */
/** @typedef {Record<string, (message: any, tabId?: number) => Promise<unknown>>} Routes */

const TOOLBAR = {
  good: ["✓", "#0a7550"],
  warn: ["!", "#a35200"],
  bad: ["!", "#b3261e"],
  plain: ["", "#51606a"],
};

/**
 * A content script shares a process with the page, so it may ask about that page and nothing else.
 * @type {Routes}
 */
const FROM_TABS = {
  READ: ({ capture }, tabId) => read(capture, tabId),
  EXCERPT: ({ capture }) => askHost({ type: "excerpt", capture }),
  VERDICT_CHANGED: ({ verdict }, tabId) => markToolbar(verdict, tabId),
  OPEN_POPUP: () => chrome.action.openPopup(),
};

/** @type {Routes} */
const FROM_OUR_PAGES = {
  HELLO: () => askHost({ type: "hello" }),
  BEST: ({ text }) => askHost({ type: "best", text }),
  HISTORY: () => askHost({ type: "history" }),
  IMPORT: ({ data }) => askHost({ type: "import", data }),
  FORGET: ({ id }) => cancelUploads(id).then(() => askHost({ type: "forget", observation_id: id })),
  FORGET_ALL: () => cancelUploads().then(() => askHost({ type: "forget_all" })),
  SEND_UPLOADS: () => sendWaiting().then(() => ({ ok: true, result: null })),
  CANCEL_UPLOADS: () => cancelUploads().then(() => ({ ok: true, result: null })),
};

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  const routes = sender.origin === location.origin ? FROM_OUR_PAGES : FROM_TABS;
  if (!Object.hasOwn(routes, message.type)) return false;
  routes[message.type](message, sender.tab?.id).then(respond, (error) =>
    respond({ ok: false, error: { code: "internal_error", message: String(error) } }),
  );
  return true;
});

chrome.alarms.onAlarm.addListener(({ name }) => name === RETRY_ALARM && sendWaiting());
chrome.runtime.onStartup.addListener(resumeUploads);
chrome.runtime.onInstalled.addListener(resumeUploads);

/**
 * @param {string} capture
 * @param {number} [tabId]
 * @returns {Promise<Answer<Reading>>}
 */
async function read(capture, tabId) {
  const { debug } = await loadPreferences();
  /** @type {Answer<Omit<Reading, "verdict">>} */
  const answer = await askHost({ type: "snapshot", capture, debug, tab: tabId?.toString() });
  if (!answer.ok) return answer;
  const { report } = answer.result;
  if (report.recorded && report.observation) upload(report.observation);
  return { ok: true, result: { ...answer.result, verdict: verdictOf(report) } };
}

/**
 * @param {Verdict | null} verdict
 * @param {number} [tabId]
 */
async function markToolbar(verdict, tabId) {
  const [text, color] = TOOLBAR[verdict?.tone ?? "plain"];
  await chrome.action.setBadgeText({ tabId, text });
  await chrome.action.setBadgeBackgroundColor({ tabId, color });
}
