// A ticket in a list: who it is from, what they said and how long they have waited.

import { badge, h, icon } from "./dom.js";
import { link } from "./session.js";
import { ago, lasted, t, word } from "./words.js";

export const nameOf = ({ customer, user_id }) => customer ?? user_id;

export const unclaimed = ({ waiting }) => Object.values(waiting).reduce((sum, count) => sum + count, 0);

export const isUrgent = ({ urgent, status }) => urgent && status !== "closed";

export function statusBadge({ status, operator, operator_name: name }, me) {
  if (status === "closed") return badge("plain", t("desk.status.closed"));
  const own = operator === me.user_id;
  if (status === "claimed")
    return own ? badge("good", t("desk.status.yours")) : badge("info", t("desk.status.claimed", { name }));
  if (!operator) return badge("warn", t("desk.status.open"));
  return badge("warn", own ? t("desk.status.for_you") : t("desk.status.for", { name }));
}

export const timeOf = ({ waiting_since, updated_at }) =>
  waiting_since ? lasted(waiting_since) : ago(updated_at);

export function drawRow(ticket, isCurrent, me) {
  const { id, said, reason, to_do, queue, unanswered, waiting_since } = ticket;
  return h(
    "li",
    h(
      `a.row.ticket${isUrgent(ticket) ? ".pressing" : ""}`,
      { href: link({ ticket: id }), "aria-current": isCurrent && "true", "data-key": id },
      h(
        "span.first",
        h("bdi.name", nameOf(ticket)),
        waiting_since
          ? h("time.waited", icon("clock"), h("span.unseen", t("desk.waited")), timeOf(ticket))
          : h("time", timeOf(ticket)),
      ),
      said && h("bdi.excerpt", said),
      h("small", `#${id} · ${word("reasons", reason)}`),
      ticket.status !== "closed" && to_do.map((line) => h("small.owed", line)),
      h(
        "small",
        isUrgent(ticket) && badge("bad", t("desk.urgent"), "alert"),
        statusBadge(ticket, me),
        unanswered > 0 && badge("warn", t("desk.unanswered", { count: unanswered })),
        queue !== "urgent" && badge("plain", word("queues", queue)),
      ),
    ),
  );
}
