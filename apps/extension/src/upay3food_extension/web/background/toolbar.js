// The mark on the toolbar button, and its tooltip.

import { dotted } from "../shared/words.js";

const MARKS = {
  good: ["✓", "#0a7550"],
  warn: ["!", "#a35200"],
  bad: ["!", "#b3261e"],
  plain: ["", "#51606a"],
};

/**
 * @param {import("../../../../types/messages").Verdict | null} verdict
 * @param {number} [tabId]
 */
export async function markToolbar(verdict, tabId) {
  const [text, color] = MARKS[verdict?.tone ?? "plain"];
  await Promise.all([
    chrome.action.setBadgeText({ tabId, text: verdict?.pending ? "…" : text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color }),
    chrome.action.setTitle({ tabId, title: dotted("upay3food", verdict?.title, verdict?.detail) }),
  ]);
}
