// Reaching the page in a tab, and the choice to read its site always.

import { fill, h } from "../shared/dom.js";
import { CONTENT_SCRIPTS, chooseSite, chosenSites, dropSite, isBuiltIn, siteName } from "../shared/sites.js";
import { t } from "../shared/words.js";

/** @import { Answer, TabMessage } from "../../../../types/messages" */

/**
 * @param {number} tabId
 * @param {TabMessage["type"]} type
 * @param {Omit<TabMessage, "type">} [details]
 * @returns {Promise<Answer<any>>}
 */
export function askTab(tabId, type, details) {
  return chrome.tabs
    .sendMessage(tabId, { type, ...details })
    .catch((error) => ({ ok: false, error: { code: "tab_silent", message: error.message } }));
}

/**
 * The click on the toolbar button lets us into this one tab. False where the browser allows no extension.
 * @param {number} tabId
 * @param {string} site
 */
export async function enterTab(tabId, site) {
  if (isBuiltIn(site)) return true;
  const target = { tabId };
  try {
    const lent = !(await chosenSites()).includes(site);
    const [{ result: isThere }] = await chrome.scripting.executeScript({ target, func: knock, args: [lent] });
    if (!isThere) await chrome.scripting.executeScript({ target, files: CONTENT_SCRIPTS });
    return true;
  } catch {
    return false;
  }
}

/** Runs in the tab's isolated world. @param {boolean} lent */
function knock(lent) {
  globalThis.upay3foodLent = lent;
  return "upay3foodBadge" in globalThis;
}

/**
 * @param {number} tabId
 * @param {string} site
 */
export async function siteCard(tabId, site) {
  if (isBuiltIn(site)) return null;
  const always = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", role: "switch", change }));
  const note = h("p.note");

  async function showChoice() {
    always.checked = (await chosenSites()).includes(site);
    fill(note, t(always.checked ? "siteAlwaysNote" : "siteOnceNote", siteName(site)));
  }

  async function change() {
    await (always.checked ? chooseSite(site) : dropSite(site));
    await enterTab(tabId, site);
    await showChoice();
  }

  await showChoice();
  const label = h("label.spread", {}, h("strong", {}, t("siteAlways")), always);
  return h("section.card", { "data-card": "site" }, label, note);
}
