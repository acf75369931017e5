// What a turn has spent, against what it may.

import { h } from "./dom.js";
import { number, t } from "./words.js";

const dollars = (value) =>
  value.toLocaleString("en", { style: "currency", currency: "USD", maximumFractionDigits: 4 });

export function meters(spent, budget) {
  const about = spent.estimated ? "≈ " : "";
  const rows = [
    ["tool_calls", spent.tool_calls, number],
    ["rounds", spent.rounds, number],
    ["tokens", spent.input_tokens + spent.output_tokens, number, about],
    ["seconds", spent.seconds, (value) => number(value, 2)],
    ["cost_usd", spent.cost_usd, dollars, about],
  ];
  const draw = ([name, used, show, mark = ""]) => {
    const [label, max] = [t(`budget.${name}`), budget[name]];
    const bar = h("progress", { value: used, max, "aria-hidden": "true" });
    return h(
      `.meter${used >= max ? ".spent" : ""}`,
      h("span", label),
      h("span", `${mark}${show(used)} / ${show(max)}`),
      bar,
    );
  };
  return h(".meters", rows.filter(([, used]) => used !== undefined).map(draw));
}
