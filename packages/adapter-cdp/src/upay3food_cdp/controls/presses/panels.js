/** Recognises the controls that only open or close a panel. */

import { BUTTON, STYLED_AS_BUTTON, submitsAForm } from "../dom/buttons.js";
import { attribute, HEADING, markupNames } from "../dom/elements.js";
import { reopensAStep } from "../steps/collapsed_steps.js";
import { meaningOf } from "./meaning.js";
import { doesMoreThanChoose } from "./options.js";

const PANEL_TOGGLE =
  "summary, [aria-expanded], [aria-haspopup=listbox], [aria-haspopup=menu], [data-toggle=collapse], [data-bs-toggle=collapse], [data-toggle=dropdown], [data-bs-toggle=dropdown]";
const NAMED_AS_TOGGLE = /\b(?:accordion|collaps\w+|disclosure|dropdown|expand\w*|toggler?)\b/;

/**
 * Whether a press on it only opens or closes an accordion, a menu or a collapsed step.
 * @param {Element} control
 */
export function opensAPanel(control) {
  if (!control.matches(BUTTON) && reopensAStep(control)) return !doesMoreThanChoose(control);
  const isAnchorLink = /^#[\w-]+$/.test(attribute(control, "href")) && !control.matches("[onclick]");
  const isToggle =
    control.matches(PANEL_TOGGLE) ||
    (isAnchorLink && document.getElementById(attribute(control, "href").slice(1)));
  if (
    !isToggle ||
    (submitsAForm(control) && !control.matches("[aria-controls]")) ||
    doesMoreThanChoose(control)
  )
    return false;
  const hasPanel = control.matches("summary, [aria-controls], [data-toggle], [data-bs-toggle]");
  if (hasPanel) return true;
  // An anchor or `aria-expanded` alone proves little: an order button may have either.
  const mayBeOrderButton =
    control.matches(`${BUTTON}, ${STYLED_AS_BUTTON}`) &&
    !control.matches("[aria-haspopup=listbox], [aria-haspopup=menu], [aria-expanded=true]") &&
    !control.closest(HEADING) &&
    !NAMED_AS_TOGGLE.test(markupNames(control));
  return !mayBeOrderButton && meaningOf(control) !== "risky";
}
