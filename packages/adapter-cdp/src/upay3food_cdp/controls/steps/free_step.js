/**
 * Judges controls such as "Continue". One is free only with positive evidence that a later step places the
 * order.
 */

import { captionOf } from "../dom/captions.js";
import { markupNames } from "../dom/elements.js";
import { mayShowPaymentMethod, showsPaymentMethod } from "../page/payment.js";
import { wordsFor } from "../presses/meaning.js";
import { isOrderCaption, namesPaymentMethod, withoutOrderMentions } from "../text/order_words.js";
import { anyLanguage, whole } from "../text/words.js";
import { leadsFromBagToCheckout } from "./bags.js";
import { orderStepIsCollapsedBelow } from "./collapsed_steps.js";
import {
  confirmsPaymentPicker,
  leadsToPayment,
  paymentIsStillToCome,
  showsLaterStep,
} from "./later_steps.js";
import { sectionOf, submitsAddressOrLogin, submitsDetails } from "./sections.js";

/** Ids and classes of an order button, such as `placeOrder`. */
const NAMED_AS_ORDER =
  /\b(?:place|submit|confirm|complete|finish|create) ?(?:order|purchase|payment)\b|\bpay now\b/;

/**
 * What a caption such as "Continue to delivery" says. Words that could free the press are read in the page's
 * languages, and words that could lock it in all of them.
 * @param {string} caption
 */
function readStepCaption(caption) {
  const words = wordsFor(caption);
  const any = anyLanguage();
  const text = withoutOrderMentions(caption);
  const rest = words.without("<onward|keep|payment_step|review_step>", text);
  const finishes = any.says("<finish>", rest);
  const namesOrder = any.says("<order_noun>", rest);
  return {
    words,
    text,
    finishes,
    namesOrder,
    continues: words.says("<onward>", text),
    namesDetails: words.says("<details_step>", text),
    namesCheckout:
      words.says(`${whole("leave_bag|bag_exit")}|<onward>.*<bag_exit>`, caption) &&
      !any.says("<wallet>", caption),
    ordersOrPays:
      isOrderCaption(caption) ||
      any.says("<order_verb|at_once>", any.without("<order_noun>", rest)) ||
      namesPaymentMethod(rest) ||
      (finishes && namesOrder),
  };
}

/**
 * Whether a control that names neither the payment nor a review, such as "Continue" or "Save address", is
 * known not to place the order. The first rule that matches decides.
 * @param {Element} control @param {ReturnType<typeof readStepCaption>} caption
 */
function isFreeByContext(control, { words, text, finishes, continues, namesOrder, namesDetails }) {
  if (NAMED_AS_ORDER.test(markupNames(control))) return false;
  if (namesOrder && !continues && !namesDetails) return false;
  if (!finishes && !namesOrder && (confirmsPaymentPicker(control) || orderStepIsCollapsedBelow(control)))
    return true;
  if (showsLaterStep(control, namesDetails || submitsDetails(control)))
    return namesDetails || !finishes || submitsDetails(control);
  // "Save" under an address only stores it, on any step. "Confirm" there may place the order.
  const onlySaves = words.says("<keep>", text) && !continues && !finishes;
  if (onlySaves && submitsAddressOrLogin(control) && (namesDetails || sectionOf(control).dialog)) return true;
  // Naming a step is not enough with an unknown verb: "Request delivery" may place the order.
  if (!continues && !finishes && !words.says(`<keep>|${whole("details_step")}|<bag_exit>`, text))
    return false;
  // Where a payment method is mentioned, "Continue to delivery" is free, but "Continue with delivery" may order.
  if (namesDetails && !finishes)
    return !mayShowPaymentMethod() || (!showsPaymentMethod() && continues && !words.says("<with>", text));
  return (namesDetails || (!finishes && submitsAddressOrLogin(control))) && paymentIsStillToCome(control);
}

/** Whether a control whose meaning is `step` is known not to place the order. @param {Element} control */
export function isFreeStep(control) {
  const { folded } = captionOf(control);
  const caption = readStepCaption(folded);
  const { words, text, finishes, continues } = caption;
  if (caption.namesCheckout && leadsFromBagToCheckout(control)) return true;
  if (caption.ordersOrPays) return false;
  if (words.says("<payment_step>", folded)) {
    // "Continue to payment" only names the next step, but "Continue and pay" pays.
    const onlyNamesPayment =
      (continues || text !== folded) && !finishes && !words.says("<conjunction> <payment_step>", text);
    return onlyNamesPayment && leadsToPayment(control);
  }
  if (words.says("<review_step>", folded)) return !finishes;
  return isFreeByContext(control, caption);
}
