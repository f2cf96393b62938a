// Where the history is, a copy of it, and deleting it.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker, explain, goOnButton, onEngineStarting, technicalDetails } from "../shared/problems.js";
import { saveFile } from "../shared/save-file.js";
import { counted, t } from "../shared/words.js";

/** @import { Answer, Holdings, Problem, Whereabouts } from "../../../../types/messages" */

export function setUpData() {
  byId("export").addEventListener("click", exportData);
  byId("delete").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("sure")).showModal());
  byId("delete-all").addEventListener("click", deleteData);
  onEngineStarting(
    () => byId("host").ariaBusy === "true" && fill(byId("host"), notice("plain", t("starting"))),
  );
  // The program may have been installed, or a cart recorded, while this tab was in the background.
  document.addEventListener("visibilitychange", () => document.hidden || showWhereabouts());
  return showWhereabouts();
}

/**
 * @param {string} tone
 * @param {string} text
 */
export function notice(tone, text) {
  return h(`p.notice.${tone}`, {}, text);
}

/** @param {Problem} problem */
export function problemNotice(problem) {
  const { title, advice, command } = explain(problem);
  return [
    notice("warn", `${title}. ${advice}`),
    command && h("code.command", {}, command),
    goOnButton(problem, showWhereabouts),
    technicalDetails(problem),
  ];
}

/** @param {Holdings} some */
export function things({ orders, carts, menus, item_prices, targets }) {
  return [
    orders > 0 && counted("orders", orders),
    carts > 0 && counted("carts", carts),
    menus > 0 && counted("menus", menus),
    item_prices > 0 && counted("itemPrices", item_prices),
    targets > 0 && counted("targets", targets),
  ]
    .filter(Boolean)
    .join(", ");
}

export async function showWhereabouts() {
  const panel = byId("host");
  panel.ariaBusy = "true";
  /** @type {Answer<Whereabouts>} */
  const answer = await askWorker({ type: "WHEREABOUTS" });
  panel.ariaBusy = "false";
  if (!answer.ok) return fill(panel, problemNotice(answer.error));
  const { hostInUse, unmoved, held, data_folder, comparison_days, menu_hours } = answer.result;
  fill(
    panel,
    notice("good", t(hostInUse ? "dataInHost" : "dataInBrowser", things(held) || t("nothingYet"))),
    hostInUse ? h("p.note", {}, `${t("dataFolder")} `, h("code", {}, data_folder)) : null,
    h("p.note", {}, t("hostKeeps", comparison_days, menu_hours), " ", !hostInUse && t("dataInBrowserNote")),
    unmoved && [notice("warn", t("dataUnmoved")), ...problemNotice(unmoved)],
  );
}

async function exportData() {
  const parts = [];
  for (let offset = 0; offset !== null; ) {
    const answer = await askWorker({ type: "EXPORT", offset });
    if (!answer.ok) return fill(byId("outcome"), problemNotice(answer.error));
    parts.push(answer.result.text);
    offset = answer.result.next;
  }
  if (!parts.some(Boolean)) return fill(byId("outcome"), notice("plain", t("noHistory")));
  const name = `upay3food-${new Date().toLocaleDateString("sv")}.jsonl`;
  saveFile(name, parts, "application/jsonl");
  fill(byId("outcome"), notice("good", t("exported", name)));
}

async function deleteData() {
  const answer = await askWorker({ type: "FORGET_ALL" });
  fill(byId("outcome"), answer.ok ? notice("good", t("deleted")) : problemNotice(answer.error));
  await showWhereabouts();
}
