/** A Pix code to pay, or why it is not shown. */

import { make, notice, row, theirs } from "./dom.js";
import { copyable } from "./presses.js";
import { money, say, time, totalOf } from "./words.js";

/** @param {import("./wire.js").Purchase} purchase */
export function pixParts(purchase) {
  const { pix } = purchase;
  if (!pix) return [];
  const amount = pix.amount_cents ? money(pix.amount_cents, { currency: "BRL", minor_digits: 2 }) : "";
  if (!pix.code || !pix.qr)
    return [notice("bad", pix.recurring ? say("pixRecurs") : say("pixDiffers", amount))];
  return [
    pix.recurring && notice("bad", say("pixRecursToo")),
    row(make("span", "", `${say("pixTo")} `, theirs(pix.payee ?? "?")), amount),
    make("img", { className: "qr", src: pix.qr, alt: say("pixQr") }),
    ...copyable(pix.code, say("pixCode"), say("copy")),
    !amount && notice("warn", say("pixNoAmount", totalOf(purchase))),
    make("p", "soft", say("pixCheck", time(pix.until))),
  ];
}
