// A ticket's conversation, with the staff's internal notes among the messages and a box for each.

import { composer } from "./composer.js";
import { button, empty, fill, h, icon } from "./dom.js";
import { drawMessage, isShown, keyOf, transcript } from "./messages.js";
import { outbox } from "./outbox.js";
import { link } from "./session.js";
import { nameOf } from "./ticket-row.js";
import { t, when } from "./words.js";

export function ticketTalk(view) {
  const { api, me, kept } = view.desk;
  const [log, modes, slot] = [transcript(), h(".tabs.modes"), h(".writing")];
  // Each has its own draft and outbox, so that a note can never go out as a message.
  const writers = { messages: writer("messages"), notes: writer("notes") };
  // A draft comes back with its own box, so that nobody retypes a note into the reply.
  const isDrafted = (kind) => Boolean(kept.get(`draft/${writers[kind].name}`));
  let mode = isDrafted("notes") ? "notes" : "messages";

  function writer(kind) {
    const name = `${view.route}/${kind}`;
    const box = composer({ label: t(`desk.write.${kind}`), kept, send });
    const deliver = async ({ id, text }) => view.take(await api.post(name, { text }, id));
    const out = outbox({ kept, name, deliver, changed: draw, giveBack: box.restore });
    function send(text) {
      log.follow();
      return out.send({ text });
    }
    return { name, box, out };
  }

  function choose(kind) {
    slot.dataset.mode = mode = kind;
    const tab = (each) =>
      button("", t(`desk.modes.${each}`), () => choose(each).focus(), {
        "aria-pressed": each === kind,
        "data-key": each,
      });
    fill(modes, Object.keys(writers).map(tab));
    fill(slot, writers[kind].box.node);
    writers[kind].box.open(writers[kind].name);
    return writers[kind].box;
  }

  const acts = () => [...view.ticket.history, ...view.ticket.elsewhere];

  function messageItems() {
    const { messages } = view.ticket;
    const authors = new Map(acts().map((act) => [act.message_id, act.operator_name]));
    const names = { user: nameOf(view.ticket), assistant: t("roles.assistant"), operator: t("roles.staff") };
    const sending = writers.messages.out.message;
    return [...messages, ...(sending ? [{ ...sending, role: "operator" }] : [])]
      .filter(isShown)
      .map((message) => {
        const own = message.role === "operator";
        const author = own && authors.get(message.id);
        const options = { name: names[message.role], own, extra: author && h("bdi", author) };
        const draw = () => drawMessage(message, messages, options);
        return { key: keyOf(message), at: message.at, state: [message, options.name, author], draw };
      });
  }

  function noteItems() {
    const sending = writers.notes.out.message;
    const notes = acts().filter(({ action }) => action === "noted");
    if (sending) notes.push({ ...sending, operator_name: me.name || me.user_id });
    return notes.map((note) => ({
      key: `note/${note.id}`,
      at: note.at,
      state: note,
      draw: () => drawNote(note, view.ticket),
    }));
  }

  function draw() {
    const { ticket } = view;
    if (!ticket) return;
    for (const { message_id } of ticket.history)
      for (const { out } of Object.values(writers)) if (message_id) out.arrived(message_id);
    const [said, moment] = [messageItems(), ({ at }) => (at ? Date.parse(at) : Number.MAX_SAFE_INTEGER)];
    const items = [...said, ...noteItems()].sort((one, other) => moment(one) - moment(other));
    if (!said.length) items.unshift({ key: "none", draw: () => empty("inbox", t("desk.no_messages")) });
    for (const { name, out } of Object.values(writers))
      if (out.trouble) items.push({ key: name, state: out.trouble, draw: out.drawTrouble });
    log.show(items);
    const closed = view.isMine() ? "" : t(`desk.cannot_write.${ticket.status}`, { name: ticket.operator_name });
    writers.messages.box.set({ busy: writers.messages.out.busy, closed });
    writers.notes.box.set({ busy: writers.notes.out.busy });
  }

  return {
    node: h(".talk", log.node, modes, slot),
    draw,
    focus: () => writers[mode].box.focus(),
    keepNote: (text) => choose("notes").restore(text),
    start() {
      choose(mode);
      for (const { out } of Object.values(writers)) out.resume();
    },
    stop() {
      for (const { out } of Object.values(writers)) out.stop();
    },
  };
}

const drawNote = ({ text, at, operator_name, ticket_id }, ticket) =>
  h(
    ".message.internal",
    h(
      ".meta",
      icon("lock"),
      h("b", t("desk.modes.notes")),
      h("bdi", operator_name),
      ticket_id && ticket_id !== ticket.id && h("a.link", { href: link({ ticket: ticket_id }) }, `#${ticket_id}`),
      at && h("time", { datetime: at }, when(at)),
    ),
    h("p.bubble.text", { dir: "auto" }, text ?? t("desk.erased")),
  );
