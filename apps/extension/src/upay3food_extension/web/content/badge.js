// The one element that the extension adds to a page. Everything of ours is inside its closed shadow root.

globalThis.upay3foodBadge = (() => {
  const STYLE = `
    :host { all: initial !important; }
    .badge {
      --good: #0a7550; --warn: #a35200; --bad: #b3261e; --plain: #51606a;
      position: fixed; z-index: 2147483647; display: flex; align-items: start; box-sizing: border-box;
      width: max-content; max-width: min(340px, 100vw - 32px); color-scheme: light dark;
      font: 13px/1.35 system-ui, sans-serif; color: light-dark(#14201b, #eaf1ed);
      background: light-dark(#fff, #1b2420); border: 1px solid light-dark(#d9e0dc, #39463f);
      border-radius: 14px; box-shadow: 0 6px 24px #0003;
    }
    button { all: unset; cursor: pointer; border-radius: 13px; }
    button:focus-visible { outline: 2px solid light-dark(#0a7550, #5fd6a5); outline-offset: -2px; }
    .open { display: grid; grid-template-columns: 30px 1fr; gap: 1px 10px; padding: 10px 2px 10px 12px; }
    .mark {
      grid-row: span 2; align-self: center; width: 30px; height: 30px; border-radius: 50%;
      color: #fff; font-size: 16px; font-weight: 700; line-height: 30px; text-align: center;
    }
    .title { font-size: 14px; font-weight: 700; }
    .detail { color: light-dark(#51606a, #a9b8b0); overflow-wrap: anywhere; }
    .dismiss { width: 32px; height: 32px; font-size: 18px; text-align: center; flex: none; opacity: .65; }
    .dismiss:hover { opacity: 1; }
    @media print { .badge { display: none; } }`;
  const MARKS = { good: "✓", warn: "!", bad: "!", plain: "i" };
  const MOVES = ["scroll", "resize", "transitionend", "animationend"];

  const host = document.createElement("upay3food-agent-badge");
  const root = host.attachShadow({ mode: "closed" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];

  const badge = part("div", "badge", root);
  const open = part("button", "open", badge);
  const mark = part("span", "mark", open);
  const title = part("span", "title", open);
  const detail = part("span", "detail", open);
  const dismiss = part("button", "dismiss", badge);
  badge.role = "status";
  badge.ariaLabel = "upay3food";
  mark.ariaHidden = "true";
  open.title = chrome.i18n.getMessage("badgeOpen");
  dismiss.textContent = "×";
  dismiss.ariaLabel = dismiss.title = chrome.i18n.getMessage("badgeDismiss");

  const pageChanges = new MutationObserver(placeSoon);
  let subject = "";
  let dismissedSubject = "";
  let dueFrame = 0;

  // To the page, a click on the badge would be a click outside its drawer, which closes it.
  for (const type of ["click", "pointerdown", "mousedown"]) {
    badge.addEventListener(type, (event) => event.stopPropagation());
  }
  open.addEventListener("click", () => chrome.runtime.sendMessage({ type: "OPEN_POPUP" }).catch(() => {}));
  dismiss.addEventListener("click", putAway);
  badge.addEventListener("keydown", (event) => event.key === "Escape" && putAway());

  return { show };

  /** @param {import("../../../../types/messages").Verdict | null} verdict */
  function show(verdict) {
    // A dismissal lasts until the step, the shop of a target or the kind of verdict changes: it never hides a new warning.
    if (!verdict?.pending || !subject)
      subject = verdict ? `${verdict.context} ${verdict.tone} ${verdict.about ?? ""}` : "";
    if (!verdict || subject === dismissedSubject) return remove();
    mark.textContent = verdict.pending ? "…" : MARKS[verdict.tone];
    mark.style.background = `var(--${verdict.tone})`;
    title.textContent = verdict.title;
    detail.textContent = verdict.detail;
    if (!host.isConnected) document.documentElement.append(host);
    for (const move of MOVES) addEventListener(move, placeSoon, { capture: true, passive: true });
    pageChanges.observe(document.documentElement, { subtree: true, childList: true, attributes: true });
    place();
  }

  function putAway() {
    dismissedSubject = subject;
    remove();
  }

  function remove() {
    pageChanges.disconnect();
    for (const move of MOVES) removeEventListener(move, placeSoon, { capture: true });
    host.remove();
  }

  function placeSoon() {
    dueFrame ||= requestAnimationFrame(place);
  }

  /** It sees every change so far, so none of them needs the next frame to do this again. */
  function place() {
    cancelAnimationFrame(dueFrame);
    dueFrame = 0;
    pageChanges.takeRecords();
    const spot = upay3foodPlacement(badge.offsetWidth, badge.offsetHeight);
    badge.style.visibility = spot ? "visible" : "hidden";
    badge.style.left = `${spot?.left ?? 0}px`;
    badge.style.top = `${spot?.top ?? 0}px`;
  }

  /**
   * @param {string} tag
   * @param {string} name
   * @param {ParentNode} parent
   */
  function part(tag, name, parent) {
    const element = document.createElement(tag);
    element.className = name;
    parent.append(element);
    return element;
  }
})();
