// One protocol over either port: the native host's or the engine's. See docs/reference/native-protocol.md.

const PROTOCOL = 1;
/** Earlier hosts speak the protocol, but their reports lack parts that the popup shows. */
const OLDEST_HOST = "0.3";
const PATIENCE_MS = 45_000;
const OUTDATED = ["unsupported_protocol", "unknown_type"];

/** @import { Answer, Problem, Request } from "../../../../types/messages" */

/** An open port. Once it has ended it stays ended. */
class OpenPort {
  ended = false;
  #port;
  #lastId = 0;
  /** @type {Map<number, (answer: Answer<any>) => void>} */
  #waiting = new Map();

  /** @param {chrome.runtime.Port} port */
  constructor(port) {
    this.#port = port;
    port.onMessage.addListener((reply) => {
      // Replies come in order, so one whose id the host could not read answers the oldest question.
      const id = reply.id ?? this.#waiting.keys().next().value;
      this.#waiting.get(id)?.(answerIn(reply));
    });
    port.onDisconnect.addListener(() => this.end(whyItEnded(chrome.runtime.lastError?.message)));
  }

  /**
   * @param {Request} request
   * @returns {Promise<Answer<any>>}
   */
  ask(request) {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      const giveUp = setTimeout(() => this.end({ code: "host_silent", message: "" }), PATIENCE_MS);
      this.#waiting.set(id, (answer) => {
        clearTimeout(giveUp);
        this.#waiting.delete(id);
        resolve(answer);
      });
      try {
        this.#port.postMessage({ ...request, protocol: PROTOCOL, id });
      } catch (error) {
        this.end({ code: "host_stopped", message: String(error) });
      }
    });
  }

  /** @param {Problem} error */
  end(error = { code: "host_stopped", message: "" }) {
    this.ended = true;
    this.#port.disconnect();
    for (const settle of [...this.#waiting.values()]) settle({ ok: false, error });
  }
}

/** A connection that is opened by the first question, and again by the first after it has ended. */
export class Connection {
  #open;
  /** @type {OpenPort | undefined} */
  #current;

  /** @param {() => chrome.runtime.Port} open */
  constructor(open) {
    this.#open = open;
  }

  get isOpen() {
    return this.#current?.ended === false;
  }

  /** @param {Request} request */
  async ask(request) {
    if (!this.#current || this.#current.ended) this.#current = new OpenPort(this.#open());
    const asked = this.#current;
    const answer = await asked.ask(request);
    // Letting go of another version, the next question reaches its replacement.
    if (!answer.ok && answer.error.code.endsWith("_outdated")) asked.end();
    return answer;
  }

  close() {
    this.#current?.end();
  }
}

/**
 * Every message is safe to repeat, so whoever dies mid-question is started again and asked once more.
 * @param {() => Promise<Answer<any>>} ask
 */
export async function withOneRetry(ask) {
  const answer = await ask();
  return !answer.ok && answer.error.code === "host_stopped" ? ask() : answer;
}

/**
 * @param {any} reply
 * @returns {Answer<any>}
 */
function answerIn(reply) {
  const versions = `host ${reply.host_version}, protocol ${reply.protocol}`;
  if (reply.protocol > PROTOCOL)
    return { ok: false, error: { code: "extension_outdated", message: versions } };
  const isOld = String(reply.host_version).localeCompare(OLDEST_HOST, "en", { numeric: true }) < 0;
  if (isOld || reply.protocol !== PROTOCOL || OUTDATED.includes(reply.error?.code)) {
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
