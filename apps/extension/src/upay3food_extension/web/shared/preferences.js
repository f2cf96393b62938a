// What the user chose in Settings. Kept on this computer, never synced.

/** @typedef {{debug: boolean, endpoint: string, sites: string[]}} Preferences */

/** @returns {Promise<Preferences>} */
export function loadPreferences() {
  return chrome.storage.local.get({ debug: false, endpoint: "", sites: [] });
}

/** @param {Partial<Preferences>} changes */
export function savePreferences(changes) {
  return chrome.storage.local.set(changes);
}

/**
 * The host permission that an upload to this endpoint needs.
 * @param {string} endpoint
 */
export function permissionFor(endpoint) {
  const { protocol, hostname } = new URL(endpoint);
  return { origins: [`${protocol}//${hostname}/*`] };
}
