// Target prices: naming one, the list of them, and those that the open menu meets.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker, explain } from "../shared/problems.js";
import { priceMet } from "../shared/verdict.js";
import { coded, dotted, money, t } from "../shared/words.js";
import { estimatedTotal, workings } from "./estimates.js";
import { glyph } from "./glyphs.js";
import { card, heading, itemName, link, list, note, row, shopName, whenReady } from "./parts.js";

/** @import { Answer } from "../../../../types/messages" */
/** @import { Target, TargetMet } from "../../../../types/report" */

/**
 * @param {string} text a search, or an item's title
 * @param {{shop?: string, hasPrice?: boolean}} details the item's shop; whether the search names a price
 */
export function targetForm(text, { shop, hasPrice }) {
  const outcome = h("div", { role: "status" });
  const price = /** @type {HTMLInputElement} */ (
    h("input.field", {
      inputmode: "decimal",
      maxlength: 20,
      required: !hasPrice,
      "aria-label": t("targetPrice"),
      placeholder: t(hasPrice ? "targetAsSearched" : "targetExample"),
    })
  );

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    /** @type {Answer<Target>} */
    const answer = await askWorker({ type: "SET_TARGET", text, price: price.value.trim() || null, shop });
    if (!answer.ok) {
      const { reason } = answer.error;
      return fill(
        outcome,
        h("p.notice.bad", {}, reason ? coded("targetRefusal", reason) : explain(answer.error).title),
      );
    }
    const { price_cents, currency } = answer.result;
    fill(outcome, h("p.notice.good", {}, t("targetSet", money(price_cents, currency))));
    await showTargets();
  }

  const form = h("form.inline", { submit }, price, h("button.button", {}, t("targetButton")));
  return card(
    "target-form",
    heading(t("targetPrice")),
    note(t(shop ? "targetForItem" : "targetForSearch")),
    form,
    outcome,
  );
}

export function showTargets() {
  const panel = byId("targets");
  return whenReady(panel, async () => {
    /** @type {Answer<{targets: Target[]}>} */
    const answer = await askWorker({ type: "TARGETS" });
    const rows = answer.ok ? answer.result.targets.map(targetRow) : [];
    return () => fill(panel, rows.length > 0 && card("targets", heading(t("yourTargets")), list(rows, 5)));
  });
}

/** @param {Target} target */
function targetRow({ id, text, merchant, price_cents, currency }) {
  const amount = money(price_cents, currency);
  const label = t("forgetThis", text, amount);
  const click = () => askWorker({ type: "FORGET", id }).then(showTargets);
  const after = h(
    "button.icon",
    { type: "button", title: label, "aria-label": label, click },
    glyph("forget"),
  );
  return row({ title: text, about: merchant ? shopName(merchant) : t("anyShop"), amount, after });
}

/** @param {TargetMet[]} met */
export function targetsMetCard(met) {
  const rows = met.map((one) =>
    row({
      title: link(itemName(one.offer), one.offer.url),
      about: [dotted(t("wholeOrder", estimatedTotal(one.offer)), workings(one.offer)[1])],
      amount: priceMet(one),
      under: t("yourTarget", money(one.target.price_cents, one.target.currency)),
    }),
  );
  return rows.length > 0 && card("targets-met", h("h2.headline.good", {}, t("targetMet")), list(rows, 3));
}
