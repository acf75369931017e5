// The operator's page: the queue, beside the ticket that is open.

import { badge, button, empty, fill, h, reconcile, select } from "./dom.js";
import { openPage } from "./page.js";
import { link, place } from "./session.js";
import { announce, connected, report } from "./shell.js";
import { openTicket, statusBadge } from "./ticket.js";
import { ago, t, word } from "./words.js";

const POLL_SECONDS = 3;
const LISTED = 200;

openPage("desk", async (page) => {
  const { api, me, main, kept } = page;
  const [list, filters, pane] = [h("ul.rows"), h(".filters"), h("section.case")];
  const filter = kept.get("filter") ?? { closed: false, queue: "" };
  const [queues, seen] = [new Set([filter.queue].filter(Boolean)), new Set()];
  let [tickets, close, asked, timer] = [null, null, 0, null];
  main.className = "desk";
  fill(main, h("nav.side", { "aria-label": t("desk.queue") }, h("h1", t("desk.queue")), filters, list), pane);

  async function refresh() {
    const mine = ++asked;
    const query = new URLSearchParams({
      closed: filter.closed,
      limit: LISTED,
      ...(filter.queue && { queue: filter.queue }),
    });
    clearTimeout(timer);
    try {
      const found = await api.get(`tickets?${query}`);
      if (mine !== asked) return;
      connected(true);
      if (!filter.closed) notice(found);
      tickets = found;
      draw();
    } catch (error) {
      if (!error.passing) return report(error);
      connected(false);
    }
    if (mine === asked) timer = setTimeout(refresh, POLL_SECONDS * 1000);
  }

  /** New work is announced, and counted in the tab's title for an operator who is looking elsewhere. */
  function notice(found) {
    const waiting = found.filter(({ status }) => status === "open");
    const fresh = waiting.find(({ id, urgent }) => !seen.has(`${id}/${urgent}`));
    if (fresh && tickets) announce(t(fresh.urgent ? "desk.new_urgent" : "desk.new", fresh), fresh.urgent);
    for (const { id, urgent } of found) seen.add(`${id}/${urgent}`);
    const count = waiting.length ? `(${waiting.length}${waiting[0].urgent ? "!" : ""}) ` : "";
    document.title = `${count}${t("pages.desk")} · Handrail`;
  }

  function change(to) {
    kept.set("filter", Object.assign(filter, to));
    tickets = null;
    draw();
    refresh();
  }

  function draw() {
    for (const { queue } of tickets ?? []) queues.add(queue);
    const tab = (closed, name) =>
      button("", t(name), () => change({ closed }), {
        "aria-pressed": filter.closed === closed,
        "data-key": name,
      });
    const options = [
      ["", t("desk.all_queues")],
      ...[...queues].sort().map((queue) => [queue, word("queues", queue)]),
    ];
    const onchange = ({ target }) => change({ queue: target.value });
    reconcile(filters, [
      {
        key: "tabs",
        state: filter.closed,
        draw: () => h(".tabs", tab(false, "desk.live"), tab(true, "desk.closed")),
      },
      {
        key: "queue",
        state: options,
        draw: () =>
          select(
            { "aria-label": t("desk.queue_name"), onchange, "data-key": "queue" },
            options,
            filter.queue,
          ),
      },
    ]);
    const items = (tickets ?? []).map((ticket) => {
      const isCurrent = String(ticket.id) === place().ticket;
      return {
        key: ticket.id,
        state: [ticket, isCurrent, ago(ticket.created_at)],
        draw: () => drawRow(ticket, isCurrent, me),
      };
    });
    if (tickets?.length === 0)
      items.push({ key: "none", draw: () => h("li", empty("check", t("desk.no_tickets"))) });
    if (tickets?.length === LISTED)
      items.push({ key: "more", draw: () => h("li.none", t("desk.first", { count: LISTED })) });
    reconcile(list, items);
  }

  function route() {
    const { ticket } = place();
    close?.();
    close = ticket ? openTicket(page, pane, ticket, refresh) : fill(pane, empty("inbox", t("desk.choose")));
    main.classList.toggle("has-ticket", Boolean(ticket));
    draw();
  }

  addEventListener("hashchange", route);
  route();
  await refresh();
});

function drawRow(ticket, isCurrent, me) {
  return h(
    "li",
    h(
      `a.row.ticket${ticket.urgent && ticket.status !== "closed" ? ".pressing" : ""}`,
      { href: link({ ticket: ticket.id }), "aria-current": isCurrent && "true", "data-key": ticket.id },
      h("span.name", word("reasons", ticket.reason)),
      h("small", `#${ticket.id} · ${ticket.user_id} · ${word("assistants", ticket.assistant)}`),
      h(
        "small",
        ticket.urgent && badge("bad", t("desk.urgent"), "alert"),
        statusBadge(ticket, me),
        h("time", ago(ticket.created_at)),
      ),
    ),
  );
}
