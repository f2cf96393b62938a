// Adding past orders from iFood's data export, or a copy that was exported here.

import { base64Of } from "../shared/base64.js";
import { byId, fill, h } from "../shared/dom.js";
import { askWorker, technicalDetails } from "../shared/problems.js";
import { coded, t } from "../shared/words.js";
import { notice, problemNotice, showWhereabouts, things } from "./data.js";

/** @import { Answer, Imported } from "../../../../types/messages" */

/** In base64, a larger file would be past the limit of a request. */
const LARGEST_MB = 24;

export function setUpImport() {
  const chooser = /** @type {HTMLInputElement} */ (byId("import-file"));
  byId("import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    fill(byId("imported"), notice("plain", t("importing")));
    fill(byId("imported"), await importFile(file));
    chooser.value = "";
    await showWhereabouts();
  });
}

/** @param {File} file */
async function importFile(file) {
  if (file.size > LARGEST_MB * 1e6) return [notice("bad", t("importTooLarge", LARGEST_MB))];
  /** @type {Answer<Imported>} */
  const answer = await base64Of(file).then(
    (data) => askWorker({ type: "IMPORT", data }),
    (error) => ({ ok: false, error: { code: "invalid_input", message: String(error) } }),
  );
  if (!answer.ok) {
    if (answer.error.code !== "invalid_input") return problemNotice(answer.error);
    const { reason } = answer.error;
    const why = reason ? h("p.note", {}, coded("importRefusal", reason)) : technicalDetails(answer.error);
    return [notice("bad", t("importUnreadable")), why];
  }
  const { known, cancelled, problems, problem_count } = answer.result;
  const added = things(answer.result);
  const rows = problems.map(({ line, fault, value }) =>
    h("li.note", {}, t("importLine", line, coded("importFault", fault, value))),
  );
  return [
    added ? notice("good", t("importDone", added)) : notice("plain", t("importNothing")),
    known + cancelled > 0 && h("p.note", {}, t("importSkipped", known, cancelled)),
    problem_count > 0 && notice("warn", t("importProblems", problem_count)),
    h("ul", {}, rows),
  ];
}
