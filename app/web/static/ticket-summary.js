// Beside the conversation: who the customer is, what needs deciding, why the ticket came, and its history.

import { button, facts, h, icon, section } from "./dom.js";
import { link } from "./session.js";
import { statusBadge } from "./ticket-row.js";
import { drawWrite, isDecidedOn } from "./ticket-writes.js";
import { t, when, word } from "./words.js";

const MARKS = { to_do: "clock", done: "check", not_done: "cross" };

export const callLink = (phone, look = ".link") =>
  h(
    `a${look}`,
    { href: `tel:${phone.replace(/[^\d+]/g, "")}`, "aria-label": phone, "data-key": `call${look}` },
    icon("phone"),
    h("span", phone),
  );

export function drawSummary(view) {
  const { ticket, others, desk } = view;
  const writes = (wanted) =>
    ticket.writes
      .filter((write) => isDecidedOn(ticket, write) === wanted)
      .map((write) => drawWrite(view, write));
  const [undecided, decided] = [writes(true), writes(false)];
  const help = h("small", t(view.isMine() ? "desk.decide_first" : "desk.claim_first"));
  return h(
    "",
    section(t("roles.customer"), drawContact(view)),
    undecided.length > 0 && section(t("desk.decisions"), undecided, help),
    section(t("desk.why"), ticket.notes.map(drawNote)),
    decided.length > 0 && section(t("desk.writes"), decided),
    section(t("desk.history"), drawHistory(ticket)),
    others.length > 0 &&
      section(
        t("desk.others"),
        h(
          "ul.others",
          others.map((other) => drawOther(other, desk.me)),
        ),
      ),
    section(
      t("desk.details"),
      facts([
        [t("desk.state"), statusBadge(ticket, desk.me)],
        [t("roles.assistant"), word("assistants", ticket.assistant)],
        [t("desk.queue_name"), word("queues", ticket.queue)],
        [t("desk.thread"), h("code", ticket.thread_id)],
      ]),
    ),
  );
}

function drawContact({ ticket, contact, loadContact }) {
  const { name, phone, email, details = {} } = contact || {};
  const mail =
    email && h("a.link", { href: `mailto:${email.split("@").map(encodeURIComponent).join("@")}` }, email);
  return [
    facts([
      [t("contact.name"), name ?? ticket.customer],
      [t("contact.phone"), phone && callLink(phone)],
      [t("contact.email"), mail],
      ...Object.entries(details).map(([label, value]) => [word("contact", label), value]),
      [t("contact.id"), h("code", ticket.user_id)],
    ]),
    contact === false &&
      h("p.callout.warn", t("desk.no_contact"), button(".small", t("common.retry"), loadContact)),
  ];
}

function drawNote(note) {
  const list = ([name, mark]) =>
    note[name].length > 0 &&
    h(
      `.tally.${name}`,
      h("small", t(`desk.${name}`)),
      h(
        "ul",
        note[name].map((line) => h("li", icon(mark), h("span.text", line))),
      ),
    );
  return h(
    ".note",
    h("header", h("h4", word("reasons", note.reason)), note.at && h("time", when(note.at))),
    note.said && h("blockquote.text", { dir: "auto" }, note.said),
    note.asked_in && h("p.muted", t("desk.asked_elsewhere")),
    Object.entries(MARKS).map(list),
  );
}

function drawHistory({ created_at, history }) {
  const line = (at, ...words) => h("li", h("time", when(at)), h("span.text", words));
  const act = ({ at, action, operator_name, text, queue, to_name }) => {
    const name = operator_name || t("desk.acts.service");
    const where = queue && [word("queues", queue), to_name].filter(Boolean).join(" · ");
    const about = action === "noted" ? null : (where ?? text);
    return line(at, t(`desk.acts.${action}`, { name }), about && h("small", about));
  };
  // The conversation names the author of each message, so a run of them is one line here.
  const isRepeat = ({ action, operator }, at) =>
    action === "said" && history[at - 1]?.action === action && history[at - 1].operator === operator;
  const acts = history.filter((each, at) => !isRepeat(each, at));
  return h("ol.history", line(created_at, t("desk.acts.opened")), acts.map(act));
}

const drawOther = (ticket, me) =>
  h(
    "li",
    h("a.link", { href: link({ ticket: ticket.id }) }, `#${ticket.id} · ${word("reasons", ticket.reason)}`),
    ticket.status === "closed" ? h("time", when(ticket.created_at)) : statusBadge(ticket, me),
  );
