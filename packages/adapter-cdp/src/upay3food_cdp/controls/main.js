/** What the lock asks of a page. Nothing here changes the page, or reads it before it is asked to. */

import { chosenValues, quantitiesChosen } from "./chosen.js";
import { payWith } from "./chosen_payment.js";
import { showsConfirmation } from "./confirmation.js";
import { deliverTo } from "./destination.js";
import { errorsShown } from "./errors.js";
import { judge, lockedControls, orderLinks } from "./judge.js";
import { isInADialog, keyOf } from "./keys.js";
import { asOneCall } from "./memo.js";
import { pageKind } from "./page_kind.js";
import { recurringCharge } from "./recurring.js";

Object.assign(globalThis, {
  upay3foodControls: {
    pageKind: asOneCall(pageKind),
    showsConfirmation: asOneCall(showsConfirmation),
    judge: asOneCall(judge),
    lockedControls: asOneCall(lockedControls),
    orderLinks: asOneCall(orderLinks),
    isInADialog: asOneCall(isInADialog),
    keyOf: asOneCall(keyOf),
    errorsShown: asOneCall(errorsShown),
    choices: asOneCall(() => ({
      deliver_to: deliverTo(),
      pay_with: payWith(),
      recurring: recurringCharge(),
      chosen: chosenValues(),
      quantities: quantitiesChosen(),
    })),
  },
});
