// Runs in an isolated world of every document. It reports the moments at which a checkout can still be
// read: the click that starts a payment, and the last instant before the page navigates away.

(() => {
  const world = /** @type {any} */ (globalThis);
  // An earlier guard's listeners serve this one too.
  if (world.upay3foodClicked) return;
  const AMOUNT = /\d[\d.,]{0,15}[.,]\d\d(?!\d)/g;
  const CLICK_MILLISECONDS = 120_000;
  const JUST_READ_MILLISECONDS = 1000;
  const SMALL_PAGE = 300;

  /** @type {{capture: string, endedAt: number} | undefined} The last capture, until the document changes. */
  let latest;
  const anyChange = new MutationObserver(() => {
    latest = undefined;
    anyChange.disconnect();
  });

  /**
   * A capture that is no older than the host's request. A page cannot change while it is captured, so one that
   * ended after the request was sent will do.
   * @param {number} askedAgo In milliseconds.
   */
  world.upay3foodPageSince = (askedAgo) =>
    latest && performance.now() - latest.endedAt < askedAgo ? latest.capture : captureNow();

  function captureNow() {
    latest = { capture: world.upay3foodCapture.now(), endedAt: performance.now() };
    anyChange.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    return latest.capture;
  }

  /** @param {"click" | "clicked" | "step" | "unload"} moment */
  function report(moment, oldest = 0) {
    let capture = "";
    try {
      capture = world.upay3foodPageSince(oldest);
    } finally {
      // An empty report still displaces an older capture, which must not stand in for this one.
      world.upay3foodReport(`${moment} ${capture}`);
    }
  }

  /** @param {Node} root */
  function amountsIn(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    /** @type {string[]} */
    const amounts = [];
    for (let node = /** @type {Node | null} */ (root); node; node = walker.nextNode()) {
      if (node instanceof Text && !node.parentElement?.matches("script, style")) {
        amounts.push(...(node.data.match(AMOUNT) ?? []));
      }
    }
    return amounts;
  }

  let clickedAt = 0;
  let isReplayDue = false;
  let known = new Set();

  // A click's capture stands only until the page writes an amount that it did not show then, even one that
  // a spinner hides before it is ever painted.
  const amounts = new MutationObserver((changes) => {
    if (Date.now() - clickedAt > CLICK_MILLISECONDS) return amounts.disconnect();
    const written = changes.flatMap((change) =>
      (change.type === "characterData" ? [change.target] : [...change.addedNodes]).flatMap(amountsIn),
    );
    if (written.every((amount) => known.has(amount))) return;
    for (const amount of written) known.add(amount);
    report("click");
  });

  /**
   * Captures the page at a click. A frame cannot read its top page, so the host passes its click on, maybe late.
   * With `isReplayed`, the lock is about to replay an approved click on a page that has just been read.
   */
  world.upay3foodClicked = (/** @type {number} */ at, isReplayed = false) => {
    if (window !== top) return world.upay3foodReport(`frame ${at}`);
    if (at < clickedAt) return;
    clickedAt = at;
    isReplayDue = isReplayed;
    report("click", isReplayed ? JUST_READ_MILLISECONDS : 0);
    known = new Set(amountsIn(document));
    amounts.observe(document, { subtree: true, childList: true, characterData: true });
    if (!isReplayed) afterTheHandlers();
  };

  /** The page's own handlers run next, and may uncover a fee before a spinner hides it. */
  function afterTheHandlers() {
    isReplayDue = false;
    setTimeout(() => report("clicked"));
  }

  /**
   * Captures the page at a free press, since a single-page shop's next step may show no total. To keep the press
   * quick, a large page reports an empty step instead, unless a card is about to be sent from it.
   */
  world.upay3foodLeavingAStep = () => {
    if (world.upay3foodHasACard) return world.upay3foodClicked(Date.now());
    if (window !== top) return;
    if (document.getElementsByTagName("*").length <= SMALL_PAGE) report("step");
    else world.upay3foodReport("step ");
  };

  // Where there is a lock, it says which presses count.
  const clicked = () =>
    world.upay3foodLock ? isReplayDue && afterTheHandlers() : world.upay3foodClicked(Date.now());
  // A frame's report has to cross processes, so it starts at the press, ahead of the click.
  const onPress = () => window !== top && clicked();
  const onClick = (/** @type {MouseEvent} */ event) => (window === top || event.detail === 0) && clicked();
  const onKey = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && clicked();
  const onLeave = () => report("unload");

  function listen() {
    addEventListener("pointerdown", onPress, true);
    addEventListener("click", onClick, true);
    addEventListener("keydown", onKey, true);
    if (window === top) addEventListener("beforeunload", onLeave);
  }

  listen();
  // `document.write` over a loaded page erases every listener, which would leave older captures standing.
  new MutationObserver(listen).observe(document, { childList: true });
})();
