// Runs in an isolated world of every document. It reports each use of a control before the page's own
// handlers run, with the control's caption and since when that caption has been on screen.

(() => {
  const world = /** @type {any} */ (globalThis);
  const BUTTON = "button, a, [role=button], input:is([type=submit], [type=button], [type=image]), [onclick]";
  const FIELD = "input, select, textarea, label, [contenteditable]";
  const CHOICE = "[role=tab], [role=radio], [role=option]";
  const ICON = "i, svg, [aria-hidden=true], [class*=icon], [class*=symbols]";
  const LONGEST_CAPTION = 120;

  /** @type {Map<string, Map<Node, number>>} The nodes on screen under each name, and since when. */
  let shown = new Map();
  /** @type {WeakMap<Element, number>} */
  const ids = new WeakMap();
  /** @type {Element | undefined} */
  let last;
  /** @type {Element | undefined} The control whose click, when it comes, has been reported already. */
  let armed;
  let reportedAt = 0;

  /** A button that shows the total stays the same button when the total changes. @param {Node} node */
  function nameOf(node) {
    const text = node instanceof HTMLInputElement && node.matches(BUTTON) ? node.value : node.nodeValue;
    const name = text ?? (node instanceof Element ? `<${node.getAttribute("name") ?? node.id}` : "");
    return name.slice(0, 4 * LONGEST_CAPTION).replace(/[\d\s]+/g, "");
  }

  /** @param {Node} root */
  function* partsOf(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) yield walker.currentNode;
  }

  /** @param {number} now */
  function noteWhatIsShown(now) {
    const before = shown;
    shown = new Map();
    for (const node of [...partsOf(document), ...document.querySelectorAll("input, select, textarea")]) {
      const name = nameOf(node);
      const element = node instanceof Element ? node : node.parentElement;
      if (name && element?.checkVisibility({ visibilityProperty: true })) {
        shown.set(name, (shown.get(name) ?? new Map()).set(node, now));
      }
    }
    for (const [name, nodes] of shown) {
      const old = before.get(name);
      // A page that draws a control again has not added one. A dialog that repeats a caption has.
      const redrawn = old && nodes.size <= old.size ? old.values().next().value : undefined;
      for (const node of nodes.keys()) nodes.set(node, old?.get(node) ?? redrawn ?? now);
    }
  }

  /** Its text less any icon's name, count or amount that stands apart. @param {Element} control */
  function wordsOf(control) {
    const parts = [...partsOf(control)].filter(({ nodeValue, parentElement }) => {
      const icon = parentElement?.closest(ICON);
      const isAnIcon = icon && !icon.contains(control);
      return !isAnIcon && !/\d/.test(nodeValue ?? "") && parentElement?.checkVisibility();
    });
    return parts.map((part) => part.nodeValue).join(" ");
  }

  /** @param {Element} control */
  function captionsOf(control) {
    if (control.matches(FIELD) && !control.matches(BUTTON)) return [];
    // "Pay with Pix" on a tab only chooses. A button inside a choice may still be the order's.
    if (control.matches(BUTTON) ? control.matches(CHOICE) : control.closest(CHOICE)) return [];
    const isBrief = (control.textContent ?? "").length < 20 * LONGEST_CAPTION;
    // biome-ignore lint/performance/useDomNodeTextContent: a button's hidden spinner is no part of its caption
    const text = control instanceof HTMLElement && isBrief ? control.innerText : "";
    const value = control instanceof HTMLInputElement ? control.value || control.alt : "";
    const words = text && wordsOf(control);
    return [text, words, value, control.getAttribute("aria-label"), control.querySelector("img")?.alt]
      .map((caption) => (caption ?? "").replace(/\s+/g, " ").trim())
      .filter((caption) => caption && caption.length <= LONGEST_CAPTION);
  }

  /** @param {Element} control @param {boolean} trusted */
  function report(control, trusted) {
    const now = Date.now();
    reportedAt = now;
    const captions = captionsOf(control);
    if (captions.length || control !== last) noteWhatIsShown(now);
    last = control;
    if (!ids.has(control)) ids.set(control, Math.random());
    const named = control.matches("input, select, textarea") ? control : firstNamedIn(control);
    const gesture = {
      control: ids.get(control),
      path: window === top ? location.pathname + location.hash : "",
      captions,
      language: control.closest("[lang]")?.getAttribute("lang") ?? null,
      trusted,
      at: now / 1000,
      // A control with no name, such as an icon, cannot be told from one that was always there.
      shown_since: named ? (shown.get(nameOf(named))?.get(named) ?? now) / 1000 : 0,
    };
    world.upay3foodGesture(JSON.stringify(gesture));
  }

  /** @param {Element} control */
  function firstNamedIn(control) {
    const named = [...partsOf(control)].filter(nameOf);
    return named.find((node) => shown.get(nameOf(node))?.has(node)) ?? named[0];
  }

  /** @param {Event} event */
  function controlOf(event) {
    const path = event.composedPath().filter((node) => node instanceof Element);
    const control = path.find((element) => element.matches(`${BUTTON}, ${FIELD}`));
    const root = control?.getRootNode();
    // A web component's button shows the caption that its host holds.
    if (control) return root instanceof ShadowRoot && control.querySelector("slot") ? root.host : control;
    // Any element can be made a button by a script, and reaches as far as its pointer does.
    const beyond = path.findIndex((element) => getComputedStyle(element).cursor !== "pointer");
    return path.slice(0, Math.max(beyond, 1)).findLast(isPlain);
  }

  /** A heading or a whole block is no button. @param {Element} element */
  function isPlain(element) {
    const isSmall = element.childElementCount < 4 && !element.matches("html, body");
    return isSmall && !element.closest("h1, h2, h3, h4, h5, h6");
  }

  /** @param {Event} event */
  function onPress(event) {
    const isKey = event instanceof KeyboardEvent;
    const control = controlOf(event);
    armed = undefined;
    // Enter in a field clicks its form's button, and is reported as that click.
    if (!control || (isKey && !(["Enter", " "].includes(event.key) && captionsOf(control).length))) return;
    armed = control;
    report(control, event.isTrusted);
  }

  /** @param {Event} event */
  function onClick(event) {
    const control = controlOf(event);
    if (control && control !== armed) report(control, event.isTrusted);
    armed = undefined;
    reportedAt = Date.now();
  }

  /** @param {Event} event */
  function onInput(event) {
    const control = controlOf(event);
    // A list that an agent's tool has set reports an untrusted change, as a page's own script would.
    if (control && (event.isTrusted || control.matches("select"))) report(control, true);
  }

  /** A form that a script submits, with no click just before. @param {Event} event */
  function onSubmit(event) {
    if (!(event instanceof SubmitEvent && event.target instanceof Element)) return;
    const button = event.submitter ?? event.target.querySelector("button:not([type=button]), [type=submit]");
    if (button && Date.now() - reportedAt > 500) report(button, false);
  }

  function listen() {
    addEventListener("pointerdown", onPress, true);
    addEventListener("keydown", onPress, true);
    addEventListener("click", onClick, true);
    addEventListener("input", onInput, true);
    addEventListener("submit", onSubmit, true);
  }

  listen();
  new MutationObserver(listen).observe(document, { childList: true });
})();
