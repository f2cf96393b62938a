/** What the lock asks of a page. Nothing here changes the page, or reads it before it is asked to. */

import { showsConfirmation } from "./confirmation.js";
import { errorsShown } from "./errors.js";
import { judge, lockedControls } from "./judge.js";
import { keyOf } from "./keys.js";
import { asOneCall } from "./memo.js";
import { pageKind } from "./page_kind.js";

Object.assign(globalThis, {
  upay3foodControls: {
    pageKind: asOneCall(pageKind),
    showsConfirmation: asOneCall(showsConfirmation),
    judge: asOneCall(judge),
    lockedControls: asOneCall(lockedControls),
    keyOf: asOneCall(keyOf),
    errorsShown: asOneCall(errorsShown),
  },
});
