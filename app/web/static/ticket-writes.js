// A write on a ticket, with the decisions that it needs.

import { path } from "./api.js";
import { badge, button, h } from "./dom.js";
import { outcomeBadge } from "./messages.js";
import { link } from "./session.js";
import { sure } from "./shell.js";
import { t, when } from "./words.js";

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

export const isDecidedOn = (ticket, write) => write.state in DECISIONS && write.ticket_id === ticket.id;

export function drawWrite({ ticket, act, isMine }, write) {
  const { key, title, subject, confirmed, state, parts, at, ticket_id: id } = write;
  const undecided = isDecidedOn(ticket, write);
  const doubtful = undecided ? parts.filter(({ outcome }) => outcome === "unknown") : [];

  function decisions(part) {
    const decision = ([name, action, body, look]) => {
      const label = t(`desk.${part ? "decide_part" : "decide"}.${name}`);
      const help = t(`desk.decide_help.${part ? "part" : name}`, { part: part?.title });
      async function decide() {
        const heading = [title, part?.title].filter(Boolean).join(" · ");
        if (await sure(heading, [confirmed, help].filter(Boolean).join("\n\n"), label))
          act(path`writes/${key}/${action}`, body && { ...body, part: part?.name });
      }
      return button(look, label, decide, { disabled: !isMine(), "data-key": `${key}/${part?.name}/${name}` });
    };
    return h(".choices", DECISIONS[state].map(decision));
  }

  const drawPart = (part) =>
    h(
      ".write-part",
      { role: "group", "aria-label": part.title },
      h("header", h("b", part.title), outcomeBadge(part.outcome)),
      doubtful.includes(part) && [drawKey(part.key || key), decisions(part)],
    );
  return h(
    `article.write${undecided ? ".undecided" : ""}`,
    h("header", h("h4", title), write.for_staff ? badge("info", t("desk.for_staff"), "person") : outcomeBadge(state)),
    subject && !confirmed && h("p.text", subject),
    confirmed && [h("small", t("desk.confirmed", { at: when(at) })), h("blockquote.text", confirmed)],
    parts.map(drawPart),
    undecided && state === "unknown" && !doubtful.length && drawKey(key),
    doubtful.length > 1 && h("small.all", t("desk.all_parts")),
    undecided && doubtful.length !== 1 && decisions(),
    id && id !== ticket.id && h("a.link", { href: link({ ticket: id }) }, t("desk.decided_on", { id })),
  );
}

const drawKey = (key) => h("small.key", t("desk.key"), " ", h("code", key));
