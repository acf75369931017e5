// The list of tickets, with its search and filters.

import { button, empty, h, reconcile, select } from "./dom.js";
import { place } from "./session.js";
import { report } from "./shell.js";
import { drawRow, timeOf, unclaimed } from "./ticket-row.js";
import { number, t, word } from "./words.js";

const PAGE = 50;
const TYPING_MILLISECONDS = 250;
const VIEWS = { live: {}, mine: { mine: true }, closed: { closed: true } };
const EVERYTHING = { view: "live", queue: "", text: "" };

export function ticketList(desk, controls) {
  const { api, me, kept } = desk;
  const filter = { ...EVERYTHING, ...kept.get("filter") };
  const [rows, filters, count] = [h("ul.rows"), h(".filters"), h("span")];
  const search = h("input", {
    type: "search",
    value: filter.text,
    maxlength: 200,
    placeholder: t("desk.search_help"),
    "aria-label": t("desk.search"),
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(() => change({ text: search.value.trim() }), TYPING_MILLISECONDS);
    },
  });
  const heading = h("header", h("h1", t("desk.queue")), count, controls);
  const node = h("nav.side", { "aria-label": t("desk.queue") }, heading, search, filters, rows);
  let [tickets, pages, hasMore, asked, typing] = [null, 1, false, 0, null];

  /** A search covers every ticket, so that no filter left on can hide what is looked for. */
  function query() {
    if (filter.text) return { q: filter.text };
    return { ...VIEWS[filter.view], ...(filter.queue && { queue: filter.queue }) };
  }

  async function load({ routine = false } = {}) {
    if (routine && filter.text && tickets) return;
    const mine = ++asked;
    const page = (_, at) =>
      api.get(`tickets?${new URLSearchParams({ ...query(), limit: PAGE, offset: at * PAGE })}`);
    try {
      const found = await Promise.all(Array.from({ length: pages }, page));
      if (mine !== asked) return;
      [tickets, hasMore] = [found.flat(), found.at(-1).length === PAGE];
      draw();
    } catch (error) {
      if (!routine) report(error);
    }
  }

  function change(to) {
    kept.set("filter", Object.assign(filter, to));
    [tickets, pages, hasMore] = [null, 1, false];
    draw();
    load();
  }

  function showEverything() {
    search.value = "";
    change(EVERYTHING);
  }

  function more() {
    pages++;
    load();
  }

  function drawFilters() {
    const { waiting, mine } = desk.overview;
    const tab = (view) =>
      button(
        "",
        [t(`desk.views.${view}`), view === "mine" && mine > 0 && h("span.count", number(mine))],
        () => change({ view }),
        { "aria-pressed": filter.view === view, "data-key": view },
      );
    const names = [...new Set([...Object.keys(waiting), filter.queue])].filter(Boolean);
    const options = [["", t("desk.all_queues")], ...names.map((name) => [name, word("queues", name)])];
    const onchange = ({ target }) => change({ queue: target.value });
    const attributes = { "aria-label": t("desk.queue_name"), onchange, "data-key": "queue" };
    reconcile(filters, [
      { key: "tabs", state: [filter.view, mine], draw: () => h(".tabs", Object.keys(VIEWS).map(tab)) },
      { key: "queue", state: [names, filter.queue], draw: () => select(attributes, options, filter.queue) },
    ]);
    filters.hidden = Boolean(filter.text);
    const total = unclaimed(desk.overview);
    const label = t("desk.unclaimed", { count: number(total) });
    const drawCount = () => button(".small.unclaimed.warn", label, showEverything, { "data-key": "all" });
    reconcile(count, total ? [{ key: "count", state: total, draw: drawCount }] : []);
  }

  function draw() {
    drawFilters();
    // A ticket that moves between two pages while they are read is in both.
    const items = [...new Map(tickets?.map((ticket) => [ticket.id, ticket])).values()].map((ticket) => {
      const isCurrent = String(ticket.id) === place().ticket;
      const state = [ticket, isCurrent, timeOf(ticket)];
      return { key: ticket.id, state, draw: () => drawRow(ticket, isCurrent, me) };
    });
    const none = () =>
      filter.text ? empty("inbox", t("desk.no_match")) : empty("check", t("desk.no_tickets"));
    if (tickets?.length === 0) items.push({ key: "none", draw: () => h("li", none()) });
    if (hasMore) items.push({ key: "more", draw: () => h("li", button(".quiet", t("common.more"), more)) });
    reconcile(rows, items);
  }

  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    search.focus();
  });
  return { node, draw, load };
}
