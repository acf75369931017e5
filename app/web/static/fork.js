// Asking for a fork, and showing it beside the original.

import { badge, button, field, fill, h, icon, select } from "./dom.js";
import { dialog, explain } from "./shell.js";
import { drawAnswer, drawDifference, drawEvents, drawNotes } from "./timeline.js";
import { t, word } from "./words.js";

const FAULTS = ["timeout", "partial", "refusal", "failure"];
const AXES = ["model", "prompts", "tools"];

/** `run(changes)` makes the fork. If it fails, the form stays as it was filled in. */
export function askForFork(checkpoint, { versions, fault_targets }, run) {
  const pick = (name, unset, names) =>
    select({ name }, [["", unset], ...names.map((value) => [value, value])]);
  const [problem, submit] = [h("", { role: "alert" }), h("button.primary", t("fork.run"))];
  async function onsubmit(event) {
    event.preventDefault();
    const { say, target, kind, live, ...rest } = Object.fromEntries(new FormData(event.target));
    const changes = Object.fromEntries(Object.entries(rest).filter(([, value]) => value.trim()));
    submit.disabled = true;
    try {
      const lines = say.split("\n").filter((line) => line.trim());
      await run({
        ...changes,
        at: checkpoint.number,
        say: lines,
        faults: target ? [{ target, kind }] : [],
        live_reads: Boolean(live),
      });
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
      field(t("fork.say"), h("textarea", { name: "say", rows: 3 }), t("fork.say_help")),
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
      h("label.check", h("input", { type: "checkbox", name: "live", checked: true }), t("fork.live_reads")),
      problem,
      h(
        ".actions",
        button("", t("common.cancel"), () => node.close()),
        submit,
      ),
    ),
  );
}

export function drawFork(fork) {
  const { checkpoint, changes, original, forked, calls, stopped, difference, notes } = fork;
  const changed = [
    changes.answer && `${t("fork.answer")}: ${changes.answer}`,
    ...changes.say.map((text) => `${t("fork.say")}: ${text}`),
    ...AXES.map((axis) => changes[axis] && `${t(`versions.${axis}`)}: ${changes[axis]}`),
    ...changes.faults.map(({ target, kind }) => `${target}: ${t(`fork.faults.${kind}`)}`),
  ].filter(Boolean);
  const names = [t("fork.original"), t("fork.fork")];
  const before = original.filter(({ aside }) => !aside);
  const heldBack = calls.some(({ write, source }) => write && source === "unrecorded");
  const ending = stopped && t(heldBack ? "fork.held_back" : "fork.stopped");
  const rows = Array.from({ length: Math.max(before.length, forked.length) }, (_, at) =>
    h(
      ".pair",
      drawSide(before[at], forked[at], names[0]),
      drawSide(forked[at], before[at], names[1], ending),
    ),
  );
  const notable = calls.filter(
    ({ write, source }) => source === "injected" || (write && source === "recorded"),
  );
  const call = ({ name, write, source }) =>
    badge(
      source === "recorded" ? "plain" : "warn",
      `${name}: ${t(`fork.sources.${source}`)}${write ? `, ${t("fork.simulated")}` : ""}`,
    );
  const live = (model) => {
    const asked = calls.filter(({ kind, source }) => source === "live" && (kind === "model") === model);
    const names = [
      ...new Set(asked.map(({ kind, name }) => (kind === "check" ? t("fork.check_of", { name }) : name))),
    ].join(", ");
    return names && h("p.callout.info", icon("path"), t(model ? "fork.live_model" : "fork.live", { names }));
  };
  return [
    h(
      "header.about",
      h("h2", { tabindex: -1 }, t("fork.from", { number: checkpoint })),
      changed.map((text) => badge("info", text)),
      notable.map(call),
    ),
    drawVerdict(fork),
    [false, true].map(live),
    stopped && !heldBack && h("section.verdict.warn", h("h2", icon("alert"), ending), h("p", stopped)),
    drawNotes(notes),
    h("section.sides", { "aria-label": t("fork.sides") }, rows),
    !stopped && difference && drawDifference(difference, names, "plain"),
  ];
}

function drawVerdict({ verdict, difference }) {
  const box = (tone, sign, title, ...more) => h(`section.verdict.${tone}`, h("h2", icon(sign), title), more);
  if (!verdict) return box("warn", "alert", t("fork.uncounted"));
  const { extra_turns, missing_turns, extra_effects, missing_effects, unused_faults } = verdict;
  const unused = unused_faults.length > 0 && t("fork.unused", { names: unused_faults.join(", ") });
  if (!difference) return unused ? box("warn", "alert", unused) : box("good", "check", t("fork.same"));
  const effect =
    (side) =>
    ({ kind, what, outcome, about }) =>
      h(
        "li",
        badge(side === "extra" ? "warn" : "plain", t(`fork.${side}`)),
        h("span", t(`fork.effects.${kind}`)),
        about && h("b", about),
        what && h("code", what),
        outcome &&
          h(
            "span",
            kind === "write"
              ? `→ ${t(outcome === "not_run" ? "fork.not_run" : `outcomes.${outcome}`)}`
              : `(${word("reasons", outcome)})`,
          ),
      );
  const counts = { extra_turns, missing_turns, extra: extra_effects.length, missing: missing_effects.length };
  return box(
    counts.extra + counts.missing > 0 ? "warn" : "info",
    "fork",
    t("fork.differs", difference),
    h("p", t("fork.counts", counts)),
    h("ul.effects", extra_effects.map(effect("extra")), missing_effects.map(effect("missing"))),
  );
}

const told = (entry) =>
  (entry?.checkpoints ?? [])
    .flatMap(({ events }) => events)
    .filter(({ kind, live }) => live || !["message", "tools", "reply"].includes(kind));

/** `ending` says why a message has no reply. */
function drawSide(entry, other, name, ending) {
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
    ending && !entry.reply ? h("p.callout.warn", ending) : drawAnswer(entry),
  );
}
