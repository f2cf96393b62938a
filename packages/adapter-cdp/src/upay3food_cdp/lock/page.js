/** What kind of page this is. The host is sent each change, and keeps the tab's state across pages. */

import { controls, isOff, sendToHost, tab } from "./world.js";

const CHECK_DELAY_MILLISECONDS = 300;
const MOST_CONFIRMATION_REPORTS = 8;

let reported = { is: "", confirms: false };
let isCheckDue = false;
let confirmationReports = 0;
/** How often the browser has refused a delivered press because of a field. */
let refusals = 0;
let isRestored = false;
/** @type {Element[]} The locked controls, as the host last saw them. */
export let surveyed = [];

/**
 * Classifies the page, and reports its kind if that is new. A confirmation is reported a few more times as it
 * changes, since its order number or Pix code may come late.
 */
export function checkPageKind(hasChanged = false) {
  const is = document.body ? controls().pageKind() : "unknown";
  const confirms = is === "checkout" && controls().showsConfirmation();
  confirmationReports = confirms ? confirmationReports + Number(hasChanged) : 0;
  const isNew = is !== reported.is || confirms !== reported.confirms;
  reported = { is, confirms };
  if (isNew || (confirms && hasChanged && confirmationReports <= MOST_CONFIRMATION_REPORTS))
    sendToHost("page", reported);
  if (is === "checkout" && (isNew || hasChanged)) reportOrderLinks();
  return is;
}

function reportOrderLinks() {
  const addresses = controls().orderLinks();
  if (addresses.length) sendToHost("links", { addresses });
}

/** A checkout that has not changed is one still, so a free press there skips the check. */
export function kindOfThePage() {
  return reported.is === "checkout" && !isCheckDue ? reported.is : checkPageKind();
}

export const wasACheckout = () => reported.is === "checkout";

/** A checkout stays one until a top page is plainly for shopping. @param {string} is */
export function isAtCheckout(is) {
  const isShopping = window === top && is === "shopping" && !tab.state?.framed;
  return is === "checkout" || (!isShopping && (tab.state?.checkout ?? true));
}

export function checkPageKindSoon() {
  if (isCheckDue || isOff()) return;
  isCheckDue = true;
  setTimeout(() => {
    isCheckDue = false;
    checkPageKind(true);
  }, CHECK_DELAY_MILLISECONDS);
}

export function reportPageKindAgain() {
  reported = { is: "", confirms: false };
  if (document.readyState !== "loading") checkPageKind();
}

/** A page that comes back from the history shows what it showed before. @param {PageTransitionEvent} event */
export function onShown(event) {
  if (window !== top) return;
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  isRestored = event.persisted || arrival?.type === "back_forward";
  if (!isRestored) sendToHost("loaded", { address: location.href });
}

export function noteARefusal() {
  refusals += 1;
}

/** @param {Element} control */
export function keyOf(control) {
  return `${origin} ${controls().keyOf(control)}`;
}

/** @param {"kind" | "errors" | "all"} depth */
export function survey(depth) {
  const is = checkPageKind();
  if (depth === "kind" || !document.body) return { is };
  const errors = [...controls().errorsShown(), ...(refusals ? [`refused ${refusals}`] : [])];
  if (depth === "errors" && !errors.length) return { is, errors };
  surveyed = controls().lockedControls();
  const restored = isRestored ? location.href : null;
  return {
    is,
    errors,
    site: document
      .querySelector('meta[property="og:site_name"], meta[name="application-name"]')
      ?.getAttribute("content"),
    restored,
    controls: surveyed.map(keyOf),
    choices: controls().choices(),
  };
}

/** Only a checkout has terms. A check that was still due is made now. */
export function surveyAtLeaving() {
  const is = checkPageKind(isCheckDue);
  return isAtCheckout(is) ? survey("all") : { is };
}
