// A host that has been removed cannot say what was deleted from it, and the command line deletes without
// telling the extension. So the extension keeps a mark for all that its tabs have shown the host, and the engine
// starts with those. A mark holds only digests.

import { base64Of } from "../shared/base64.js";
import { askEngine } from "./engine.js";
import { askHost } from "./host.js";

/** @import { Problem } from "../../../../types/messages" */

export async function copyMarksFromHost() {
  const { hostInUse } = await chrome.storage.local.get("hostInUse");
  const answer = hostInUse ? await askHost({ type: "deletion_marks" }) : null;
  if (answer?.ok) await chrome.storage.local.set({ hostMarks: answer.result.text });
}

/**
 * @param {() => void} [onStarting]
 * @returns {Promise<Problem | null>} null once the engine has them
 */
export async function giveMarksToEngine(onStarting) {
  const { hostMarks } = await chrome.storage.local.get("hostMarks");
  if (!hostMarks) return null;
  const data = await base64Of(new Blob([String(hostMarks)]));
  const answer = await askEngine({ type: "import", data, as_mine: true }, onStarting);
  if (!answer.ok) return answer.error;
  await chrome.storage.local.remove("hostMarks");
  return null;
}
