/** Finds the group that a tile, tab or button belongs to, and which of the group is selected. */

import { wordsInName } from "../text/words.js";
import { markupNames } from "./elements.js";

const ARIA_STATES = ["aria-pressed", "aria-selected", "aria-checked"];
const NAMED_AS_CHOSEN = /\b(?:selected|checked|chosen|active|current)\b/;

/** Whether its classes or data attributes say that it is the selected one. @param {Element} row */
export function isMarkedSelected(row) {
  return NAMED_AS_CHOSEN.test(markupNames(row)) || row.matches("[data-selected], [data-checked]");
}

/**
 * The element and the siblings that have its tag and class, ignoring classes such as "selected".
 * @param {Element} row
 */
export function similarSiblings(row) {
  const kind = [...row.classList].find((name) => !NAMED_AS_CHOSEN.test(wordsInName(name)));
  const siblings = [...(row.parentElement?.children ?? [])].slice(0, 40);
  return siblings.filter(
    (one) =>
      one.localName === row.localName && (kind ? one.classList.contains(kind) : one.classList.length < 2),
  );
}

/**
 * The control and its siblings that have the same ARIA state, such as `aria-pressed`. It is empty for a lone
 * control, since an order button may have such a state too.
 * @param {Element} control
 */
export function ariaStateGroup(control) {
  const state = ARIA_STATES.find((name) => control.hasAttribute(name));
  if (!state) return [];
  const list = control.parentElement;
  const groups = [
    list?.querySelectorAll(`:scope > [${state}]`),
    list?.parentElement?.querySelectorAll(`:scope > ${CSS.escape(list.localName)} > [${state}]`),
  ];
  return [...(groups.find((group) => group && group.length > 1) ?? [])];
}
