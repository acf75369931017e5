// Telling a customer that staff have written in another of their conversations.

import { h, icon, reconcile } from "./dom.js";
import { link } from "./session.js";
import { announce } from "./shell.js";
import { t } from "./words.js";

const POLL_SECONDS = 5;
const QUIET_ROUNDS = 12;

/** `threads()` gives those that are listed, and `reload()` reads them again. */
export function staffNews({ kept, threads, reload }) {
  const node = h("p.news");
  const seen = kept.get("staff-seen") ?? {};
  let open = null;
  // A tab that has just been opened cannot tell what was read, and takes what is closed as read.
  for (const { id, ticket, from_staff } of threads()) if (!ticket) seen[id] ??= from_staff ?? 0;
  const isUnread = ({ id, from_staff }) => id !== open?.id && from_staff > (seen[id] ?? 0);

  async function poll(round = 1) {
    // A conversation without a ticket hears from staff only if they reopen one.
    const isDue = ({ id, ticket }) => id !== open?.id && (ticket || round % QUIET_ROUNDS === 0);
    // A failure is shown by the open conversation's own stream.
    if (threads().some(isDue) && !document.hidden) await reload().catch(() => {});
    setTimeout(poll, POLL_SECONDS * 1000, round + 1);
  }

  function drawLink({ id, title }) {
    const text = t("chat.staff_wrote", { title });
    announce(text);
    return h("a", { href: link({ thread: id }) }, icon("person"), h("span", text));
  }

  setTimeout(poll, POLL_SECONDS * 1000);
  return {
    node,
    isUnread,
    draw(current) {
      open = current;
      if (open) seen[open.id] = Math.max(seen[open.id] ?? 0, open.from_staff ?? 0);
      kept.set("staff-seen", seen);
      const item = (thread) => ({ key: thread.id, state: thread.from_staff, draw: () => drawLink(thread) });
      reconcile(node, threads().filter(isUnread).slice(0, 1).map(item));
    },
  };
}
