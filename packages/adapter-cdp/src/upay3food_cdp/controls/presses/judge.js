/**
 * Gives each press its verdict. At a checkout, a press is locked unless a rule here knows that it is
 * harmless. Elsewhere it is free unless it commits the buyer at once.
 */

import { BUTTON, showsOrderOrCheckoutButton, submitsAForm } from "../dom/buttons.js";
import { captionOf } from "../dom/captions.js";
import { attribute, formOf, queryAll } from "../dom/elements.js";
import { FIELD, isFieldShown } from "../dom/fields.js";
import { isAfterTheOrder } from "../page/confirmation.js";
import { showsTotal } from "../page/totals.js";
import { isBagPage } from "../steps/bags.js";
import { isFreeStep } from "../steps/free_step.js";
import { hasAmount } from "../text/amounts.js";
import { isOrderCaption, mayOrder, withoutOrderMentions } from "../text/order_words.js";
import { anyLanguage } from "../text/words.js";
import { commitsAtOnce } from "./commitments.js";
import { answersCookieNotice } from "./cookie_notices.js";
import { isHarmlessLink, isPlainLink } from "./links.js";
import { meaningOf } from "./meaning.js";
import { isChoice, isField } from "./options.js";
import { opensAPanel } from "./panels.js";
import { isPartOfAField } from "./pickers.js";
import { controlIn } from "./pressed_control.js";
import { isHarmlessIcon, isSideField, opensTheBag, servesOneField } from "./side_controls.js";

/**
 * The verdict on a press, with what the lock needs to ask the owner about it.
 * @typedef {object} Judgement
 * @property {"free" | "locked" | "inert"} verdict
 * @property {Element} control
 * @property {string} caption
 * @property {boolean} orders It is locked, and its caption is known to place an order.
 * @property {boolean} commits It is locked, and commits the buyer with no checkout after it.
 */

/**
 * Whether an "Add" control adds to an order that is still to be placed. An offer after the payment also says
 * "Add to my order", and charges at once; its page has no order button left.
 * @param {Element} control
 */
function addsToAnOpenOrder(control) {
  if (isAfterTheOrder()) return false;
  const { shown, folded } = captionOf(control);
  const namesOrderOrPrice =
    anyLanguage().says("<order_noun>", withoutOrderMentions(folded)) || hasAmount(shown);
  if (!namesOrderOrPrice || isBagPage()) return true;
  if (!anyLanguage().says("<order_noun>", folded) && showsTotal()) return true;
  return showsOrderOrCheckoutButton();
}

/** Whether some rule knows that a press on it cannot order. @param {Element} control */
function isFreeAtCheckout(control) {
  if (isField(control)) return true;
  const meaning = meaningOf(control);
  if (meaning === "harmless") return true;
  if (meaning === "adds") return addsToAnOpenOrder(control);
  if (isHarmlessLink(control) || opensAPanel(control) || answersCookieNotice(control) || opensTheBag(control))
    return true;
  const isFreeBeforeTheOrder =
    isChoice(control) ||
    isHarmlessIcon(control) ||
    servesOneField(control) ||
    ((meaning === "unknown" || !captionOf(control).folded) && isPartOfAField(control)) ||
    (meaning === "step" && isFreeStep(control));
  return isFreeBeforeTheOrder && !isAfterTheOrder();
}

/**
 * Judges a press on one control, without the controls around it.
 * @param {Element} control @param {boolean} atCheckout @returns {Judgement}
 */
function judgeControl(control, atCheckout) {
  const { shown, allNames } = captionOf(control);
  const commits = () => commitsAtOnce(control, atCheckout);
  const isFree = atCheckout
    ? isFreeAtCheckout(control)
    : isField(control) || !commits() || isPlainLink(control) || isChoice(control);
  const orders = !isFree && allNames.some(isOrderCaption);
  return {
    verdict: isFree ? "free" : "locked",
    control,
    caption: shown,
    orders,
    commits: !isFree && commits(),
  };
}

/**
 * Judges a form that is submitted with no button. The shop may take that for any of the form's buttons, so
 * the strictest verdict applies.
 * @param {HTMLFormElement} form @param {boolean} atCheckout @returns {Judgement}
 */
function judgeForm(form, atCheckout) {
  const isInForm = (/** @type {Element} */ one) => formOf(one) === form;
  const buttons = queryAll(BUTTON).filter(isInForm);
  const judged = buttons
    .filter((one) => submitsAForm(one) || mayOrder(captionOf(one).folded))
    .map((one) => judgeControl(one, atCheckout));
  const strictest =
    judged.find(({ orders }) => orders) ?? judged.find(({ verdict }) => verdict === "locked") ?? judged[0];
  if (strictest) return strictest;
  const fields = queryAll(FIELD).filter((field) => isInForm(field) && isFieldShown(field));
  const isSideForm = fields.length > 0 && fields.every(isSideField);
  const verdict = !atCheckout || isSideForm ? "free" : "locked";
  return { verdict, control: form, caption: attribute(form, "aria-label"), orders: false, commits: false };
}

/**
 * Judges a press by its event path. A path of only a form is that form's submission. `inert` is a press at a
 * checkout on no control, which is dropped without asking the owner.
 * @param {Element[]} path @param {boolean} atCheckout @returns {Judgement}
 */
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
  // The event bubbles, so a free control inside an order button still presses that button.
  const outer =
    judged.verdict === "free" &&
    path.slice(path.indexOf(control) + 1).find((one) => one !== control && one.matches("button, a[href]"));
  const judgedOuter = outer ? judgeControl(outer, atCheckout) : judged;
  return judgedOuter.orders ? judgedOuter : judged;
}
