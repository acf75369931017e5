// One ticket, kept current: its heading and actions, around the conversation and the summary.

import { path } from "./api.js";
import { button, empty, fill, h, icon, reconcile } from "./dom.js";
import { announce, connected, explain, report, sure, toast } from "./shell.js";
import { isUrgent, nameOf, unclaimed } from "./ticket-row.js";
import { callLink, drawSummary } from "./ticket-summary.js";
import { ticketTalk } from "./ticket-talk.js";
import { askWhereTo } from "./ticket-transfer.js";
import { language, number, t, word } from "./words.js";

/** Show the ticket in `pane` until `close()`. */
export function openTicket(desk, pane, id) {
  const { api, me } = desk;
  const route = path`tickets/${id}`;
  const [heading, pinned, tabs] = [h("header.heading"), h(".pinned"), h(".tabs")];
  const summary = h("aside.summary", { "aria-label": t("desk.details"), tabindex: 0 });
  /** What the parts of the pane share. `contact` is false if it could not be had. */
  const view = {
    desk,
    route,
    take,
    act,
    loadContact,
    ticket: null,
    contact: null,
    others: [],
    keepNote: (text) => talk.keepNote(text),
    isMine: () => view.ticket.status === "claimed" && view.ticket.operator === me.user_id,
  };
  const talk = ticketTalk(view);
  let [acting, closed, unfollow] = [false, false, null];
  const gone = (text) => {
    view.ticket = null;
    fill(pane, h("header.heading.narrow-only", back(0)), empty("alert", text));
  };

  function follow() {
    unfollow = api.follow(() => `${route}/events`, {
      ticket: (next) => (view.ticket ? take(next) : begin(next)),
      deleted: () => gone(t("errors.404")),
      refused: (error) => gone(explain(error)),
      connected,
    });
  }

  function begin(first) {
    fill(pane, heading, pinned, tabs, talk.node, summary);
    pane.dataset.tab = isUrgent(first) || first.unanswered ? "conversation" : "details";
    take(first);
    heading.querySelector("h2").focus();
    talk.start();
    loadContact();
    api.get(path`tickets?user=${first.user_id}&limit=20`).then((theirs) => {
      view.others = theirs.filter((other) => other.id !== first.id);
      draw();
    }, report);
  }

  async function loadContact() {
    view.contact = await api.get(`${route}/contact`).catch(() => false);
    draw();
  }

  function take(next) {
    const before = view.ticket;
    // The stream and a request can overtake each other.
    if (closed || (before && isOlder(next, before))) return;
    view.ticket = next;
    const heard = next.messages.findLast(
      ({ role, seq }) => role === "user" && before && seq > latest(before),
    );
    if (heard) announce(`${t("roles.customer")}: ${heard.text}`);
    const listed = ["status", "urgent", "queue", "operator", "waiting_since"];
    if (before && listed.some((name) => before[name] !== next[name])) desk.changed();
    if (next.status === "closed") unfollow();
    else if (before?.status === "closed") follow();
    draw();
  }

  /** Resolves to whether it was done. */
  async function act(action, body) {
    if (acting) return false;
    acting = true;
    pane.setAttribute("aria-busy", "true");
    const next = await api.post(`${route}/${action}`, body).catch(refused);
    if (next) take(next);
    acting = false;
    pane.removeAttribute("aria-busy");
    // The button that was pressed has gone.
    if (!closed && document.activeElement === document.body) heading.querySelector("h2").focus();
    return Boolean(next);
  }

  function refused(error) {
    // The server words a conflict in English only.
    if (error.status === 409 && language !== "en") toast(t("desk.conflict"));
    else report(error);
    if (error.status === 409) api.get(route).then(take, report);
  }

  function draw() {
    const { ticket, contact, others } = view;
    if (closed || !ticket) return;
    const { messages, elsewhere, updated_at: _, alerted_at: __, ...state } = ticket;
    const waiting = unclaimed(desk.overview) - (ticket.status === "open");
    reconcile(heading, [
      { key: "back", state: waiting, draw: () => back(waiting) },
      { key: "title", state: [ticket.reason, nameOf(ticket)], draw: () => drawTitle(ticket) },
      { key: "actions", state: [ticket.status, ticket.operator, undecided()], draw: drawActions },
    ]);
    const alarm = ticket.notes.findLast(({ urgent }) => urgent);
    const pin = { key: "alarm", state: [alarm, ticket.urgent, contact], draw: () => drawAlarm(view, alarm) };
    reconcile(pinned, (alarm || ticket.urgent) && ticket.status !== "closed" ? [pin] : []);
    reconcile(tabs, ["details", "conversation"].map(tabItem));
    reconcile(summary, [{ key: "all", state: [state, contact, others], draw: () => drawSummary(view) }]);
    talk.draw();
  }

  function tabItem(name) {
    const count = name === "conversation" ? view.ticket.unanswered : 0;
    const label = [t(`desk.${name}`), count > 0 && h("span.count", { "aria-hidden": "true" }, count)];
    const attributes = { "aria-pressed": pane.dataset.tab === name, "data-key": name };
    function show() {
      pane.dataset.tab = name;
      draw();
    }
    return { key: name, state: [attributes, count], draw: () => button("", label, show, attributes) };
  }

  const undecided = () => view.ticket.writes.some(({ ticket_id }) => ticket_id === view.ticket.id);

  function drawActions() {
    const { status } = view.ticket;
    const transfer = button("", t("desk.transfer.title"), () => askWhereTo(view));
    const claim = (action) => act(action).then(talk.focus);
    const ending = { disabled: undecided(), title: undecided() && t("desk.decide_first") };
    return h(
      ".actions",
      status === "closed" && button("", t("desk.reopen"), () => claim("reopen")),
      status === "open" && [transfer, button(".primary", t("desk.claim"), () => claim("claim"))],
      status === "claimed" && button("", t("desk.release"), release),
      view.isMine() && [
        transfer,
        button("", t("desk.close"), () => end("close", t("desk.close")), ending),
        button(".primary", t("desk.hand_back"), () => end("hand-back", t("desk.hand_back")), ending),
      ],
    );
  }

  async function release() {
    const help = t("desk.release_help", { name: view.ticket.operator_name });
    if (view.isMine() || (await sure(t("desk.release"), help, t("desk.release")))) act("release");
  }

  /** Any ticket can be reopened, but nobody would think to reopen one that they had overlooked. */
  async function end(action, label) {
    const { urgent, waiting_since, to_do: owed } = view.ticket;
    const seen = latest(view.ticket);
    const doubts = [
      urgent && t("desk.ending.urgent"),
      waiting_since && t("desk.ending.unanswered"),
      owed.length > 0 && [t("desk.ending.to_do"), ...owed].join("\n"),
    ].filter(Boolean);
    const title = t("desk.ending.title", { name: nameOf(view.ticket) });
    if (!doubts.length || (await sure(title, doubts.join("\n\n"), label, urgent ? ".danger" : ".primary")))
      act(`${action}?seen=${seen}`);
  }

  fill(pane, h(".spinner", { role: "status", "aria-label": t("common.loading") }));
  follow();
  return {
    draw,
    close() {
      closed = true;
      unfollow();
      talk.stop();
    },
  };
}

const latest = ({ messages }) => messages.at(-1)?.seq ?? 0;

const isOlder = (one, other) =>
  one.history.length < other.history.length || (one.messages.length > 0 && latest(one) < latest(other));

const back = (waiting) =>
  h(
    "a.button.icon.narrow-only.back",
    { href: "#", "aria-label": t("desk.back"), "data-key": "back" },
    icon("back"),
    waiting > 0 && h("span.count", waiting > 99 ? "99+" : number(waiting)),
  );

const drawTitle = (ticket) =>
  h(
    "h2",
    { tabindex: -1, "data-key": "title" },
    h("bdi", nameOf(ticket)),
    h("small", `#${ticket.id} · ${word("reasons", ticket.reason)}`),
  );

/** The words that raised the alarm stay in sight, however long the conversation grows. */
function drawAlarm({ ticket, contact }, alarm) {
  return h(
    `.callout.${ticket.urgent ? "bad" : "warn"}`,
    icon("alert"),
    h(
      "p",
      h("b", t(ticket.urgent ? "desk.urgent_help" : "desk.no_longer_urgent")),
      alarm?.said && h("q", { dir: "auto" }, alarm.said),
    ),
    contact?.phone && callLink(contact.phone, ".button"),
  );
}
