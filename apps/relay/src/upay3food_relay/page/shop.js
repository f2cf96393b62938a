/** A shop, by the name that its page gives and by its host, which no page can choose. */

import { make, theirs } from "./dom.js";
import { hostOf, say } from "./words.js";

/** It breaks only after a dot, and says so if it is not https. @param {string} origin */
export function host(origin) {
  const parts = hostOf(origin).split(/(?<=\.)/);
  const isOpen =
    origin.startsWith("http:") && !/^(.*\.)?localhost$|^127\.[\d.]+$/.test(new URL(origin).hostname);
  return make(
    "span",
    "host",
    ...parts.flatMap((part) => [part, make("wbr", "")]),
    isOpen && " ",
    isOpen && make("span", "tag warn", say("notSecure")),
  );
}

/** @param {import("./wire.js").Purchase} purchase */
export function shopHeading({ shop_name, merchant }) {
  const title = make("h3", "", shop_name ? theirs(shop_name) : host(merchant));
  return make("div", "", title, shop_name && host(merchant));
}
