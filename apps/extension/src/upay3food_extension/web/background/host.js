// One long-lived port to the Python host. docs/native-protocol.md describes the messages.

const HOST_NAME = "com.upay3food.host";
const PROTOCOL = 1;
const PATIENCE_MS = 45_000;
const OUTDATED = ["unsupported_protocol", "unknown_type"];

/** @import { Answer, Problem } from "../../../../types/messages" */

/** A running host. Once it has ended it stays ended, and the next question starts another. */
class Connection {
  ended = false;
  #port = chrome.runtime.connectNative(HOST_NAME);
  #lastId = 0;
  /** @type {Map<number, (answer: Answer<any>) => void>} */
  #waiting = new Map();

  constructor() {
    this.#port.onMessage.addListener((reply) => {
      // Replies come in order, so one whose id the host could not read answers the oldest question.
      const id = reply.id ?? this.#waiting.keys().next().value;
      this.#waiting.get(id)?.(answerIn(reply));
    });
    this.#port.onDisconnect.addListener(() => this.#end(whyItEnded(chrome.runtime.lastError?.message)));
  }

  /**
   * @param {object} request
   * @returns {Promise<Answer<any>>}
   */
  ask(request) {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      const giveUp = setTimeout(() => this.#end({ code: "host_silent", message: "" }), PATIENCE_MS);
      this.#waiting.set(id, (answer) => {
        clearTimeout(giveUp);
        this.#waiting.delete(id);
        resolve(answer);
      });
      try {
        this.#port.postMessage({ ...request, protocol: PROTOCOL, id });
      } catch (error) {
        this.#end({ code: "host_stopped", message: String(error) });
      }
    });
  }

  /** @param {Problem} error */
  #end(error) {
    this.ended = true;
    this.#port.disconnect();
    for (const settle of [...this.#waiting.values()]) settle({ ok: false, error });
  }

  /** Lets go of a host of another version, so that the next question reaches its replacement. */
  retire() {
    this.#end({ code: "host_stopped", message: "" });
  }
}

/** @type {Connection | undefined} */
let connection;

/**
 * Every message is safe to repeat, so a host that dies mid-question is started again and asked once more.
 * @param {{type: string} & Record<string, unknown>} request
 * @returns {Promise<Answer<any>>}
 */
export async function askHost(request) {
  const answer = await askOnce(request);
  return !answer.ok && answer.error.code === "host_stopped" ? askOnce(request) : answer;
}

/** @param {object} request */
async function askOnce(request) {
  if (!connection || connection.ended) connection = new Connection();
  const asked = connection;
  const answer = await asked.ask(request);
  if (!answer.ok && answer.error.code.endsWith("_outdated")) asked.retire();
  return answer;
}

/**
 * @param {any} reply
 * @returns {Answer<any>}
 */
function answerIn(reply) {
  const versions = `host ${reply.host_version}, protocol ${reply.protocol}`;
  if (reply.protocol > PROTOCOL)
    return { ok: false, error: { code: "extension_outdated", message: versions } };
  if (reply.protocol !== PROTOCOL || OUTDATED.includes(reply.error?.code)) {
    return { ok: false, error: { code: "host_outdated", message: versions } };
  }
  return reply.ok ? { ok: true, result: reply.result } : { ok: false, error: reply.error };
}

/**
 * Chrome gives the cause only as an English sentence.
 * @returns {Problem}
 */
function whyItEnded(message = "") {
  return { code: /not found|forbidden/i.test(message) ? "host_missing" : "host_stopped", message };
}
