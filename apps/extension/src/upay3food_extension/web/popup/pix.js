// A Pix code beside the validated checkout. The code itself never reaches the popup.

import { h } from "../shared/dom.js";
import { pixVerdict } from "../shared/verdict.js";
import { ago, dotted, money, t } from "../shared/words.js";
import { card, figures, note, shopName } from "./parts.js";

/** @import { PixCheck } from "../../../../types/report" */

/** @param {PixCheck} pix */
export function pixCard(pix) {
  const { tone, title, detail } = pixVerdict(pix);
  const verdict = h(`div.notice.${tone}`, {}, h("h2", {}, title), h("p", {}, detail));
  // Nothing in a damaged code can be trusted, its payee included.
  if (!pix.valid) return card("pix", verdict);
  return card(
    "pix",
    verdict,
    figures([
      [t("pixAmount"), pix.amount_cents ? money(pix.amount_cents) : t("pixNoAmount")],
      [t("pixExpected"), money(pix.expected_cents)],
    ]),
    figures([[t("pixPayee"), dotted(pix.payee, pix.city) || "—"]]),
    pix.checkout && note(t("pixCheckout", shopName(pix.checkout.merchant), ago(pix.checkout.observed_at))),
    pix.verdict === "not_stated" && Boolean(pix.amount_cents) && note(t("pixIgnoredNote")),
    note(t("pixNote")),
  );
}
