/** The press that waits for the guard, and the permit that lets it reach the page once. */

import { keyOf, surveyed } from "./page.js";
import { controls, sendTheStack, sendToHost, world } from "./world.js";

const PERMIT_MILLISECONDS = 20_000;

/**
 * @typedef {object} Press
 * @property {"pointer" | "key" | "click" | "submit"} how
 * @property {Element} control
 * @property {Element} target What the event was aimed at: a part of the control, a field, or a form.
 * @property {string} [key]
 * @property {number[][]} [points] Where the pointer went down and up, as shares of the control's box.
 */

/** @type {(Press & {since: number, name: string}) | undefined} */
let waiting;
/** @type {(Press & {used: boolean, spent: Set<string>}) | undefined} */
let permit;
/** @type {WeakSet<Element>} The controls that were on screen when a press was delivered. */
const onScreenAtDelivery = new WeakSet();
let count = 0;
let isChanged = false;

/**
 * Sends a locked press to the host. A repeat on the waiting control counts as the same press.
 * @param {Press} press @param {import("./judging.js").Judged} judged @param {boolean} scripted
 */
export function report(press, { caption, orders, commits, provisional = false }, scripted) {
  count += 1;
  const since = waiting?.control === press.control ? waiting.since : count;
  waiting = { ...press, since, name: keyOf(press.control) };
  if (scripted) sendTheStack(true);
  const facts = {
    caption,
    orders,
    commits,
    provisional,
    scripted,
    was_on_screen: onScreenAtDelivery.has(press.control),
  };
  sendToHost("press", {
    id: count,
    key: waiting.name,
    in_a_dialog: controls().isInADialog(press.control),
    ...facts,
  });
}

/** An approval is for the page as it was last surveyed, so a field that changes afterwards stops the press. */
export function noteAChange(hasChanged = true) {
  isChanged = hasChanged;
}

/** The press on the present element, since a page that re-renders replaces its controls. @param {Press & {name: string}} press */
function findAgain(press) {
  if (press.control.isConnected) return keyOf(press.control) === press.name ? press : undefined;
  const found = controls()
    .lockedControls()
    .filter((/** @type {Element} */ control) => keyOf(control) === press.name);
  return found.length === 1 && press.how === "pointer"
    ? { ...press, control: found[0], target: found[0] }
    : undefined;
}

/** @param {Element} control @param {number[]} share */
function isHitAt(control, [across, down]) {
  const box = control.getBoundingClientRect();
  const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
  return control.contains(root.elementFromPoint(box.left + across * box.width, box.top + down * box.height));
}

/**
 * Gives the permit, and says how the host is to replay the press. Null if it can no longer be made.
 * @param {number} id @param {boolean} isAnOrder
 */
export function prepare(id, isAnOrder) {
  const press = waiting && id >= waiting.since && !(isAnOrder && isChanged) ? findAgain(waiting) : undefined;
  if (!press || press.control.matches(":disabled")) return null;
  waiting = undefined;
  permit = { ...press, used: false, spent: new Set() };
  const given = permit;
  // A host that dies now never calls `finish`.
  setTimeout(() => {
    if (permit === given) permit = undefined;
  }, PERMIT_MILLISECONDS);
  if (isAnOrder) {
    for (const control of [press.control, ...surveyed]) onScreenAtDelivery.add(control);
    world.upay3foodClicked?.(Date.now(), true);
  }
  if (press.how === "key" && press.target instanceof HTMLElement) {
    press.target.focus();
    return { key: press.key };
  }
  if (press.how !== "pointer" || !press.points) return {};
  if (!isHitAt(press.control, press.points[0])) {
    press.control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  }
  return isHitAt(press.control, press.points[0]) ? { points: press.points } : {};
}

export const permitted = () => permit?.control;

/** Ends the permit. A press that the host's own events did not make is made by script. */
export function finish() {
  const press = permit;
  try {
    if (!press || press.used) return;
    if (press.how === "submit" && press.target instanceof HTMLFormElement) {
      const submitter = press.control === press.target ? null : /** @type {HTMLElement} */ (press.control);
      HTMLFormElement.prototype.requestSubmit.call(press.target, submitter);
    } else {
      const target = [press.how === "key" ? null : press.target, press.control].find(
        (e) => e instanceof HTMLElement,
      );
      if (target) target.click();
      else
        press.control.dispatchEvent(
          new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }),
        );
    }
  } finally {
    permit = undefined;
  }
}

/**
 * Whether an event is the permitted press's. Each type of event passes once, so a click that the agent makes at
 * the same moment cannot order again. Undefined while no press is being delivered.
 * @param {Event} event @param {Element[]} path @returns {boolean | undefined}
 */
export function isPartOfPermit(event, path) {
  if (!permit) return undefined;
  const isASwipe = permit.used && (permit.points?.length ?? 0) > 1;
  const isItsForm = event.type === "submit" && (permit.used || permit.how === "submit");
  const isForwarded = event.type === "click" && permit.used && permit.control instanceof HTMLLabelElement;
  if (
    !(isASwipe || isItsForm || isForwarded || path.includes(permit.control) || path.includes(permit.target))
  ) {
    // Enter in a field clicks its form's button.
    if (!(permit.how === "key" && permit.used && event.type === "click")) return false;
  }
  if (permit.spent.has(event.type) && !isForwarded) return false;
  permit.spent.add(event.type);
  permit.used = true;
  return true;
}
