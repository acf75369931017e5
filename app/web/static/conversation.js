// One thread's state: its messages, its live updates and the message being sent.

import { ApiError, path } from "./api.js";
import { isShown, keyOf } from "./messages.js";
import { outbox } from "./outbox.js";
import { announce, connected } from "./shell.js";

const PAGE = 200;

/** `loaded` is a thread with its messages, or null for a conversation that has yet to start. */
export function conversation({ api, kept, assistant, loaded, on }) {
  const known = new Map();
  let [unfollow, closed] = [null, false];
  const changed = () => closed || on.changed();
  const talk = {
    assistant,
    thread: null,
    messages: [],
    progress: "",
    hasEarlier: loaded?.messages.length === PAGE,
    outbox: outbox({
      kept,
      name: loaded?.id ?? `new/${assistant.name}`,
      deliver,
      changed,
      giveBack: on.giveBack,
    }),

    /** The reply whose choices can be tapped now, if any. */
    get answerable() {
      const last = talk.messages.findLast((message) => ["user", "assistant"].includes(message.role));
      if (!last?.reply || talk.outbox.busy || talk.thread.ticket?.status === "claimed") return null;
      const open = last.reply.question_id
        ? last.reply.question_id === talk.thread.question_id
        : last === talk.messages.at(-1);
      return open ? last : null;
    },

    start() {
      if (loaded) {
        take(loaded, loaded.messages, { quietly: true });
        follow();
      }
      talk.outbox.resume();
      changed();
    },

    async loadEarlier() {
      const earlier = await api.get(path`threads/${talk.thread.id}/messages?before=${talk.messages[0].seq}`);
      talk.hasEarlier = earlier.length === PAGE;
      take(null, earlier, { quietly: true });
    },

    close() {
      closed = true;
      unfollow?.();
      talk.outbox.stop();
      connected(true);
    },
  };

  function take(thread, messages, { quietly = false } = {}) {
    // The stream and a request can overtake each other.
    if (thread && !(new Date(thread.updated_at) < new Date(talk.thread?.updated_at))) talk.thread = thread;
    for (const message of messages) {
      const isNews =
        !quietly && !closed && !known.has(keyOf(message)) && message.role !== "user" && isShown(message);
      if (isNews) announce(message.text, message.reply?.urgent);
      known.set(keyOf(message), message);
    }
    talk.messages = [...known.values()].sort((one, other) => one.seq - other.seq);
    for (const message of messages) if (message.role === "assistant") talk.outbox.arrived(message.id);
    changed();
  }

  function follow() {
    unfollow = api.follow(
      () => path`threads/${talk.thread.id}/events?after=${talk.messages.at(-1)?.seq ?? 0}`,
      {
        message: (message) => take(null, [message]),
        thread: (thread) => take(thread, []),
        deleted: on.deleted,
        refused: (error) => error.status === 404 && on.deleted(),
        connected,
      },
    );
  }

  async function deliver({ id, ...body }) {
    talk.progress = "";
    if (!talk.thread) {
      talk.thread = await api.post("threads", { assistant: assistant.name }, id);
      talk.outbox.moveTo(talk.thread.id);
      if (!closed) {
        on.created();
        follow();
      }
    }
    const route = path`threads/${talk.thread.id}`;
    for await (const [name, data] of api.events("POST", `${route}/messages/stream`, { body, key: id })) {
      if (name === "error") throw new ApiError(data.error);
      if (name === "progress" && talk.outbox.message?.id === id) talk.progress = data.text;
      changed();
      if (name !== "reply") continue;
      // The stored copy has the message's place in the thread, and its text as it was masked.
      const stored = await api.get(route);
      return take(stored, stored.messages);
    }
    throw new ApiError();
  }

  return talk;
}
