// Copies of valid observations for the user's own endpoint. The host has already recorded each one,
// so nothing that happens here can lose local data.

import { loadPreferences, permissionFor } from "../shared/preferences.js";

/** @import { UploadFailure } from "../../../../types/messages" */
/** @import { Observation } from "../../../../types/report" */

export const RETRY_ALARM = "retry-uploads";
const RETRY_MINUTES = 5;
const PATIENCE_MS = 15_000;

/** @param {Observation} observation */
export async function upload(observation) {
  if (!(await loadPreferences()).endpoint) return;
  let isNews = false;
  await changeQueue(async (queue) => {
    isNews = await differsFromLastQueued(observation);
    // A cart's latest state replaces an earlier one that is still waiting.
    const others = queue.filter((waiting) => waiting.id !== observation.id);
    return isNews ? [...others, observation] : queue;
  });
  if (isNews) await sendWaiting();
}

/**
 * Drops one waiting observation, or all of them.
 * @param {string} [id]
 */
export function cancelUploads(id) {
  return changeQueue(async (queue) => {
    await (id ? chrome.storage.session.remove(id) : chrome.storage.session.clear());
    return id ? queue.filter((waiting) => waiting.id !== id) : [];
  });
}

/** Why the last upload failed is kept for Settings to show. */
export function sendWaiting() {
  return navigator.locks.request("sending", async () => {
    let sent = 0;
    for (const observation of await loadQueue()) {
      // Both are read anew: during a slow upload the user may forget a cart or turn upload off.
      const { endpoint } = await loadPreferences();
      if (!endpoint) break;
      const isThis = (/** @type {Observation} */ other) => stateOf(other) === stateOf(observation);
      if (!(await loadQueue()).some(isThis)) continue;
      const failure = await post(endpoint, observation);
      if (failure) {
        await chrome.storage.local.set({ uploadFailure: { ...failure, at: new Date().toISOString() } });
        // An endpoint that refuses one cart may take the next.
        if (failure.code !== "refused") break;
      } else {
        sent += 1;
        await changeQueue(async (queue) => queue.filter((other) => !isThis(other)));
      }
    }
    return { sent };
  });
}

/**
 * @param {string} endpoint
 * @param {Observation} observation
 * @returns {Promise<Omit<UploadFailure, "at"> | null>}
 */
async function post(endpoint, observation) {
  if (!(await chrome.permissions.contains(permissionFor(endpoint)))) return { code: "forbidden" };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const { ok, status, type } = await fetch(endpoint, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ version: 1, observation }),
      credentials: "omit",
      redirect: "manual",
      referrerPolicy: "no-referrer",
      signal,
    });
    if (type === "opaqueredirect") return { code: "redirected" };
    return ok ? null : { code: "refused", status };
  } catch {
    return { code: signal.aborted ? "slow" : "unreachable" };
  }
}

/** @returns {Promise<Observation[]>} */
async function loadQueue() {
  /** @type {{uploads: Observation[]}} */
  const { uploads } = await chrome.storage.local.get({ uploads: [] });
  return uploads;
}

/**
 * The retry alarm is set for as long as anything waits, so a worker stopped mid-upload is woken again.
 * @param {(queue: Observation[]) => Promise<Observation[]>} change
 */
function changeQueue(change) {
  return navigator.locks.request("queue", async () => {
    const uploads = await change(await loadQueue());
    await chrome.storage.local.set({ uploads });
    if (uploads.length === 0) {
      await Promise.all([chrome.alarms.clear(RETRY_ALARM), chrome.storage.local.remove("uploadFailure")]);
    } else if (!(await chrome.alarms.get(RETRY_ALARM))) {
      await chrome.alarms.create(RETRY_ALARM, { periodInMinutes: RETRY_MINUTES });
    }
  });
}

/** A browser may drop alarms when it restarts; the queue survives. */
export async function resumeUploads() {
  await changeQueue(async (queue) => queue);
  await sendWaiting();
}

/**
 * The same cart is read many times over; only a change in it is worth a request.
 * @param {Observation} observation
 */
async function differsFromLastQueued(observation) {
  const state = stateOf(observation);
  const last = await chrome.storage.session.get(observation.id);
  await chrome.storage.session.set({ [observation.id]: state });
  return last[observation.id] !== state;
}

/** @param {Observation} observation */
function stateOf(observation) {
  return JSON.stringify({ ...observation, observed_at: null });
}
