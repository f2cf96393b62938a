// Settings live in a tab: Chrome's permission prompt would close the popup before it could be answered.

import { byId, fill, h } from "../shared/dom.js";
import { loadPreferences, savePreferences } from "../shared/preferences.js";
import { askWorker, explain } from "../shared/problems.js";
import { t, translatePage } from "../shared/words.js";
import { setUpUpload } from "./upload.js";

/** @import { Problem } from "../../../../types/messages" */

/** @param {Problem} problem */
function problemNotice(problem) {
  const { title, advice, command } = explain(problem);
  return [h("p.notice.warn", {}, `${title}. ${advice}`), command && h("code.command", {}, command)];
}

async function showHost() {
  const answer = await askWorker({ type: "HELLO" });
  if (!answer.ok) return fill(byId("host"), problemNotice(answer.error));
  const { data_folder, comparison_days, menu_hours } = answer.result;
  fill(
    byId("host"),
    h("p.notice.good", {}, t("hostReady")),
    h("p.note", {}, t("hostKeeps", comparison_days, menu_hours), " ", h("code", {}, data_folder)),
  );
}

async function deleteData() {
  const answer = await askWorker({ type: "FORGET_ALL" });
  fill(byId("deleted"), answer.ok ? h("p.notice.good", {}, t("deleted")) : problemNotice(answer.error));
}

translatePage();
const debug = /** @type {HTMLInputElement} */ (byId("debug"));
debug.checked = (await loadPreferences()).debug;
debug.addEventListener("change", () => savePreferences({ debug: debug.checked }));
byId("delete").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("sure")).showModal());
byId("delete-all").addEventListener("click", deleteData);
await setUpUpload();
document.querySelector("main")?.setAttribute("aria-busy", "false");
await showHost();
