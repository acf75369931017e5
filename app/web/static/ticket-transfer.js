// Asking where a ticket should go.

import { button, field, h, select } from "./dom.js";
import { dialog } from "./shell.js";
import { t, word } from "./words.js";

export function askWhereTo({ desk, ticket, others, act, keepNote }) {
  const { waiting, colleagues } = desk.overview;
  const beside = others.filter(
    ({ thread_id, status }) => thread_id === ticket.thread_id && status !== "closed",
  );
  const queues = Object.keys(waiting).filter((name) => !beside.some((other) => other.queue === name));
  const people = colleagues
    .filter(({ id }) => ![desk.me.user_id, ticket.user_id].includes(id))
    .map(({ id, name, present }) => [id, present ? name : t("desk.transfer.away", { name })]);
  const passedTo = (ticket.status === "open" && ticket.operator) || "";

  const queue = select(
    { onchange: () => (urgent.checked ||= queue.value === "urgent") },
    queues.map((name) => [name, word("queues", name)]),
    ticket.queue,
  );
  const to = select({}, [["", t("desk.transfer.anyone")], ...people], passedTo);
  const urgent = h("input", { type: "checkbox", checked: ticket.urgent });
  const note = h("textarea", { rows: 3, maxlength: 4000 });
  const submit = h("button.primary", { disabled: true }, t("desk.transfer.title"));

  function onchange() {
    submit.disabled =
      queue.value === ticket.queue && to.value === passedTo && urgent.checked === ticket.urgent;
  }

  async function onsubmit(event) {
    event.preventDefault();
    const body = { queue: queue.value, to: to.value || null, urgent: urgent.checked, note: note.value };
    node.close();
    // A transfer that is refused must not cost the note.
    if (!(await act("transfer", body)) && note.value) keepNote(note.value);
  }

  const node = dialog(
    t("desk.transfer.heading", ticket),
    h(
      "form",
      { onsubmit, onchange },
      field(t("desk.queue_name"), queue),
      field(t("desk.transfer.colleague"), to, t("desk.transfer.help")),
      h("label.check", urgent, t("desk.urgent")),
      field(t("desk.modes.notes"), note),
      h(
        ".actions",
        button("", t("common.cancel"), () => node.close()),
        submit,
      ),
    ),
  );
}
