// A transcript, as the customer and the operator both see it.

import { cards } from "./cards.js";
import { badge, button, h, icon, reconcile } from "./dom.js";
import { t, when } from "./words.js";

const LOOKS = {
  ok: ["good", "check"],
  partial: ["warn", "alert"],
  unknown: ["warn", "alert"],
  failed: ["bad", "cross"],
  refused: ["plain", "cross"],
  awaiting: ["info", "clock"],
  running: ["info", "clock"],
};

export const outcomeBadge = (outcome) =>
  badge(LOOKS[outcome][0], t(`outcomes.${outcome}`), LOOKS[outcome][1]);

export const keyOf = (message) => `${message.role}/${message.id}`;

/** The assistant's silence, while an operator has the thread, is stored as an empty message. */
export const isShown = (message) => Boolean(message.text || message.reply?.cards.length);

/** `answer(label)` makes the reply's choices tappable. `extra` goes beside the time. */
export function drawMessage(message, thread, { name, own, answer, extra }) {
  const { role, text, at, reply } = message;
  if (role === "notice") return h(".message.notice", h("p.text", text));
  const meta = h(
    ".meta",
    h(own ? "span.unseen" : "b", name),
    at && h("time", { datetime: at }, when(at)),
    extra,
  );
  // A confirmation that is asked again, after a stale answer, comes with the status `refused`.
  const confirming =
    reply?.question_id &&
    thread.some((other) => other.reply?.question_id === reply.question_id && confirms(other.reply));
  return h(
    `.message.${role}${own ? ".own" : ""}`,
    meta,
    reply ? drawReply(reply, answer, confirming) : h("p.bubble.text", { dir: "auto" }, text),
  );
}

const confirms = ({ status, urgent }) => status === "needs_confirmation" && !urgent;

export function drawReply(reply, answer, confirming = confirms(reply)) {
  const { language: lang, urgent } = reply;
  const shown = cards(reply.cards, lang);
  const tap = ({ label }, at) =>
    button(confirming ? (at ? "" : ".primary") : ".chip", label, () => answer(label));
  const taps =
    answer &&
    reply.choices.length > 0 &&
    h(".choices", { role: "group", "aria-label": t("chat.choices"), lang }, reply.choices.map(tap));
  const said = h(".said", { lang }, withOutcomes(reply));
  if (confirming) {
    const heading = h("h2", icon("shield"), t(answer ? "chat.confirm" : "chat.confirmation"));
    return [
      shown,
      h(
        `section.confirmation${answer ? ".open" : ""}`,
        { "aria-label": t("chat.confirmation") },
        heading,
        said,
        taps,
      ),
    ];
  }
  const body = urgent
    ? h("section.urgent", { "aria-label": t("chat.urgent") }, h("h2", icon("alert"), t("chat.urgent")), said)
    : h(".bubble", said);
  return [body, shown, taps];
}

/** The reply's text, with each action's outcome set just above that action's own receipt. */
function withOutcomes({ text, actions = [] }) {
  const parts = [];
  const paragraph = (words) => words.split("\n").map((line) => line.trim() && h("p.text", line));
  for (const action of actions) {
    const at = text.indexOf(action.text);
    const waits = ["needs_approval", "already_awaiting"].includes(action.reason);
    if (at >= 0) parts.push(paragraph(text.slice(0, at)));
    // Two actions with the same receipt share one line of the text.
    parts.push(outcomeBadge(waits ? "awaiting" : action.outcome), paragraph(action.text));
    if (at >= 0) text = text.slice(at + action.text.length);
  }
  return [...parts, paragraph(text)];
}

/** A scrolling log that follows new messages unless the reader has scrolled up. */
export function transcript() {
  const list = h(".messages");
  const latest = button(".small.primary.latest", t("chat.latest"), catchUp, { hidden: true });
  // Redrawn rows would be read out again, so the pages announce new messages themselves.
  const node = h(
    ".log",
    { role: "log", "aria-live": "off", "aria-label": t("chat.transcript"), tabindex: 0 },
    list,
    latest,
  );
  let [following, top, newest] = [true, 0, null];
  function settle() {
    const last = list.lastElementChild;
    // A reply taller than the screen is shown from its start.
    if (following && last) node.scrollTop = Math.max(node.scrollTop, last.offsetTop - 12);
    top = node.scrollTop;
    latest.hidden ||= following;
  }
  function catchUp() {
    following = true;
    settle();
    node.focus({ preventScroll: true });
  }
  node.addEventListener("scroll", () => {
    if (node.scrollHeight - node.scrollTop - node.clientHeight < 80) following = true;
    else if (node.scrollTop < top) following = false;
    top = node.scrollTop;
    latest.hidden ||= following;
  });
  new ResizeObserver(settle).observe(node);
  return {
    node,
    show(items) {
      // What is being read stays where it is when earlier messages are put in above it.
      const anchor = list.querySelector(".message");
      const [offset, scrolled] = [anchor?.offsetTop, node.scrollTop];
      reconcile(list, items);
      if (!following && anchor?.isConnected && anchor.offsetTop !== offset)
        node.scrollTop = scrolled + anchor.offsetTop - offset;
      if (items.at(-1)?.key !== newest) latest.hidden = false;
      newest = items.at(-1)?.key;
      settle();
    },
    follow() {
      following = true;
    },
  };
}
