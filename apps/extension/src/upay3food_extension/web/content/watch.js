// Joins the capture script, the background worker and the badge. It decides nothing about the page.

/** @import { Answer, Reading, TabMessage } from "../../../../types/messages" */

(() => {
  const ATTEMPTS = 3;
  let lastAsked = 0;
  let lastShown = 0;
  let shownVerdict = "null";
  let stopWatching = () => {};

  /**
   * A worker that is stopped mid-message drops it; sending again starts the worker anew.
   * @param {{type: "READ" | "EXCERPT", capture: string}} message
   * @returns {Promise<Answer<any>>}
   */
  async function askWorker(message) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await chrome.runtime.sendMessage(message);
      } catch (error) {
        if (!chrome.runtime?.id) leave();
        if (attempt === ATTEMPTS) return { ok: false, error: { code: "tab_silent", message: String(error) } };
        await new Promise((resume) => setTimeout(resume, 250 * attempt));
      }
    }
  }

  /**
   * @param {string} capture
   * @param {boolean} unasked whether the page changed, rather than the popup asking
   * @returns {Promise<Answer<Reading>>}
   */
  async function read(capture, unasked) {
    const turn = ++lastAsked;
    /** @type {Answer<Reading>} */
    const answer = await askWorker({ type: "READ", capture });
    if (turn < lastShown || isSuperseded(answer)) return answer;
    lastShown = turn;
    // A page that could not be read has no verdict: the last one must not stay up.
    show(answer.ok ? answer.result.verdict : null, unasked);
    return answer;
  }

  /** @param {Answer<Reading>} answer */
  function isSuperseded(answer) {
    return answer.ok && answer.result.report.superseded;
  }

  /**
   * @param {Reading["verdict"]} verdict
   * @param {boolean} unasked
   */
  function show(verdict, unasked) {
    if (JSON.stringify(verdict) === shownVerdict) return;
    shownVerdict = JSON.stringify(verdict);
    upay3foodBadge.show(verdict);
    if (!unasked) watchAnew();
    if (chrome.runtime?.id)
      chrome.runtime.sendMessage({ type: "VERDICT_CHANGED", verdict, unasked }).catch(() => {});
  }

  /**
   * The watcher sends only what differs from its own last capture. Once the popup has shown it to be behind,
   * a page that went back to that capture would leave the popup's verdict on the badge.
   */
  function watchAnew() {
    stopWatching();
    stopWatching = upay3foodCapture.watch((capture) => read(capture, true));
  }

  /** The extension was updated or removed, and this copy of the script can reach nothing any more. */
  function leave() {
    stopWatching();
    upay3foodBadge.show(null);
  }

  /** @param {TabMessage["type"]} type */
  async function answer(type) {
    try {
      const capture = await upay3foodCapture.inSlices();
      if (type === "GET_EXCERPT") return await askWorker({ type: "EXCERPT", capture });
      const first = await read(capture, false);
      // The watcher's capture can overtake this one on its way to the host.
      return isSuperseded(first) ? await read(await upay3foodCapture.inSlices(), false) : first;
    } catch (error) {
      return { ok: false, error: { code: "unreadable_page", message: String(error) } };
    }
  }

  chrome.runtime.onMessage.addListener((/** @type {TabMessage} */ message, _sender, respond) => {
    if (message.type !== "GET_SNAPSHOT" && message.type !== "GET_EXCERPT") return false;
    answer(message.type).then(respond);
    return true;
  });

  watchAnew();
})();
