// The shops that are read without a click.

import { byId, fill, h } from "../shared/dom.js";
import { chosenSites, dropSite, siteName } from "../shared/sites.js";
import { t } from "../shared/words.js";

export function setUpSites() {
  chrome.storage.local.onChanged.addListener(({ sites }) => sites && showSites());
  chrome.permissions.onAdded.addListener(showSites);
  chrome.permissions.onRemoved.addListener(showSites);
  return showSites();
}

async function showSites() {
  const row = (/** @type {string} */ site) => {
    const label = `${t("siteDrop")} ${siteName(site)}`;
    const drop = { type: "button", "aria-label": label, click: () => dropSite(site) };
    return h("li.spread", {}, siteName(site), h("button.button", drop, t("siteDrop")));
  };
  fill(byId("sites"), (await chosenSites()).map(row));
}
