// Routes messages between tabs, the extension's pages and whoever keeps the history. It keeps no reading:
// every answer comes from Python, for the capture that was sent.

import { loadPreferences } from "../shared/preferences.js";
import { explain } from "../shared/problems.js";
import { verdictOf } from "../shared/verdict.js";
import { t } from "../shared/words.js";
import { copyMarksFromHost } from "./deletion-marks.js";
import { IDLE_ALARM } from "./engine.js";
import { ask, forgetAll, goOnWithoutHost, letEngineGo, whereabouts } from "./host-or-engine.js";
import { followChosenSites } from "./sites.js";
import { markToolbar } from "./toolbar.js";
import { cancelUploads, RETRY_ALARM, resumeUploads, sendWaiting, upload } from "./uploads.js";

/** @import { Answer, Reading, TabMessage, TabReading, Verdict } from "../../../../types/messages" */
/** @import { Report } from "../../../../types/report" */
/** @typedef {Record<string, (message: any, tab?: chrome.tabs.Tab) => Promise<unknown>>} Routes */

/** By tab, for as long as this worker runs. @type {Map<number, string>} */
const lastSeen = new Map();
const done = () => ({ ok: true, result: null });

/**
 * A content script shares a process with the page, so it may ask about that page and nothing else.
 * @type {Routes}
 */
const FROM_TABS = {
  READ: ({ capture, record, openedAt }, tab) => read(capture, record && !tab?.incognito, tab, openedAt),
  EXCERPT: ({ capture, keepTitles }) => ask({ type: "excerpt", capture, keep_titles: keepTitles === true }),
  VERDICT_CHANGED: ({ verdict }, tab) => markToolbar(verdict, tab?.id),
  OPEN_POPUP: () => chrome.action.openPopup(),
};

/** @type {Routes} */
const FROM_OUR_PAGES = {
  HELLO: () => ask({ type: "hello" }, sayStarting),
  WHEREABOUTS: () => whereabouts(sayStarting),
  READ_SAMPLE: ({ capture }) => read(capture, false),
  BEST: ({ text }) => ask({ type: "best", text }, sayStarting),
  TARGETS: () => ask({ type: "targets" }, sayStarting),
  SET_TARGET: ({ text, price, shop }) =>
    ask({ type: "set_target", text, price, shop }).finally(() => tellTabs("TARGETS_CHANGED")),
  HISTORY: () => ask({ type: "history" }, sayStarting),
  RECORDS: ({ text, offset, limit }) => ask({ type: "records", text, offset, limit }, sayStarting),
  EXPORT: ({ offset }) => ask({ type: "export", offset }, sayStarting),
  IMPORT: ({ data }) => ask({ type: "import", data }, sayStarting).finally(refreshTabs),
  FORGET: ({ id }) =>
    cancelUploads(id)
      .then(() => ask({ type: "forget", observation_id: id }))
      .finally(refreshTabs),
  FORGET_ALL: () => cancelUploads().then(forgetAll).finally(refreshTabs),
  GO_ON_WITHOUT_HOST: () => goOnWithoutHost().then(done),
  SEND_UPLOADS: async () => ({ ok: true, result: await sendWaiting() }),
  CANCEL_UPLOADS: () => cancelUploads().then(done),
};

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  const routes = sender.origin === location.origin ? FROM_OUR_PAGES : FROM_TABS;
  if (!Object.hasOwn(routes, message.type)) return false;
  routes[message.type](message, sender.tab).then(respond, (error) =>
    respond({ ok: false, error: { code: "internal_error", message: String(error) } }),
  );
  return true;
});

chrome.alarms.onAlarm.addListener(({ name }) => {
  if (name === RETRY_ALARM) sendWaiting();
  if (name === IDLE_ALARM) letEngineGo();
});
for (const event of [chrome.runtime.onStartup, chrome.runtime.onInstalled]) {
  event.addListener(() => Promise.all([resumeUploads(), followChosenSites()]));
}
chrome.runtime.onInstalled.addListener(({ reason }) => {
  if (reason === "install") chrome.tabs.create({ url: "welcome/welcome.html" });
});
chrome.permissions.onAdded.addListener(followChosenSites);
chrome.permissions.onRemoved.addListener(followChosenSites);
chrome.storage.local.onChanged.addListener(({ sites }) => sites && followChosenSites());

/**
 * @param {string} capture
 * @param {boolean} record
 * @param {chrome.tabs.Tab} [tab]
 * @param {number | null} [openedAt]
 * @returns {Promise<TabReading>}
 */
async function read(capture, record, tab, openedAt) {
  const { debug } = await loadPreferences();
  const request = {
    type: "snapshot",
    capture,
    debug,
    record,
    tab: tab && String(tab.id),
    opened_at: openedAt,
  };
  /** @type {Answer<Omit<Reading, "verdict">>} */
  const answer = await ask(request, () => {
    sayStarting();
    tell(tab, "ENGINE_STARTING");
  });
  if (!answer.ok) {
    /** @type {Verdict} */
    const verdict = {
      context: "",
      tone: "warn",
      title: t("notChecked"),
      detail: explain(answer.error).title,
    };
    return { ...answer, verdict };
  }
  const { report } = answer.result;
  if (report.recorded && report.observation) upload(report.observation);
  if (tab?.id !== undefined && record && isNews(tab.id, report, openedAt)) {
    if (report.recorded || report.menu_remembered) tellTabs("HISTORY_CHANGED", tab.id);
    copyMarksFromHost();
  }
  return { ok: true, result: { ...answer.result, verdict: verdictOf(report) } };
}

/** To whichever of our pages is open. */
function sayStarting() {
  chrome.runtime.sendMessage({ type: "ENGINE_STARTING" }).catch(() => {});
}

/** A badge may be comparing with a cart that is gone. */
function refreshTabs() {
  return tellTabs("HISTORY_CHANGED");
}

/**
 * @param {TabMessage["type"]} type
 * @param {number} [except] a tab that knows
 */
async function tellTabs(type, except) {
  for (const tab of await chrome.tabs.query({})) if (tab.id !== except) tell(tab, type);
}

/**
 * A page is read many times over. This is true only if it shows another cart, order or menu than last time.
 * @param {number} tabId
 * @param {Report} report
 * @param {number | null} [openedAt]
 */
function isNews(tabId, { observation, ranking, quote, past_order }, openedAt) {
  if (!quote && !ranking && !observation) return false;
  const seen = JSON.stringify([{ ...observation, observed_at: null }, ranking, quote, past_order, openedAt]);
  const last = lastSeen.get(tabId);
  lastSeen.set(tabId, seen);
  return seen !== last;
}

/**
 * Most tabs have no script of ours to hear it.
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {TabMessage["type"]} type
 */
function tell(tab, type) {
  if (tab?.id !== undefined) chrome.tabs.sendMessage(tab.id, { type }).catch(() => {});
}
