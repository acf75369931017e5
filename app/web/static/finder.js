// Finding anyone's conversations. The filters live in the address, so a search can be linked to.

import { badge, button, empty, field, fill, h, select } from "./dom.js";
import { link } from "./session.js";
import { report } from "./shell.js";
import { inZone } from "./timeline.js";
import { t, word } from "./words.js";

const CHOSEN = ["assistant", "intent", "outcome", "guard", "tool", "source", "version"];
// These come only from the report's links.
const CARRIED = ["model", "prompts", "tools", "figure"];
const ASKED = ["user", "ticket", "since", "until", ...CHOSEN];
const FILTERS = [...ASKED, ...CARRIED];
const CALM = ["ok", "answered", "needs_input", "needs_confirmation"];

export const filtersIn = (where, names = FILTERS) =>
  Object.fromEntries(names.filter((name) => where[name]).map((name) => [name, where[name]]));

const labelOf = (name, value) => (name === "assistant" ? word("assistants", value) : value);

/** A form for the filters in `names`. `go(filters)` is called when it is sent. */
export function filterForm(names, filters, { values, timezone }, go) {
  function control(name) {
    const value = filters[name] ?? "";
    if (name === "user") return h("input", { name, value, autocomplete: "off", spellcheck: "false" });
    if (name === "ticket") return h("input", { name, value, type: "number", min: 1, max: 2 ** 31 - 1 });
    // A link may give a time of day, which a date field would drop.
    if (["since", "until"].includes(name))
      return h("input", { name, value, type: /^(\d{4}-\d\d-\d\d)?$/.test(value) ? "date" : "text" });
    const known = [...new Set([...(values[name] ?? []), value])].filter(Boolean);
    return select(
      { name },
      [["", t("find.any")], ...known.map((each) => [each, labelOf(name, each)])],
      value,
    );
  }
  function onsubmit(event) {
    event.preventDefault();
    const typed = [...new FormData(event.target)].map(([name, value]) => [name, value.trim()]);
    go({ ...filters, ...Object.fromEntries(typed) });
  }
  const fields = (some) =>
    h(
      ".filter-fields",
      some.map((name) => field(t(`find.${name}`), control(name))),
    );
  // On a phone, the fields would push every result off the screen.
  const wide = matchMedia("(min-width: 761px)").matches;
  const [first, more] = [names.slice(0, wide ? 5 : 1), names.slice(wide ? 5 : 1)];
  const active = more.filter((name) => filters[name]).map((name) => labelOf(name, filters[name]));
  const summary = h(
    "summary",
    t("find.more"),
    !wide && active.length > 0 && h("b", `: ${active.join(", ")}`),
  );
  return h(
    "form.filters",
    { onsubmit, role: "search" },
    fields(first),
    more.length > 0 && h("details", { open: wide }, summary, fields(more)),
    h(
      ".actions",
      h("small", t("find.zone", { timezone })),
      Object.keys(filters).length > 0 && button(".quiet", t("find.clear"), () => go({})),
      h("button.primary", { "data-key": "apply" }, t("find.apply")),
    ),
  );
}

/** `search(filters)` gives a page of conversations. `first` is the first page, or the error in its place. */
export function drawFinder(filters, known, first, search, go) {
  const carried = CARRIED.filter((name) => filters[name]).map((name) =>
    h(
      "a.badge.info",
      { href: link({ ...filters, [name]: null }), title: t("find.remove") },
      `${t(`find.${name}`)}: ${filters[name]} ×`,
    ),
  );
  return [
    filterForm(ASKED, filters, known, go),
    carried.length > 0 && h(".about", carried),
    first instanceof Node
      ? first
      : drawResults(first, known.timezone, (before) => search({ ...filters, before })),
    filters.user && first.conversations?.length === 0 && h("p.callout.info", t("find.by_id")),
  ];
}

function drawResults(first, timeZone, next) {
  if (first.conversations.length === 0) return empty("inbox", t("find.none"));
  const [list, footer] = [h("ul.rows"), h(".actions")];
  function add({ conversations, before }) {
    const rows = conversations.map((each) => drawRow(each, timeZone));
    const isMore = list.children.length > 0;
    list.append(...rows);
    if (isMore) rows[0]?.firstChild.focus();
    const more = button("", t("common.more"), async () => {
      more.disabled = true;
      await next(before).then(add, report);
      more.disabled = false;
    });
    fill(footer, before && more);
  }
  add(first);
  return h("section.found", { "aria-label": t("find.title") }, list, footer);
}

function drawRow({ thread_id, user_id, assistant, at, said, facets }, timeZone) {
  const { intent = [], outcome = [], call = [], guard = [], source = [] } = facets;
  // An outcome that is a call's is shown with its tool, since "ok" alone says nothing.
  const endings = outcome.filter((name) => !call.some((each) => each.endsWith(`/${name}`)));
  const tone = (name) => (name === "urgent" ? "bad" : CALM.includes(name.split("/").at(-1)) ? "plain" : "warn");
  const when = inZone(at, timeZone);
  return h(
    "li",
    h(
      "a.row",
      { href: link({ thread: thread_id }) },
      h("small", h("b", user_id), `· ${word("assistants", assistant)} ·`, h("time", { datetime: at }, when)),
      h("span.name", said),
      h(
        "small",
        intent.map((name) => badge("info", name)),
        [...call, ...endings].map((name) => badge(tone(name), name.replace("/", ": "))),
        guard.map((name) => badge("warn", name, "shield")),
        source.length > 0 && t("find.planned", { source: source.join(", ") }),
      ),
    ),
  );
}
