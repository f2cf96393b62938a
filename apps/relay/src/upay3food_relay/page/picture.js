/** The picture of the whole checkout: its top in the card, and all of it on a tap. */

import { button, make } from "./dom.js";
import { call } from "./relay.js";
import { say } from "./words.js";

/** Its box has one height from the start, so that no button moves when it arrives. @param {string} purchaseId */
export function picture(purchaseId) {
  const image = make("img", { className: "picture", alt: say("picture") });
  const preview = make(
    "button",
    { type: "button", className: "preview" },
    image,
    make("span", "", say("wholePage")),
  );
  const sheet = make("button", { type: "button", className: "sheet", ariaPressed: "false" });
  const scroller = make("div", "scroller", sheet);
  const close = button(say("close"), () => viewer.close());
  const viewer = make(
    "dialog",
    "viewer",
    make("div", "row", make("span", "soft", say("zoomHint")), close),
    scroller,
  );
  const both = make("div", "", preview, viewer);

  preview.onclick = () => {
    sheet.append(image);
    viewer.showModal();
  };
  viewer.onclose = () => preview.prepend(image);
  sheet.onclick = (event) => zoom(sheet, scroller, event);
  image.onload = () => URL.revokeObjectURL(image.src);
  call(`/v1/purchases/${purchaseId}/picture`)
    .then(async (answer) => image.setAttribute("src", URL.createObjectURL(await answer.blob())))
    .catch(() => both.remove());
  return both;
}

/** What she tapped stays under her finger. @param {HTMLElement} sheet @param {HTMLElement} scroller @param {MouseEvent} tap */
function zoom(sheet, scroller, tap) {
  const before = sheet.getBoundingClientRect();
  sheet.ariaPressed = String(sheet.ariaPressed !== "true");
  const after = sheet.getBoundingClientRect();
  const growth = after.width / before.width;
  scroller.scrollBy(
    after.left + (tap.clientX - before.left) * growth - tap.clientX,
    after.top + (tap.clientY - before.top) * growth - tap.clientY,
  );
}
