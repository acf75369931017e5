// One ticket: why it was opened, what was and was not done, the decisions it needs, and the live chat.

import { path } from "./api.js";
import { composer } from "./composer.js";
import { badge, button, empty, facts, fill, h, icon, reconcile, section } from "./dom.js";
import { drawMessage, isShown, keyOf, outcomeBadge, transcript } from "./messages.js";
import { outbox } from "./outbox.js";
import { link } from "./session.js";
import { announce, connected, explain, report, sure } from "./shell.js";
import { t, when, word } from "./words.js";

// For each state of a write, its decisions: [name, route, body, the button's look].
const DECISIONS = {
  unknown: [
    ["happened", "settle", { happened: true }, ""],
    ["did_not_happen", "settle", { happened: false }, ""],
  ],
  awaiting: [
    ["approve", "approve", undefined, ".primary"],
    ["decline", "decline", undefined, ""],
  ],
};

export function statusBadge({ status, operator }, me) {
  if (status !== "claimed") return badge(status === "open" ? "warn" : "plain", t(`desk.status.${status}`));
  return operator === me.user_id
    ? badge("good", t("desk.status.yours"))
    : badge("info", t("desk.status.claimed", { operator }));
}

/** Show the ticket in `pane` and keep it current. Returns the function that stops this. */
export function openTicket({ api, me, kept }, pane, id, queueChanged) {
  const route = path`tickets/${id}`;
  let [ticket, acting, closed] = [null, false, false];
  const [heading, summary, tabs, log] = [
    h("header.heading"),
    h("aside.summary", { "aria-label": t("desk.details"), tabindex: 0 }),
    h(".tabs"),
    transcript(),
  ];
  const box = composer({ label: t("desk.message"), kept, send: say });
  const deliver = async (message) =>
    take(await api.post(`${route}/messages`, { text: message.text }, message.id));
  const out = outbox({ kept, name: route, deliver, changed: draw, giveBack: box.restore });
  const isMine = () => ticket.status === "claimed" && ticket.operator === me.user_id;
  const decidedHere = ({ state, ticket_id }) => state in DECISIONS && ticket_id === ticket.id;
  const back = () =>
    h("a.button.icon.narrow-only", { href: "#", "aria-label": t("desk.back") }, icon("back"));
  const gone = (text) => fill(pane, h("header.heading.narrow-only", back()), empty("alert", text));

  function begin(first) {
    fill(pane, heading, tabs, h(".talk", log.node, box.node), summary);
    showTab(first.urgent ? "conversation" : "details");
    box.open(route);
    take(first);
    heading.querySelector("h2").focus();
    out.resume();
  }

  function say(text) {
    log.follow();
    return out.send({ text });
  }

  function take(next) {
    // The stream and a request can overtake each other.
    const latest = (found) => found.messages.at(-1)?.seq ?? 0;
    if (closed || (ticket && next.messages.length && latest(next) < latest(ticket))) return;
    const before = ticket;
    ticket = next;
    const heard = next.messages.findLast(
      ({ role, seq }) => role === "user" && before && seq > latest(before),
    );
    if (heard) announce(`${t("roles.customer")}: ${heard.text}`);
    if (before && (before.status !== next.status || before.urgent !== next.urgent)) queueChanged();
    if (next.status === "closed") unfollow();
    for (const message of next.messages) if (message.role === "operator") out.arrived(message.id);
    draw();
  }

  async function act(action, body) {
    if (acting) return;
    acting = true;
    pane.setAttribute("aria-busy", "true");
    await api.post(`${route}/${action}`, body).then(take, report);
    acting = false;
    pane.removeAttribute("aria-busy");
    // The button that was pressed has gone.
    if (!closed && document.activeElement === document.body) heading.querySelector("h2").focus();
  }

  function showTab(name) {
    pane.dataset.tab = name;
    fill(
      tabs,
      ["details", "conversation"].map((tab) =>
        button("", t(`desk.${tab}`), () => showTab(tab), { "aria-pressed": tab === name, "data-key": tab }),
      ),
    );
  }

  function draw() {
    if (closed || !ticket) return;
    const { messages, updated_at: _, ...state } = ticket;
    reconcile(heading, [
      { key: "back", draw: back },
      {
        key: "title",
        state: ticket.reason,
        draw: () =>
          h("h2", { tabindex: -1 }, h("span.muted", `#${ticket.id}`), word("reasons", ticket.reason)),
      },
      { key: "actions", state, draw: () => h(".actions", actions()) },
    ]);
    reconcile(summary, [{ key: "all", state, draw: () => h("", drawSummary()) }]);
    const names = {
      user: `${t("roles.customer")} · ${ticket.user_id}`,
      assistant: t("roles.assistant"),
      operator: t("roles.staff"),
    };
    const all = [...messages, ...(out.message ? [{ ...out.message, role: "operator" }] : [])];
    const items = all.filter(isShown).map((message) => ({
      key: keyOf(message),
      state: message,
      draw: () =>
        drawMessage(message, messages, { name: names[message.role], own: message.role === "operator" }),
    }));
    if (!items.length) items.push({ key: "none", draw: () => empty("inbox", t("desk.no_messages")) });
    log.show(out.trouble ? [...items, { key: "trouble", state: out.trouble, draw: out.drawTrouble }] : items);
    box.set({ busy: out.busy, closed: isMine() ? "" : t(`desk.cannot_write.${ticket.status}`) });
  }

  function actions() {
    if (ticket.status === "closed") return null;
    if (ticket.status === "open")
      return button(".primary", t("desk.claim"), () => act("claim").then(box.focus));
    async function release() {
      if (isMine() || (await sure(t("desk.release"), t("desk.release_help", ticket), t("desk.release"))))
        act("release");
    }
    const blocked = ticket.writes.some(({ ticket_id }) => ticket_id === ticket.id);
    const ending = { disabled: blocked, title: blocked && t("desk.decide_first") };
    return [
      button(".quiet", t("desk.release"), release),
      isMine() && [
        button("", t("desk.close"), () => act("close"), ending),
        button(".primary", t("desk.hand_back"), () => act("hand-back"), ending),
      ],
    ];
  }

  function drawSummary() {
    const [undecided, decided] = [true, false].map((wanted) =>
      ticket.writes.filter((write) => decidedHere(write) === wanted),
    );
    return [
      ticket.urgent && h("p.callout.bad", icon("alert"), t("desk.urgent_help")),
      undecided.length > 0 &&
        section(
          t("desk.decisions"),
          undecided.map(drawWrite),
          h("small", t(isMine() ? "desk.decide_first" : "desk.claim_first")),
        ),
      section(t("desk.why"), ticket.notes.map(drawNote)),
      decided.length > 0 && section(t("desk.writes"), decided.map(drawWrite)),
      section(
        t("desk.details"),
        facts([
          [t("desk.state"), statusBadge(ticket, me)],
          [t("roles.customer"), ticket.user_id],
          [t("roles.assistant"), word("assistants", ticket.assistant)],
          [t("desk.queue_name"), word("queues", ticket.queue)],
          [t("desk.opened"), when(ticket.created_at)],
          [t("desk.thread"), h("code", ticket.thread_id)],
        ]),
      ),
    ];
  }

  function drawWrite(write) {
    const { key, title, confirmed, state, at, ticket_id: id } = write;
    const decision = ([name, action, body, look]) => {
      const label = t(`desk.decide.${name}`);
      async function decide() {
        if (await sure(title, [confirmed, t(`desk.decide_help.${name}`)].filter(Boolean).join("\n\n"), label))
          act(path`writes/${key}/${action}`, body);
      }
      return button(look, label, decide, { disabled: !isMine(), "data-key": `${key}/${name}` });
    };
    return h(
      `article.write${decidedHere(write) ? ".undecided" : ""}`,
      h("header", h("h4", title), outcomeBadge(state)),
      confirmed && [h("small", t("desk.confirmed", { at: when(at) })), h("blockquote.text", confirmed)],
      decidedHere(write) && h(".choices", DECISIONS[state].map(decision)),
      id && id !== ticket.id && h("a", { href: link({ ticket: id }) }, t("desk.decided_on", { id })),
    );
  }

  fill(pane, h(".spinner", { role: "status", "aria-label": t("common.loading") }));
  const unfollow = api.follow(() => `${route}/events`, {
    ticket: (next) => (ticket ? take(next) : begin(next)),
    deleted: () => gone(t("errors.404")),
    refused: (error) => gone(explain(error)),
    connected,
  });
  return () => {
    closed = true;
    unfollow();
    out.stop();
  };
}

function drawNote({ reason, done, not_done }) {
  const list = (name, mark, lines) =>
    h(
      `.tally.${name}`,
      h("small", t(`desk.${name}`)),
      lines.length
        ? h(
            "ul",
            lines.map((line) => h("li", icon(mark), h("span.text", line))),
          )
        : h("p.muted", t("desk.nothing")),
    );
  const acted = done.length + not_done.length > 0;
  return h(
    ".note",
    h("h4", word("reasons", reason)),
    acted
      ? [list("done", "check", done), list("not_done", "cross", not_done)]
      : h("p.muted", t("desk.no_steps")),
  );
}
