// The audit report, in which each figure leads to the conversations that it counts.

import { empty, h } from "./dom.js";
import { link } from "./session.js";
import { number, t, word } from "./words.js";

// Each table's two labels.
const TABLES = {
  misroutes: ["intent", "belonged_to"],
  invented_arguments: ["tool", "guard"],
  guards: ["name", "verdict"],
  fallbacks: ["name", "verdict"],
  escalations: ["name", "verdict"],
  outcomes: ["name", "verdict"],
  plans: ["name", "verdict"],
};

const percent = (share) => `${number(share * 100, 1)}%`;

/** `scope` holds the filters that the report was asked with. */
export function drawReport({ versions, days, damaged_blocks: damaged }, scope) {
  const warning = damaged ? [h("p.callout.warn", t("report.damaged", { blocks: number(damaged) }))] : [];
  if (versions.length === 0) return [...warning, empty("inbox", t("find.none"))];
  const day = ({ day, turns, escalated }) => {
    const within = { ...scope, since: day, until: day };
    const some = h("a", { href: link({ ...within, outcome: "escalated" }) }, number(escalated));
    return [day, h("a", { href: link(within) }, number(turns)), escalated ? some : "0"];
  };
  const headings = ["day", "turns", "escalated"].map((name) => t(`report.${name}`));
  return [
    ...warning,
    h("section.figures", h("h2", t("report.by_day")), table(days.toReversed().map(day), headings)),
    versions
      .filter((version) => version.turns || Object.keys(TABLES).some((name) => version[name].length))
      .toSorted((one, other) => !one.model - !other.model)
      .map((version) => drawVersion(version, { ...scope, ...version.filters })),
  ];
}

function drawVersion(version, filters) {
  const { assistant, model, prompts, tools, latency } = version;
  const leading = (more, text, count = 1) =>
    count ? h("a", { href: link({ ...filters, ...more }) }, text) : text;
  const about = version.estimated_turns ? "≈ " : "";
  const headline = {
    turns: leading({}, number(version.turns), version.turns),
    escalated: leading({ outcome: "escalated" }, percent(version.escalation_rate), version.escalated),
    misrouted: leading({ figure: "misroutes" }, percent(version.misroute_rate), version.misrouted),
    cost: `${about}$${number(version.cost_usd, 4)}`,
    median: number(latency.p50, 2),
    p95: number(latency.p95, 2),
  };
  const counted = ([name, [first, second]]) =>
    version[name].length > 0 &&
    h(
      "section",
      h("h3", t(`report.tables.${name}`)),
      table(
        version[name].map((row) => {
          const count = leading({ figure: row.figure }, number(row.count));
          count.ariaLabel = `${row[first]} ${row[second]}: ${row.count}`;
          return [row[first], row[second], count];
        }),
      ),
    );
  return h(
    "section.figures",
    h("h2", word("assistants", assistant)),
    h("small", model ? t("report.version", { model, prompts, tools }) : t("report.outside")),
    h(
      "dl.headline",
      Object.entries(headline).map(([name, value]) => h("", h("dt", t(`report.${name}`)), h("dd", value))),
    ),
    h(".tables", Object.entries(TABLES).map(counted)),
  );
}

function table(rows, headings) {
  const row = (tag, cells) =>
    h(
      "tr",
      cells.map((cell) => h(tag, cell)),
    );
  return h(
    "table",
    headings && h("thead", row("th", headings)),
    h(
      "tbody",
      rows.map((cells) => row("td", cells)),
    ),
  );
}
