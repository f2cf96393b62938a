// Joins the capture script, the background worker and the badge. It decides nothing about the page.

/** @import { Answer, TabMessage, TabReading, Verdict } from "../../../../types/messages" */

(() => {
  const ATTEMPTS = 3;
  /** How long a verdict outlasts a change that touched no price, while its answer is awaited. */
  const GRACE_MS = 500;
  let lastAsked = 0;
  let lastShown = 0;
  let shown = /** @type {Verdict | null} */ (null);
  /** Without an answer nothing is known of the page, so only a likely one is troubled with our own state. */
  let mayHaveTotal = false;
  let watching = /** @type {ReturnType<typeof upay3foodCapture.watch> | null} */ (null);
  /** When she came to this address herself. A tab that was restored or reloaded has no such time. */
  let openedAt = wasOpenedAnew() ? Math.round(performance.timeOrigin) : null;

  function wasOpenedAnew() {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return load?.type === "navigate" && !(/** @type {any} */ (document).wasDiscarded);
  }

  navigation.addEventListener("currententrychange", (/** @type {any} */ { navigationType }) => {
    const isHerStep = navigationType === "push" || navigationType === "traverse";
    if (isHerStep && navigator.userActivation.hasBeenActive) openedAt = Date.now();
  });

  /**
   * A worker that is stopped mid-message drops it; sending again starts the worker anew.
   * @param {{type: "READ" | "EXCERPT", capture: string} & Record<string, unknown>} message
   * @returns {Promise<Answer<any>>}
   */
  async function askWorker(message) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await chrome.runtime.sendMessage(message);
      } catch (error) {
        // The extension was updated or removed, and this copy of the script can reach nothing any more.
        if (!chrome.runtime?.id) leave();
        if (attempt === ATTEMPTS) return { ok: false, error: { code: "tab_silent", message: String(error) } };
        await new Promise((resume) => setTimeout(resume, 250 * attempt));
      }
    }
  }

  /**
   * @param {string} capture
   * @param {{unasked: boolean, record?: boolean}} why `unasked` unless the popup is waiting for it
   * @returns {Promise<TabReading>}
   */
  async function read(capture, { unasked, record = true }) {
    const turn = ++lastAsked;
    mayHaveTotal = Boolean(shown?.context) || /total/i.test(capture);
    const overdue = setTimeout(() => turn > lastShown && withdraw(unasked), GRACE_MS);
    /** @type {TabReading} */
    const answer = await askWorker({ type: "READ", capture, record, openedAt });
    clearTimeout(overdue);
    if (turn <= lastShown || !watching || (isSuperseded(answer) && !shown?.pending)) return answer;
    lastShown = turn;
    const verdict = answer.ok ? answer.result.verdict : (answer.verdict ?? null);
    // The watcher sends only what differs from its own last capture, which this one may have overtaken.
    if (show(isSuperseded(answer) ? null : verdict, unasked) && !unasked) watching.forget();
    return answer;
  }

  /** @param {TabReading} answer */
  function isSuperseded(answer) {
    return answer.ok && answer.result.report.superseded;
  }

  /** No answer that is on its way speaks of this page any more. */
  function onRepriced() {
    lastShown = lastAsked;
    withdraw(true);
  }

  /** @param {boolean} unasked */
  function withdraw(unasked) {
    if (shown && !shown.pending) show(pending("checking", "checkingNote"), unasked);
  }

  /**
   * @param {string} title
   * @param {string} detail
   * @returns {Verdict | null}
   */
  function pending(title, detail) {
    if (!chrome.runtime?.id) return null;
    const words = { title: chrome.i18n.getMessage(title), detail: chrome.i18n.getMessage(detail) };
    return { context: shown?.context ?? "", tone: "plain", pending: true, ...words };
  }

  /**
   * @param {Verdict | null} verdict
   * @param {boolean} unasked
   * @returns {boolean} whether it is news
   */
  function show(verdict, unasked) {
    if (JSON.stringify(verdict) === JSON.stringify(shown)) return false;
    shown = verdict;
    upay3foodBadge.show(verdict?.context || mayHaveTotal ? verdict : null);
    if (chrome.runtime?.id)
      chrome.runtime.sendMessage({ type: "VERDICT_CHANGED", verdict, unasked }).catch(() => {});
    return true;
  }

  /** A page that one click lent to us is watched only until it goes to another address. */
  function watch() {
    const address = location.pathname;
    const loanIsOver = () => globalThis.upay3foodLent && location.pathname !== address;
    watching ??= upay3foodCapture.watch(
      (capture) => (loanIsOver() ? leave() : read(capture, { unasked: true })),
      onRepriced,
    );
  }

  function leave() {
    watching?.();
    watching = null;
    show(null, false);
  }

  /** @param {TabMessage} message */
  async function answer({ type, keepTitles }) {
    try {
      const capture = await upay3foodCapture.inSlices();
      if (type === "GET_EXCERPT") return await askWorker({ type: "EXCERPT", capture, keepTitles });
      watch();
      const first = await read(capture, { unasked: false });
      // The watcher's capture can overtake this one on its way to the host.
      return isSuperseded(first) ? await read(await upay3foodCapture.inSlices(), { unasked: false }) : first;
    } catch (error) {
      return { ok: false, error: { code: "unreadable_page", message: String(error) } };
    }
  }

  async function lookAgain() {
    await read(await upay3foodCapture.inSlices(), { unasked: true, record: false });
  }

  chrome.runtime.onMessage.addListener((/** @type {TabMessage} */ message, _sender, respond) => {
    const { type } = message;
    if (type === "ENGINE_STARTING" && watching && lastShown < lastAsked)
      show(pending("starting", "startingNote"), false);
    if ((type === "HISTORY_CHANGED" && shown) || (type === "TARGETS_CHANGED" && watching)) lookAgain();
    if (type !== "GET_SNAPSHOT" && type !== "GET_EXCERPT") return false;
    answer(message).then(respond);
    return true;
  });

  watch();
})();
