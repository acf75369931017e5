// The tester's panel: a turn's path, plan, guards and budget, and the versions for the next message.

import { path } from "./api.js";
import { meters } from "./budget.js";
import { badge, empty, facts, field, fill, h, iconButton, section, select } from "./dom.js";
import { link } from "./session.js";
import { explain } from "./shell.js";
import { t } from "./words.js";

export function tracePanel(api, close) {
  const [body, pickers, chosen] = [h(""), h(""), new Map()];
  const heading = h(
    "header.heading",
    h("h2", t("trace.title")),
    iconButton("cross", t("common.close"), close),
  );
  const node = h(
    "aside.trace",
    { "aria-label": t("trace.title"), tabindex: -1 },
    heading,
    h(".scroll", { tabindex: 0 }, body, pickers),
  );
  const versions = ({ name }) => chosen.get(name) ?? {};
  let shown;

  async function show(assistant, message) {
    const mark = `${assistant.name}/${message?.seq}`;
    if (shown === mark) return;
    shown = mark;
    fill(pickers, drawPickers(assistant));
    if (!message) return fill(body, empty("path", t("trace.empty")));
    const { reply } = message;
    const drawn = await api.get(path`threads/${reply.thread_id}/turns/${reply.turn_id}`).then(
      (trace) => drawTrace(trace, reply),
      (error) => empty("alert", explain(error)),
    );
    if (shown === mark) fill(body, drawn);
  }

  function drawPickers(assistant) {
    const picker = ([axis, names]) => {
      const onchange = ({ target }) =>
        chosen.set(assistant.name, { ...versions(assistant), [axis]: target.value || undefined });
      const options = [["", t("trace.usual")], ...names.map((name) => [name, name])];
      return field(
        t(`versions.${axis}`),
        select({ onchange, "data-key": axis }, options, versions(assistant)[axis]),
      );
    };
    const axes = Object.entries(assistant.versions).filter(([, names]) => names.length > 1);
    return axes.length > 0 && section(t("trace.next"), axes.map(picker));
  }

  return { node, show, versions };
}

function drawTrace({ path: nodes, plans, spent, rounds, budget, events }, reply) {
  const route = events.findLast(({ kind }) => kind === "route");
  const checks = events.filter(({ kind }) => kind === "guard" || kind === "outcome");
  const confidence =
    route?.data.confidence === undefined ? "" : ` · ${Math.round(route.data.confidence * 100)}%`;
  return [
    section(
      t("trace.path"),
      h(
        "ol.path",
        nodes.map((name) => h(`li${name === "escalate" ? ".warn" : ""}`, h("code", name))),
      ),
      events.some(({ kind }) => kind === "emergency") && h("p.callout.warn", t("trace.emergency")),
      route?.name && facts([[t("trace.intent"), [h("b", route.name), ` · ${route.verdict}${confidence}`]]]),
    ),
    plans.length > 0 && section(t("trace.plan"), plans.map(drawPlan)),
    section(t("trace.budget"), meters({ ...spent, rounds }, budget)),
    checks.length > 0 && section(t("trace.checks"), h("ul.checks", checks.map(drawCheck))),
    section(
      t("versions.title"),
      facts(
        Object.entries(reply.versions ?? {}).map(([axis, name]) => [
          t(`versions.${axis}`),
          h("code", name || "none"),
        ]),
      ),
      h("a.button", { href: `replay${link({ thread: reply.thread_id })}` }, t("trace.replay")),
    ),
  ];
}

// A plan is shown as it was proposed, before any check, so it can have any shape.
function drawPlan({ source, plan }) {
  const step = (given) => {
    const { tool, ...args } = given ?? {};
    const stated = Object.entries(args).filter(([, value]) => value !== null);
    return h(
      "li",
      h("b", String(tool)),
      stated.map(([name, value]) => h("span", `${name}: ${argument(value)}`)),
    );
  };
  const steps = Array.isArray(plan?.steps) ? plan.steps : [];
  const ending = plan ? t("trace.then", { source, then: plan.then }) : t("trace.no_plan", { source });
  return h(".plan", steps.length > 0 && h("ol", steps.map(step)), h("small", ending));
}

function argument(value) {
  // Indenting puts spaces between the parts, where a line can break.
  if (!Array.isArray(value?.where)) return JSON.stringify(value, null, 1);
  const conditions = value.where.map(
    (where) => `${where?.field} ${where?.op} ${JSON.stringify(where?.value)}`,
  );
  return `${value.all ? "all " : ""}where ${conditions.join(" and ") || "any"}`;
}

function drawCheck({ kind, name, verdict, data, reason }) {
  const label = kind === "guard" ? [name, data.tool && h("small", ` ${data.tool}`)] : `${name}()`;
  const why = reason && [h("br"), h("small", reason)];
  return h("li", h("code", label, why), badge(["pass", "ok"].includes(verdict) ? "good" : "warn", verdict));
}
