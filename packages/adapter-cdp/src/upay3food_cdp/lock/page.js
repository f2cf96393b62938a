/** What kind of page this is. The host hears of each change, and keeps the tab's state across pages. */

import { controls, isOff, say, tab } from "./world.js";

const LOOK_MILLISECONDS = 300;
const MOST_CONFIRMATION_LOOKS = 8;

let said = { is: "", confirms: false };
let isLookDue = false;
let confirmationLooks = 0;
/** How often the browser has refused a delivered press because of a field. */
let refusals = 0;
let isRestored = false;
/** @type {Element[]} The locked controls, as the host last saw them. */
export let surveyed = [];

/** A confirmation is told of a few times more as it changes, since its number or Pix code may come late. */
export function lookAtThePage(hasChanged = false) {
  const is = document.body ? controls().pageKind() : "unknown";
  const confirms = is === "checkout" && controls().showsConfirmation();
  confirmationLooks = confirms ? confirmationLooks + Number(hasChanged) : 0;
  const isNews = is !== said.is || confirms !== said.confirms;
  said = { is, confirms };
  if (isNews || (confirms && hasChanged && confirmationLooks <= MOST_CONFIRMATION_LOOKS)) say("page", said);
  if (is === "checkout" && (isNews || hasChanged)) tellOfOrderLinks();
  return is;
}

function tellOfOrderLinks() {
  const addresses = controls().orderLinks();
  if (addresses.length) say("links", { addresses });
}

/** A checkout that has not changed is one still, so a free press there waits for no look. */
export function kindOfThePage() {
  return said.is === "checkout" && !isLookDue ? said.is : lookAtThePage();
}

export const wasACheckout = () => said.is === "checkout";

/** A checkout stays one until a top page is plainly for shopping. @param {string} is */
export function isAtCheckout(is) {
  const isShopping = window === top && is === "shopping" && !tab.told?.framed;
  return is === "checkout" || (!isShopping && (tab.told?.checkout ?? true));
}

export function lookSoon() {
  if (isLookDue || isOff()) return;
  isLookDue = true;
  setTimeout(() => {
    isLookDue = false;
    lookAtThePage(true);
  }, LOOK_MILLISECONDS);
}

export function sayItAgain() {
  said = { is: "", confirms: false };
  if (document.readyState !== "loading") lookAtThePage();
}

/** A page that comes back from the history shows what it showed before. @param {PageTransitionEvent} event */
export function onShown(event) {
  if (window !== top) return;
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  isRestored = event.persisted || arrival?.type === "back_forward";
  if (!isRestored) say("loaded", { address: location.href });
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
  const is = lookAtThePage();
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

/** Only a checkout has terms. A change that was still waiting for its look gets it now. */
export function surveyAtLeaving() {
  const is = lookAtThePage(isLookDue);
  return isAtCheckout(is) ? survey("all") : { is };
}
