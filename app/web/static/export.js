// An export, shown and run before it can be downloaded.

import { badge, button, field, fill, h, icon } from "./dom.js";
import { dialog, explain } from "./shell.js";
import { t } from "./words.js";

const listed = (input) =>
  input.value
    .split(",")
    .map((text) => text.trim())
    .filter(Boolean);

/** `make({replace, keep})` writes the scenario and runs it. */
export function previewExport(title, make) {
  const [replace, keep] = [0, 1].map(() => h("input", { autocomplete: "off", oninput }));
  const [result, again] = [h(".preview"), h("button", t("export.again"))];
  const save = button(".primary", "", () => download(made));
  let made;

  // What is downloaded is always what is shown, so a change has to be previewed first.
  function oninput() {
    save.disabled = true;
  }
  async function run(event) {
    event?.preventDefault();
    save.disabled = again.disabled = replace.readOnly = keep.readOnly = true;
    fill(save, icon("download"), t("export.download"));
    fill(result, h("p.progress", { role: "status" }, h("span.spinner"), t("export.running")));
    try {
      made = await make({ replace: listed(replace), keep: listed(keep) });
      fill(result, drawPreview(made));
      if (made.problems.length > 0) fill(save, icon("download"), t("export.anyway"));
      save.disabled = false;
    } catch (error) {
      fill(result, h("p.callout.bad", { role: "alert" }, explain(error)));
    }
    again.disabled = replace.readOnly = keep.readOnly = false;
  }
  const node = dialog(
    title,
    h(
      "form",
      { onsubmit: run },
      result,
      h(
        ".pair",
        field(t("export.replace"), replace, t("export.commas")),
        field(t("export.keep"), keep, t("export.commas")),
      ),
      h(
        ".actions",
        button("", t("common.close"), () => node.close()),
        again,
        save,
      ),
    ),
  );
  node.classList.add("wide");
  // The focus would start in a field, which on a phone opens the keyboard over the preview.
  Object.assign(node.firstChild, { tabIndex: -1 }).focus();
  run();
}

function drawPreview({ problems, messages, left_out, yaml }) {
  const passes = problems.length === 0;
  const message = ({ original, exported, given }) =>
    h(
      "li",
      original !== exported && h("del.text", original),
      h("span.text", exported),
      given && badge("plain", t(`export.given.${given}`)),
    );
  return [
    h(
      `section.verdict.${passes ? "good" : "bad"}`,
      { role: "status" },
      h("h2", icon(passes ? "check" : "alert"), t(passes ? "export.passes" : "export.fails")),
      passes ? h("p", t("export.help")) : problems.map((problem) => h("p", problem)),
    ),
    left_out.map((text) => h("p.callout.warn", t("export.left_out", { text }))),
    h("ol.rewritten", { "aria-label": t("export.messages") }, messages.map(message)),
    h("pre", { tabindex: 0, role: "region", "aria-label": t("export.file") }, yaml),
  ];
}

function download({ filename, yaml }) {
  const href = URL.createObjectURL(new Blob([yaml], { type: "application/yaml" }));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
