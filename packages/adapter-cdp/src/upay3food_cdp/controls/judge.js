/** Free, locked or inert. At a checkout a press is locked unless a rule here knows it to be harmless. */

import { destinationOf } from "./addresses.js";
import { isAtABag } from "./bags.js";
import { BUTTON, orderButtons, showsButton } from "./buttons.js";
import { captionOf } from "./captions.js";
import { commitsAtOnce, isAfterTheOrder } from "./commitments.js";
import { attribute, everyMatch, formOf, isDisabled, isShown, parentOf, pathOf } from "./elements.js";
import { FIELD, isOffered } from "./fields.js";
import { isHarmlessLink, isPlainLink } from "./links.js";
import { meaningOf } from "./meaning.js";
import { isChoice, isField, opensAPanel, submitsAForm } from "./options.js";
import { isOrderCaption, mayOrder, withoutMentions } from "./order_words.js";
import { showsTotal } from "./payment.js";
import { isPartOfAField } from "./pickers.js";
import { controlIn, DECLARED_CONTROL, HAS_HANDLER, HINTED_CONTROL, hasPointer } from "./pressed.js";
import {
  answersCookieNotice,
  isHarmlessIcon,
  isSideField,
  opensTheBag,
  servesOneField,
} from "./side_controls.js";
import { isFreeStep } from "./steps.js";
import { anyLanguage, fold, hasAmount, whole } from "./words.js";

/** @typedef {{verdict: "free" | "locked" | "inert", control: Element, caption: string, orders: boolean, commits: boolean}} Judgement */

/** An offer after the payment says "Add to my order" too, on a page that has nothing left to order with. @param {Element} control */
function addsToAnOpenOrder(control) {
  if (isAfterTheOrder()) return false;
  const { shown, main } = captionOf(control);
  const namesOrderOrPrice = anyLanguage().says("<order_noun>", withoutMentions(main)) || hasAmount(shown);
  if (!namesOrderOrPrice || isAtABag()) return true;
  if (!anyLanguage().says("<order_noun>", main) && showsTotal()) return true;
  return orderButtons().some(isShown) || showsButton(whole("leave_bag|bag_exit"));
}

/** @param {Element} control */
function isFreeAtCheckout(control) {
  if (isField(control)) return true;
  const meaning = meaningOf(control);
  if (meaning === "harmless") return true;
  if (meaning === "adds") return addsToAnOpenOrder(control);
  if (isHarmlessLink(control) || opensAPanel(control) || answersCookieNotice(control) || opensTheBag(control))
    return true;
  if (
    isChoice(control) ||
    isHarmlessIcon(control) ||
    servesOneField(control) ||
    ((meaning === "unknown" || !captionOf(control).main) && isPartOfAField(control))
  )
    return !isAfterTheOrder();
  return meaning === "step" && isFreeStep(control) && !isAfterTheOrder();
}

/** @param {Element} control @param {boolean} atCheckout @returns {Judgement} */
function judgeControl(control, atCheckout) {
  const { shown, all } = captionOf(control);
  const commits = () => commitsAtOnce(control, atCheckout);
  const isFree = atCheckout
    ? isFreeAtCheckout(control)
    : isField(control) || !commits() || isPlainLink(control) || isChoice(control);
  const orders = !isFree && all.some(isOrderCaption);
  return {
    verdict: isFree ? "free" : "locked",
    control,
    caption: shown,
    orders,
    commits: !isFree && commits(),
  };
}

/** With no submitter, the shop may take the form for any of its buttons. @param {HTMLFormElement} form @param {boolean} atCheckout @returns {Judgement} */
function judgeForm(form, atCheckout) {
  const isOwn = (/** @type {Element} */ one) => formOf(one) === form;
  const buttons = everyMatch(BUTTON).filter(isOwn);
  const judged = buttons
    .filter((one) => submitsAForm(one) || mayOrder(captionOf(one).main))
    .map((one) => judgeControl(one, atCheckout));
  const strictest =
    judged.find(({ orders }) => orders) ?? judged.find(({ verdict }) => verdict === "locked") ?? judged[0];
  if (strictest) return strictest;
  const fields = everyMatch(FIELD).filter((field) => isOwn(field) && isOffered(field));
  const isSideForm = fields.length > 0 && fields.every(isSideField);
  const verdict = !atCheckout || isSideForm ? "free" : "locked";
  return { verdict, control: form, caption: attribute(form, "aria-label"), orders: false, commits: false };
}

/** @param {Element[]} path @param {boolean} atCheckout @returns {Judgement} */
export function judge(path, atCheckout) {
  const [target = document.documentElement] = path;
  if (path.length === 1 && target instanceof HTMLFormElement) return judgeForm(target, atCheckout);
  const control = path.length ? controlIn(path) : null;
  if (!control) {
    const choice = atCheckout && (path.slice(0, 3).find(isChoice) ?? (isPartOfAField(target) && target));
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

/** The addresses of the links that place an order, which a browser can be sent to with no press. */
export function orderLinks() {
  const isWorthJudging = (/** @type {Element} */ link) =>
    isOrderCaption(fold(link.textContent?.slice(0, 200) ?? ""));
  const links = everyMatch("a[href]").filter(
    (link) => isWorthJudging(link) && judge(pathOf(link), true).orders,
  );
  return links.map((link) => destinationOf(link)).filter((address) => address && !address.includes("#"));
}

export function lockedControls() {
  const marked = new Set(everyMatch(`${DECLARED_CONTROL}, ${HAS_HANDLER}, ${HINTED_CONTROL}`));
  const startsPointer = (/** @type {Element} */ one) => hasPointer(one) && !hasPointer(parentOf(one) ?? one);
  const candidates = everyMatch("*").filter(
    (one) =>
      marked.has(one) ||
      (one.localName.includes("-") && !one.firstElementChild && !one.shadowRoot) ||
      startsPointer(one),
  );
  const judged = candidates.filter((one) => one.checkVisibility()).map((one) => judge(pathOf(one), true));
  const locked = new Set(judged.filter(({ verdict }) => verdict === "locked").map(({ control }) => control));
  // What is drawn one pixel wide is there for screen readers, or to hold the focus.
  return [...locked].filter(
    (control) => isShown(control) && !isDisabled(control) && control.getBoundingClientRect().width > 1,
  );
}
