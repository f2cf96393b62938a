// Turning upload on and off. The extension holds a site's permission only while that site is the endpoint.

import { byId, fill, h } from "../shared/dom.js";
import { loadPreferences, permissionFor, savePreferences } from "../shared/preferences.js";
import { askWorker } from "../shared/problems.js";
import { giveBack } from "../shared/sites.js";
import { coded, counted, t, when } from "../shared/words.js";

/** @import { UploadFailure } from "../../../../types/messages" */

const field = /** @type {HTMLInputElement} */ (byId("endpoint"));

export async function setUpUpload() {
  field.value = (await loadPreferences()).endpoint;
  byId("upload").addEventListener("submit", (event) => {
    event.preventDefault();
    saveEndpoint(field.value.trim());
  });
  byId("upload-off").addEventListener("click", () => saveEndpoint(""));
  chrome.storage.local.onChanged.addListener(showState);
  await showState();
}

/** @param {string} typed */
async function saveEndpoint(typed) {
  const refuse = (/** @type {string} */ why) => fill(byId("upload-error"), why);
  if (typed && !isUsable(typed)) return refuse(t("uploadBadEndpoint"));
  const endpoint = typed && new URL(typed).href;
  // Chrome shows its prompt only while the user's click is still in effect, so this comes first.
  const granted = !endpoint || (await chrome.permissions.request(permissionFor(endpoint)).catch(() => false));
  if (!granted) return refuse(t("uploadDenied"));
  const previous = (await loadPreferences()).endpoint;
  await savePreferences({ endpoint });
  field.value = endpoint;
  fill(byId("upload-error"));
  fill(byId("sent"));
  if (previous) await giveBack(permissionFor(previous).origins[0]);
  await askWorker({ type: endpoint ? "SEND_UPLOADS" : "CANCEL_UPLOADS" });
}

/**
 * HTTPS, or plain HTTP to this computer. Fetch refuses a URL that holds a password.
 * @param {string} typed
 */
function isUsable(typed) {
  const url = URL.parse(typed);
  if (!url || url.username || url.password || /\*|%2a/i.test(url.hostname)) return false;
  return (
    url.protocol === "https:" ||
    (url.protocol === "http:" && ["localhost", "127.0.0.1"].includes(url.hostname))
  );
}

async function showState() {
  /** @type {{endpoint: string, uploads: unknown[], uploadFailure?: UploadFailure}} */
  const {
    endpoint,
    uploads = [],
    uploadFailure: failure,
  } = await chrome.storage.local.get(["endpoint", "uploads", "uploadFailure"]);
  fill(
    byId("upload-state"),
    endpoint ? h("span.pill.good", {}, t("uploadOn")) : h("span.pill.plain", {}, t("uploadOff")),
  );
  byId("upload-off").hidden = !endpoint;
  fill(
    byId("waiting"),
    uploads.length > 0 && [
      h("span", {}, counted("uploadWaiting", uploads.length)),
      h("button.button", { type: "button", click: sendNow }, t("uploadNow")),
      failure && h("p.notice.warn", {}, failureInWords(failure)),
    ],
  );
}

/** @param {UploadFailure} failure */
function failureInWords({ code, status, at }) {
  return t(
    "uploadFailed",
    when(at, { dateStyle: "short", timeStyle: "medium" }),
    coded("uploadFailure", code, status ?? ""),
  );
}

async function sendNow() {
  fill(byId("sent"), h("p.notice.plain", {}, t("uploadSending")));
  const answer = await askWorker({ type: "SEND_UPLOADS" });
  const sent = answer.ok ? answer.result.sent : 0;
  fill(
    byId("sent"),
    sent ? h("p.notice.good", {}, counted("uploadSent", sent)) : h("p.notice.bad", {}, t("uploadNoneSent")),
  );
}
