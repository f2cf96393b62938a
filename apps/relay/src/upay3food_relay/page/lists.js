/** The two lists: what needs the owner, and all the rest. */

import { find, make, show } from "./dom.js";
import { questionParts } from "./question.js";
import { receiptParts, standingOf } from "./receipt.js";
import { send } from "./relay.js";
import { language, money, say, sayProblem, shopName } from "./words.js";

/** @typedef {import("./relay.js").Purchase} Purchase */
/** @typedef {import("./relay.js").Overview} Overview */

const STEADYING_MILLISECONDS = 700;
let steadying = 0;

/** @param {Overview} overview */
export function showLists(overview) {
  const needsHer = (/** @type {Purchase} */ each) =>
    ["asked", "unknown"].includes(standingOf(each, overview.now)) || each.bank_is_waiting || each.pix?.code;
  // Questions come first, and the oldest first, so that a new one goes below the one that she is reading.
  const place = (/** @type {Purchase} */ each) => `${each.state === "asked" ? 0 : 1} ${each.changed_at}`;
  const waiting = overview.purchases.filter(needsHer).sort((a, b) => place(a).localeCompare(place(b)));
  const rest = overview.purchases.filter((each) => !needsHer(each));
  const news = waiting.findLast((each) => !document.getElementById(each.purchase_id));
  const [list, focused] = [find("#waiting"), document.activeElement];

  const entries = (/** @type {Purchase[]} */ purchases) => purchases.map((each) => entry(each, overview));
  if (show(list, entries(waiting))) steady(list);
  show(find("#history"), entries(rest));
  find("#nothing-waiting").hidden = waiting.length > 0;
  find("#no-history").hidden = rest.length > 0;
  find("#more").hidden = !overview.has_more;

  document.title = waiting.length ? `(${waiting.length}) upay3food` : "upay3food";
  if (news) {
    find("#announcement").textContent = say(
      "newQuestion",
      money(news.total_cents, news),
      shopName(news.merchant),
    );
  }
  if (focused && !focused.isConnected) find("#waiting-title").focus({ preventScroll: true });
}

/** A card that has just moved under her finger cannot be approved by a tap meant for another. */
function steady(/** @type {HTMLElement} */ list) {
  /** @param {boolean} isOff */
  const turn = (isOff) => {
    for (const each of list.querySelectorAll("button.main")) each.ariaDisabled = String(isOff);
  };
  turn(true);
  clearTimeout(steadying);
  steadying = setTimeout(() => turn(false), STEADYING_MILLISECONDS);
}

/** @param {Purchase} purchase @param {Overview} overview */
function entry(purchase, overview) {
  const earlier = overview.earlier.find((each) => each.purchase_id === purchase.earlier_id);
  const standing = standingOf(purchase, overview.now);
  const draw = () => {
    const problem = make("p", { className: "problem", role: "alert" });
    /** @type {import("./question.js").Decide} */
    const decide = (verb, body = {}) =>
      send("POST", `/v1/purchases/${purchase.purchase_id}/${verb}`, body).catch((error) =>
        problem.replaceChildren(sayProblem(error)),
      );
    const parts =
      standing === "asked"
        ? questionParts(purchase, earlier, decide)
        : receiptParts(purchase, standing, decide);
    const ariaLabel = `${money(purchase.total_cents, purchase)}, ${shopName(purchase.merchant)}`;
    return make("article", { className: "card", ariaLabel, tabIndex: -1 }, ...parts, problem);
  };
  return { id: purchase.purchase_id, key: JSON.stringify([purchase, earlier, standing, language()]), draw };
}
