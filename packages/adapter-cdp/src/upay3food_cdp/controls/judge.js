/** Free, locked or inert. At a checkout a press is locked unless a rule here knows it to be harmless. */

import { BUTTON, orderButtons, showsButton } from "./buttons.js";
import { captionOf } from "./captions.js";
import { commitsAtOnce, isAfterTheOrder } from "./commitments.js";
import {
  attribute,
  everyMatch,
  holds,
  isDisabled,
  isShown,
  markupNames,
  parentOf,
  pathOf,
} from "./elements.js";
import { FIELD, isOffered, purposeOf } from "./fields.js";
import { isHarmlessLink, isPlainLink } from "./links.js";
import { isOrderCaption, mayOrder, meaningOf, whole, withoutMentions } from "./meaning.js";
import { answersCookieNotice, isChoice, isField, opensAPanel, submitsAForm } from "./options.js";
import { controlIn, DECLARED_CONTROL, HAS_HANDLER, HINTED_CONTROL, hasPointer } from "./pressed.js";
import { isFreeStep } from "./steps.js";
import { anyLanguage } from "./words.js";

/** @typedef {{verdict: "free" | "locked" | "inert", control: Element, caption: string, orders: boolean, commits: boolean}} Judgement */

const HARMLESS_ICON =
  /\b(?:close|dismiss|remove|delete|trash|edit|pencil|plus|minus|increase|decrease|increment|decrement|search|back|tooltip|help|info|hamburger)\b/;
const SIDE_PURPOSES = ["code", "search", "quantity"];

/** @param {Element} control */
function isHarmlessIcon(control) {
  if (/\p{L}/u.test(captionOf(control).main)) return false;
  const icon = control.querySelector("i, svg, span, img");
  const names = [control, icon ?? control]
    .map(markupNames)
    .join(" ")
    .replace(/\b(?:btn|bg|text) info\b/g, "");
  return HARMLESS_ICON.test(names) && !anyLanguage().says("<order_verb|order_noun|finish|onward>", names);
}

/** "OK" beside a coupon's field, where the order has a button of its own. @param {Element} control */
function submitsASideField(control) {
  const { all } = captionOf(control);
  if (all.some((name) => anyLanguage().says("<order_verb|order_noun|wallet|onward>", name))) return false;
  const group = pathOf(control)
    .slice(1, 4)
    .find((part) => part.querySelector(FIELD));
  const fields = [...(group?.querySelectorAll(FIELD) ?? [])];
  if (!group || fields.length !== 1 || !SIDE_PURPOSES.includes(purposeOf(fields[0]))) return false;
  if (
    (group.textContent ?? "").replace(/\s+/g, " ").length > 120 ||
    group.querySelectorAll(BUTTON).length > 2
  )
    return false;
  const isElsewhere = (/** @type {Element} */ button) => !holds(group, button);
  return (
    purposeOf(fields[0]) === "search" ||
    orderButtons().filter(isShown).some(isElsewhere) ||
    showsButton(whole("leave_bag|bag_exit"), isElsewhere)
  );
}

/** An offer after the payment says "Add to my order" too, on a page that has nothing left to order with. @param {Element} control */
function addsToAnOpenOrder(control) {
  if (isAfterTheOrder()) return false;
  if (!anyLanguage().says("<order_noun>", withoutMentions(captionOf(control).main))) return true;
  return orderButtons().some(isShown) || showsButton(whole("leave_bag|bag_exit"));
}

/** @param {Element} control */
function isFreeAtCheckout(control) {
  if (isField(control)) return true;
  const meaning = meaningOf(control);
  if (meaning === "harmless") return true;
  if (meaning === "adds") return addsToAnOpenOrder(control);
  if (isHarmlessLink(control) || opensAPanel(control) || answersCookieNotice(control)) return true;
  if (isChoice(control) || isHarmlessIcon(control) || submitsASideField(control)) return !isAfterTheOrder();
  return meaning === "step" && isFreeStep(control) && !isAfterTheOrder();
}

/** @param {Element} control @param {boolean} atCheckout @returns {Judgement} */
function judgeControl(control, atCheckout) {
  const { shown, all } = captionOf(control);
  const isTyped = isField(control);
  const commits = !isTyped && commitsAtOnce(control, atCheckout);
  const isFree = atCheckout
    ? isFreeAtCheckout(control)
    : !commits || isPlainLink(control) || isChoice(control);
  const orders = !isFree && all.some(isOrderCaption);
  return {
    verdict: isFree ? "free" : "locked",
    control,
    caption: shown,
    orders,
    commits: commits && !isFree,
  };
}

/** With no submitter, the shop may take the form for any of its buttons. @param {HTMLFormElement} form @param {boolean} atCheckout @returns {Judgement} */
function judgeForm(form, atCheckout) {
  const isOwn = (/** @type {Element} */ one) => /** @type {HTMLButtonElement} */ (one).form === form;
  const buttons = everyMatch(BUTTON).filter(isOwn);
  const judged = buttons
    .filter((one) => submitsAForm(one) || mayOrder(captionOf(one).main))
    .map((one) => judgeControl(one, atCheckout));
  const strictest =
    judged.find(({ orders }) => orders) ?? judged.find(({ verdict }) => verdict === "locked") ?? judged[0];
  if (strictest) return strictest;
  const fields = everyMatch(FIELD).filter((field) => isOwn(field) && isOffered(field));
  const isSideForm = fields.length > 0 && fields.every((field) => SIDE_PURPOSES.includes(purposeOf(field)));
  const verdict = !atCheckout || isSideForm ? "free" : "locked";
  return { verdict, control: form, caption: attribute(form, "aria-label"), orders: false, commits: false };
}

/** @param {Element[]} path @param {boolean} atCheckout @returns {Judgement} */
export function judge(path, atCheckout) {
  const [target = document.documentElement] = path;
  if (path.length === 1 && target instanceof HTMLFormElement) return judgeForm(target, atCheckout);
  const control = path.length ? controlIn(path) : null;
  if (!control) {
    const choice = atCheckout && path.slice(0, 3).find(isChoice);
    const verdict = !atCheckout || (choice && !isAfterTheOrder()) ? "free" : "inert";
    return { verdict, control: choice || target, caption: "", orders: false, commits: false };
  }
  const judged = judgeControl(control, atCheckout);
  // The press goes on to any button round the control.
  const outer =
    judged.verdict === "free" &&
    path.slice(path.indexOf(control) + 1).find((one) => one !== control && one.matches("button, a[href]"));
  const around = outer ? judgeControl(outer, atCheckout) : judged;
  return around.orders ? around : judged;
}

export function lockedControls() {
  const marked = new Set(everyMatch(`${DECLARED_CONTROL}, ${HAS_HANDLER}, ${HINTED_CONTROL}`));
  const startsPointer = (/** @type {Element} */ one) => hasPointer(one) && !hasPointer(parentOf(one) ?? one);
  const candidates = everyMatch("*").filter(
    (one) => marked.has(one) || (one.localName.includes("-") && !one.firstElementChild) || startsPointer(one),
  );
  const locked = candidates
    .filter(isShown)
    .map((one) => judge(pathOf(one), true))
    .filter(({ verdict }) => verdict === "locked");
  return [...new Set(locked.map(({ control }) => control))].filter((control) => !isDisabled(control));
}
