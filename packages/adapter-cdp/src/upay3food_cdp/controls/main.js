/**
 * The functions that the lock calls in a page. None of them changes the page, and nothing is read until one
 * is called. Start at `presses/judge.js`, which gives a press its verdict.
 *
 * - `text/` reads words, amounts and URLs.
 * - `dom/` finds buttons, fields, captions and texts.
 * - `page/` says what the page as a whole shows: a checkout, a total, an error, a confirmation.
 * - `presses/` says what a press on one control does.
 * - `steps/` decides whether a control such as "Continue" only leads to a later step of the checkout.
 * - `choices/` reads what the buyer has chosen, for the owner to approve.
 */

import { deliveryAddress } from "./choices/delivery_address.js";
import { chosenQuantities, chosenValues } from "./choices/field_values.js";
import { chosenPaymentMethod } from "./choices/payment_method.js";
import { recurringCharge } from "./choices/recurring.js";
import { isInADialog } from "./dom/elements.js";
import { entryPoint } from "./memo.js";
import { showsConfirmation } from "./page/confirmation.js";
import { errorsShown } from "./page/errors.js";
import { pageKind } from "./page/page_kind.js";
import { keyOf } from "./presses/control_key.js";
import { judge } from "./presses/judge.js";
import { lockedControls, orderLinks } from "./presses/locked_controls.js";

Object.assign(globalThis, {
  upay3foodControls: {
    pageKind: entryPoint(pageKind),
    showsConfirmation: entryPoint(showsConfirmation),
    judge: entryPoint(judge),
    lockedControls: entryPoint(lockedControls),
    orderLinks: entryPoint(orderLinks),
    isInADialog: entryPoint(isInADialog),
    keyOf: entryPoint(keyOf),
    errorsShown: entryPoint(errorsShown),
    choices: entryPoint(() => ({
      deliver_to: deliveryAddress(),
      pay_with: chosenPaymentMethod(),
      recurring: recurringCharge(),
      chosen: chosenValues(),
      quantities: chosenQuantities(),
    })),
  },
});
