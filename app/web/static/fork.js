// Asking for a fork, and showing it beside the original.

import { badge, button, field, fill, h, icon, select } from "./dom.js";
import { dialog, explain } from "./shell.js";
import { drawAnswer, drawDifference, drawEvents, drawNotes } from "./timeline.js";
import { t } from "./words.js";

const FAULTS = ["timeout", "partial", "refusal", "failure"];
const AXES = ["model", "prompts", "tools"];

/** `run(changes)` makes the fork. If it fails, the form stays as it was filled in. */
export function askForFork(checkpoint, { versions, fault_targets }, run) {
  const pick = (name, unset, names) =>
    select({ name }, [["", unset], ...names.map((value) => [value, value])]);
  const [problem, submit] = [h("", { role: "alert" }), h("button.primary", t("fork.run"))];
  async function onsubmit(event) {
    event.preventDefault();
    const { say, target, kind, ...rest } = Object.fromEntries(new FormData(event.target));
    const changes = Object.fromEntries(Object.entries(rest).filter(([, value]) => value.trim()));
    submit.disabled = true;
    try {
      const lines = say.split("\n").filter((line) => line.trim());
      await run({ ...changes, at: checkpoint.number, say: lines, faults: target ? [{ target, kind }] : [] });
      node.close();
    } catch (error) {
      fill(problem, h("p.callout.bad", explain(error)));
    }
    submit.disabled = false;
  }
  const node = dialog(
    t("fork.from", checkpoint),
    h(
      "form",
      { onsubmit },
      h("p.muted", t("fork.help")),
      checkpoint.next === "ask_user" &&
        field(t("fork.answer"), h("input", { name: "answer", autocomplete: "off" })),
      field(t("fork.say"), h("textarea", { name: "say", rows: 2 }), t("fork.say_help")),
      h(
        ".fields",
        AXES.map((axis) => field(t(`versions.${axis}`), pick(axis, t("fork.recorded"), versions[axis]))),
      ),
      h(
        ".fields",
        field(t("fork.target"), pick("target", t("fork.no_fault"), fault_targets)),
        field(
          t("fork.kind"),
          select(
            { name: "kind" },
            FAULTS.map((kind) => [kind, t(`fork.faults.${kind}`)]),
          ),
        ),
      ),
      problem,
      h(
        ".actions",
        button("", t("common.cancel"), () => node.close()),
        submit,
      ),
    ),
  );
}

export function drawFork({ checkpoint, changes, original, forked, calls, stopped, difference, notes }) {
  const changed = [
    changes.answer && `${t("fork.answer")}: ${changes.answer}`,
    ...changes.say.map((text) => `${t("fork.say")}: ${text}`),
    ...AXES.map((axis) => changes[axis] && `${t(`versions.${axis}`)}: ${changes[axis]}`),
    ...changes.faults.map(({ target, kind }) => `${target}: ${t(`fork.faults.${kind}`)}`),
  ].filter(Boolean);
  const names = [t("fork.original"), t("fork.fork")];
  const before = original.filter(({ aside }) => !aside).slice(0, forked.length + 2);
  const rows = Array.from({ length: Math.max(before.length, forked.length) }, (_, at) =>
    h(".pair", drawSide(before[at], forked[at], names[0]), drawSide(forked[at], before[at], names[1])),
  );
  const notable = calls.filter(({ write, source }) => write || source !== "recorded");
  const call = ({ name, write, source }) =>
    badge(
      source === "recorded" ? "plain" : "warn",
      `${name}: ${t(`fork.sources.${source}`)}${write ? `, ${t("fork.simulated")}` : ""}`,
    );
  return [
    h(
      "header.about",
      h("h2", { tabindex: -1 }, t("fork.from", { number: checkpoint })),
      changed.map((text) => badge("info", text)),
      notable.map(call),
    ),
    stopped && h("section.verdict.warn", h("h2", icon("alert"), t("fork.stopped")), h("p", stopped)),
    !stopped &&
      (difference
        ? drawDifference(difference, names, "info")
        : h("section.verdict.good", h("h2", icon("check"), t("fork.same")))),
    drawNotes(notes),
    h("section.sides", { "aria-label": t("fork.sides") }, rows),
  ];
}

const told = (entry) =>
  (entry?.checkpoints ?? [])
    .flatMap(({ events }) => events)
    .filter(({ kind }) => !["message", "tools", "reply"].includes(kind));

function drawSide(entry, other, name) {
  if (!entry)
    return h("article.run.absent", { "aria-label": name }, h("h3", name), h("p.muted", t("fork.ended")));
  const [events, shared] = [told(entry), new Set(told(other).map(({ text }) => text))];
  const list = drawEvents(events);
  events.forEach(({ text }, at) => list.children[at].classList.toggle("only", !shared.has(text)));
  return h(
    "article.run",
    { "aria-label": name },
    h("h3", name),
    h(".message.own", h("p.bubble.text", entry.message)),
    list,
    drawAnswer(entry),
  );
}
