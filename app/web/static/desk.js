// The operator's page: what must not be missed, above the queue and the ticket that is open.

import { deskAlerts } from "./desk-alerts.js";
import { ticketList } from "./desk-list.js";
import { empty, fill, h } from "./dom.js";
import { openPage } from "./page.js";
import { place } from "./session.js";
import { connected, report } from "./shell.js";
import { openTicket } from "./ticket.js";
import { t, useZone } from "./words.js";

const POLL_SECONDS = 3;

openPage("desk", async (page) => {
  const { api, main } = page;
  const desk = { ...page, overview: await api.get("tickets/overview"), changed: refresh };
  useZone(desk.overview.timezone);
  const alerts = deskAlerts(desk);
  const [list, pane] = [ticketList(desk, alerts.controls), h("section.case")];
  let [shown, timer] = [null, null];
  main.className = "desk";
  fill(main, alerts.node, h(".work", list.node, pane));

  function draw() {
    alerts.draw();
    list.draw();
    shown?.draw();
  }

  /** The overview comes first and by itself, so that no slow or failing list can hide an emergency. */
  async function refresh({ routine = false } = {}) {
    try {
      desk.overview = await api.get("tickets/overview");
      connected(true);
      draw();
      list.load({ routine });
    } catch (error) {
      if (error.status === 401) return;
      if (error.passing) connected(false);
      else report(error);
    }
    clearTimeout(timer);
    timer = setTimeout(refresh, POLL_SECONDS * 1000, { routine: true });
  }

  function route() {
    const { ticket } = place();
    shown?.close();
    shown = ticket ? openTicket(desk, pane, ticket) : null;
    if (!shown) fill(pane, empty("inbox", t("desk.choose")));
    main.classList.toggle("has-ticket", Boolean(ticket));
    draw();
  }

  addEventListener("hashchange", route);
  route();
  list.load();
  timer = setTimeout(refresh, POLL_SECONDS * 1000, { routine: true });
});
