// Shops other than iFood: read once from the toolbar button, or always, one origin at a time.

import { loadPreferences, permissionFor, savePreferences } from "./preferences.js";

const [{ js = [], matches = [] }] = chrome.runtime.getManifest().content_scripts ?? [];
export const CONTENT_SCRIPTS = js;

/**
 * The match pattern of a page's origin, or null for a page that is not on the web.
 * @param {string | undefined} url
 */
export function siteOf(url) {
  const page = URL.parse(url ?? "");
  return page && /^https?:$/.test(page.protocol) ? `${page.origin}/*` : null;
}

/** @param {string} site */
export function siteName(site) {
  return new URL(site).host;
}

/** @param {string | null} site */
export function isBuiltIn(site) {
  return matches.some((pattern) => pattern === site);
}

/** A site that was chosen may since have been refused, or withdrawn in the browser. @param {string[]} sites */
export async function sitesAllowed(sites) {
  const allowed = await Promise.all(sites.map((site) => chrome.permissions.contains({ origins: [site] })));
  return sites.filter((_, index) => allowed[index]);
}

export async function chosenSites() {
  return sitesAllowed((await loadPreferences()).sites);
}

/**
 * The choice is saved first, as the browser's prompt may close the popup. The worker does the rest.
 * @param {string} site
 */
export async function chooseSite(site) {
  const others = (await chosenSites()).filter((other) => other !== site);
  await savePreferences({ sites: [...others, site] });
  if (!(await chrome.permissions.request({ origins: [site] }).catch(() => false))) await dropSite(site);
}

/** @param {string} site */
export async function dropSite(site) {
  await savePreferences({ sites: (await chosenSites()).filter((other) => other !== site) });
  await giveBack(site);
}

/**
 * Returns a permission, unless the upload endpoint or a chosen site on that host still needs it.
 * @param {string} pattern
 */
export async function giveBack(pattern) {
  const { endpoint, sites } = await loadPreferences();
  const hostOf = (/** @type {string} */ address) => permissionFor(address).origins[0];
  const stillNeeded = (endpoint && hostOf(endpoint) === hostOf(pattern)) || sites.includes(pattern);
  const covered = sites.some((site) => hostOf(site) === pattern);
  // iFood's own host is a required permission, which Chrome refuses to remove.
  if (!stillNeeded && !covered) await chrome.permissions.remove({ origins: [pattern] }).catch(() => {});
}
