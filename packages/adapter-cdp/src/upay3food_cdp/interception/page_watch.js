// Runs in an isolated world of every document. It reports the moments at which a checkout can still be
// read: the click that starts a payment, and the last instant before the page navigates away.

(() => {
  const world = /** @type {any} */ (globalThis);

  /** @param {"click" | "unload"} moment */
  function report(moment) {
    let capture = "";
    try {
      capture = world.upay3foodCapture.now();
    } finally {
      // An empty report still displaces an older capture, which must not stand in for this one.
      world.upay3foodReport(`${moment} ${capture}`);
    }
  }

  const activated = window === top ? () => report("click") : () => world.upay3foodReport("frame ");

  // A frame's report has to cross processes, so it starts at the press, ahead of the click.
  addEventListener("pointerdown", () => window !== top && activated(), true);
  addEventListener("click", (event) => (window === top || event.detail === 0) && activated(), true);
  addEventListener("keydown", (event) => event.key === "Enter" && activated(), true);
  if (window === top) addEventListener("beforeunload", () => report("unload"));
})();
