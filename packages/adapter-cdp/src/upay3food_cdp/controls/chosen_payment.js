/** How the order is paid, as the page shows it. */

import { visibleText } from "./captions.js";
import { forTheOwner, presentValue } from "./chosen.js";
import { everyMatch, isShown } from "./elements.js";
import { isOption, mainFields, purposeOf } from "./fields.js";
import { foldedFields } from "./folded_steps.js";
import { markedOptions } from "./marked_options.js";
import { namesWayToPay } from "./order_words.js";
import { sentenceOf } from "./page_text.js";
import { savedCards, statedWaysToPay } from "./payment.js";
import { fold } from "./words.js";

const SELECTED =
  "[aria-selected=true]:not([role=option]), [aria-pressed=true], .selected, .is-selected, [class*=--selected], [class*=--active]";
const LONGEST_WAY = 80;

/** A billing address's lists are often named for the payment too. @param {Element} field */
function isListOfWays(field) {
  return (
    field instanceof HTMLSelectElement &&
    [...field.options].slice(0, 20).some(({ text }) => namesWayToPay(fold(text)))
  );
}

/** Null if the page has no such fields, and empty if none of them is chosen yet. @param {Element[]} asked */
function chosenInFields(asked) {
  const fields = asked.filter(
    (field) =>
      purposeOf(field) === "payment" &&
      (isOption(field) || field.matches("[readonly]") || isListOfWays(field)),
  );
  return fields.length ? fields.map(presentValue).filter(Boolean) : null;
}

function selectedTabs() {
  return everyMatch(SELECTED)
    .filter(isShown)
    .map(visibleText)
    .filter((text) => text.length < LONGEST_WAY && namesWayToPay(fold(text)));
}

export function payWith() {
  const tabs = selectedTabs();
  const marked = markedOptions()
    .flatMap(({ captions }) => captions)
    .filter((text) => namesWayToPay(fold(text)));
  const cards = savedCards().map(sentenceOf);
  const ways =
    chosenInFields(mainFields()) ??
    [tabs, marked, cards].find((texts) => texts.length) ??
    chosenInFields(foldedFields()) ??
    statedWaysToPay();
  return ways.length ? forTheOwner([...new Set(ways.map((way) => way.trim()))].join(", ")) : null;
}
