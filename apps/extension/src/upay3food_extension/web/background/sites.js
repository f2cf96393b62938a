// Runs the content scripts on each site that the user chose "always" for, for as long as the browser allows it.

import { loadPreferences } from "../shared/preferences.js";
import { CONTENT_SCRIPTS, sitesAllowed } from "../shared/sites.js";

const ID = "chosen-sites";

export function followChosenSites() {
  return navigator.locks.request("sites", async () => {
    const matches = await sitesAllowed((await loadPreferences()).sites);
    const isRegistered = (await chrome.scripting.getRegisteredContentScripts({ ids: [ID] })).length > 0;
    const scripts = [{ id: ID, matches, js: CONTENT_SCRIPTS }];
    if (matches.length === 0) await chrome.scripting.unregisterContentScripts();
    else if (isRegistered) await chrome.scripting.updateContentScripts(scripts);
    else await chrome.scripting.registerContentScripts(scripts);
  });
}
