// Copies what the engine recorded and knows of the tabs to the host, with the two messages that make and restore a backup.

import { base64Of } from "../shared/base64.js";
import { askEngine } from "./engine.js";
import { askHost } from "./host.js";

/** @import { Problem } from "../../../../types/messages" */

/**
 * @param {() => void} [onStarting]
 * @returns {Promise<Problem | null>} null once the host has all of it
 */
export async function copyToHost(onStarting) {
  for (let offset = 0; offset !== null; ) {
    const part = await askEngine({ type: "export", offset, with_tabs: true }, onStarting);
    if (!part.ok) return part.error;
    if (part.result.text) {
      const data = await base64Of(new Blob([part.result.text]));
      const taken = await askHost({ type: "import", data, as_mine: true });
      if (!taken.ok) return taken.error;
      const [refusal] = taken.result.problems;
      if (refusal) return { code: "invalid_input", message: `the host refused a record (${refusal.value})` };
    }
    offset = part.result.next;
  }
  return null;
}
