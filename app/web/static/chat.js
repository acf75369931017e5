// The customer's chat, on its own page or in the widget: assistants and threads, the conversation, and the tester's panel.

import { path } from "./api.js";
import { composer } from "./composer.js";
import { conversation } from "./conversation.js";
import { badge, button, empty, fill, h, icon, iconButton, reconcile } from "./dom.js";
import { drawMessage, isShown, keyOf, transcript } from "./messages.js";
import { link, place, rename } from "./session.js";
import { emergencyLine, explain, report, sure, toast } from "./shell.js";
import { staffNews } from "./staff-news.js";
import { tracePanel } from "./trace.js";
import { ago, language, t, word } from "./words.js";

const LISTED = 50;
const EMERGENCY = { key: "emergency", draw: emergencyLine };

/** The widget gives a `host`: the `only` assistant to offer, a `button` for the heading, and two callbacks. */
export async function drawChat({ api, me, main, kept, host }) {
  const served = await api.get(`assistants?language=${language}`);
  const assistants = served.filter(({ name }) => name === (host?.only ?? name));
  const listing = `threads?limit=${LISTED}${host?.only ? path`&assistant=${host.only}` : ""}`;
  let threads = await api.get(listing);
  host?.listed(assistants, threads);
  let [talk, inspected, visit, hasMore] = [null, null, 0, threads.length === LISTED];

  const wide = matchMedia("(min-width: 1100px)");
  const trace = !host && me.roles.includes("tester") && tracePanel(api, () => showPanel(false));
  const log = transcript();
  const news = staffNews({ kept, threads: () => threads, reload: () => more(0) });
  // The server finds an emergency in a text of any length, so only it may refuse one.
  const box = composer({ label: t("chat.message"), kept, limit: Infinity, send: say });
  const [title, banner, threadList] = [h("h1"), h("p.banner", { role: "status" }), h("ul.rows")];
  const menu = iconButton("menu", t("chat.threads"), () => showMenu(!main.classList.contains("menu-open")));
  const toggle = trace && iconButton("path", t("trace.title"), () => showPanel(trace.node.hidden));
  const remove = iconButton("trash", t("chat.delete"), deleteThread);
  const starters = assistants.map(({ name }) =>
    h(
      "li",
      h(
        "a.row.starter",
        { href: link({ assistant: name }) },
        avatar(name),
        word("assistants", name),
        icon("plus"),
      ),
    ),
  );
  const side = h(
    "nav.side",
    { "aria-label": t("chat.threads"), onclick: (event) => event.target.closest("a") && showMenu(false) },
    [h("h2", t("chat.new")), h("ul.rows", starters), h("h2", t("chat.threads")), threadList],
  );
  const heading = h("header.heading", menu, title, remove, toggle, host?.button);
  menu.classList.add("narrow-only");
  main.className = "chat";
  fill(main, side, h(".scrim", { onclick: () => showMenu(false) }), [
    h("section.talk", heading, banner, news.node, log.node, box.node),
    trace?.node,
  ]);

  function showMenu(open) {
    main.classList.toggle("menu-open", open);
    menu.setAttribute("aria-expanded", open);
    if (open) side.querySelector("a").focus();
  }

  function showPanel(open) {
    const within = trace.node.contains(document.activeElement);
    trace.node.hidden = !open;
    toggle.setAttribute("aria-expanded", open);
    if (wide.matches) kept.set("panel-closed", !open);
    else if (open) trace.node.focus();
    if (within && !open) toggle.focus();
    if (talk) draw();
  }

  async function route() {
    const [where, mine] = [place(), ++visit];
    talk?.close();
    talk = inspected = null;
    box.set({ busy: true });
    remove.hidden = true;
    let loaded = null;
    try {
      if (where.thread) loaded = await api.get(path`threads/${where.thread}`);
    } catch (error) {
      if (mine !== visit || error.status === 401) return;
      if (!error.passing) return leave(t("chat.gone"));
      const retry = () => h(".welcome", empty("alert", explain(error)), button("", t("common.retry"), route));
      return log.show([{ key: "error", draw: retry }, EMERGENCY]);
    }
    if (mine !== visit) return;
    const wanted = loaded?.assistant ?? where.assistant ?? kept.get("assistant");
    const assistant = assistants.find(({ name }) => name === wanted) ?? assistants[0];
    const on = { changed: draw, created, giveBack: box.restore, deleted: () => leave(t("chat.deleted")) };
    kept.set("assistant", assistant.name);
    talk = conversation({ api, kept, assistant, loaded, on });
    box.open(loaded?.id ?? `new/${assistant.name}`);
    log.show([]);
    log.follow();
    talk.start();
    box.focus();
  }

  function created() {
    rename({ thread: talk.thread.id });
    const typed = kept.get(`draft/new/${talk.assistant.name}`);
    kept.set(`draft/new/${talk.assistant.name}`, null);
    kept.set(`draft/${talk.thread.id}`, typed);
    box.open(talk.thread.id);
  }

  function leave(why) {
    const { thread } = place();
    threads = threads.filter(({ id }) => id !== thread);
    for (const name of ["draft", "outbox"]) kept.set(`${name}/${thread}`, null);
    toast(why);
    rename({});
    route();
  }

  async function deleteThread() {
    const asked = talk;
    if (!(await sure(t("chat.delete"), t("chat.delete_help"), t("common.delete"), ".danger"))) return;
    await api
      .delete(path`threads/${asked.thread.id}`)
      .then(() => talk === asked && leave(t("chat.deleted")), report);
  }

  /** Typed or tapped, an answer is bound to the question that was on the screen, or to none. */
  function say(text) {
    if (!talk) return false;
    inspected = null;
    log.follow();
    const versions = trace ? trace.versions(talk.assistant) : {};
    return talk.outbox.send({ text, question_id: talk.answerable?.reply.question_id ?? "", versions });
  }

  function tap(label) {
    say(label);
    box.focus();
  }

  function draw() {
    const { thread, assistant } = talk;
    const name = word("assistants", assistant.name);
    fill(title, avatar(assistant.name), name);
    remove.hidden = !thread;
    const ticket = thread?.ticket;
    reconcile(banner, ticket ? [{ key: "ticket", state: ticket, draw: () => drawTicket(ticket) }] : []);
    box.set({ busy: talk.outbox.busy });
    log.show(rows(name));
    drawThreads();
    const replies = talk.messages.filter((message) => message.reply && isShown(message));
    // A turn's trace covers all of its replies, so the latest one tells when to read it again.
    if (trace && !trace.node.hidden)
      trace.show(
        assistant,
        replies.findLast(({ reply }) => !inspected || reply.turn_id === inspected),
      );
  }

  function rows(name) {
    const { outbox, answerable, messages } = talk;
    const waiting = outbox.message && { ...outbox.message, role: "user" };
    const all = [
      ...messages,
      ...(waiting && !messages.some((m) => keyOf(m) === keyOf(waiting)) ? [waiting] : []),
    ];
    if (!all.length) return [{ key: "welcome", draw: () => welcome(talk.assistant, tap) }];
    const names = { user: t("roles.you"), assistant: name, operator: t("roles.staff") };
    const items = all.filter(isShown).map((message) => ({
      key: keyOf(message),
      state: [message, message === answerable],
      draw: () =>
        drawMessage(message, messages, {
          name: names[message.role],
          own: message.role === "user",
          answer: message === answerable && tap,
          extra:
            trace &&
            message.reply &&
            button(".link", t("trace.inspect"), () => inspect(message), { "data-key": keyOf(message) }),
        }),
    }));
    const earlier = () => button(".small.earlier", t("chat.earlier"), () => talk.loadEarlier().catch(report));
    if (talk.hasEarlier) items.unshift({ key: "earlier", draw: earlier });
    if (outbox.trouble) items.push({ key: "trouble", state: outbox.trouble, draw: outbox.drawTrouble }, EMERGENCY);
    else if (waiting && talk.thread?.ticket?.status !== "claimed") {
      const working = () =>
        h("p.progress", { role: "status" }, h("span.spinner"), talk.progress || t("send.sending"));
      items.push({ key: "progress", state: talk.progress, draw: working });
    }
    return items;
  }

  function inspect(message) {
    inspected = message.reply.turn_id;
    showPanel(true);
  }

  function drawThreads() {
    const current = talk?.thread;
    if (current) threads = [current, ...threads.filter(({ id }) => id !== current.id)];
    threads.sort((one, other) => new Date(other.updated_at) - new Date(one.updated_at));
    news.draw(current);
    if (talk) host?.drawn(talk, threads.filter(news.isUnread).length);
    const items = threads.map((thread) => ({
      key: thread.id,
      state: [thread.title, thread.ticket, ago(thread.updated_at), thread === current, news.isUnread(thread)],
      draw: () => drawThread(thread, thread === current, news.isUnread(thread)),
    }));
    if (hasMore)
      items.push({
        key: "more",
        draw: () =>
          h(
            "li",
            button(".quiet", t("common.more"), () => more().catch(report)),
          ),
      });
    reconcile(
      threadList,
      items.length ? items : [{ key: "none", draw: () => h("li.none", t("chat.no_threads")) }],
    );
  }

  async function more(offset = threads.length) {
    const next = await api.get(`${listing}&offset=${offset}`);
    if (offset) hasMore = next.length === LISTED;
    threads = [...next, ...threads.filter((thread) => !next.some(({ id }) => id === thread.id))];
    drawThreads();
  }

  addEventListener("hashchange", route);
  main.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    if (main.classList.contains("menu-open")) {
      showMenu(false);
      menu.focus();
    } else if (trace && !wide.matches) showPanel(false);
  });
  showMenu(false);
  if (trace) showPanel(wide.matches && !kept.get("panel-closed"));
  await route();
}

const avatar = (name) => h("span.avatar", { "aria-hidden": "true" }, [...word("assistants", name)][0]);

function drawTicket({ id, status }) {
  return h(
    `span.${status}`,
    icon(status === "claimed" ? "person" : "clock"),
    t(`chat.ticket.${status}`, { id }),
  );
}

function drawThread({ id, title, assistant, updated_at, ticket }, isCurrent, isUnread) {
  return h(
    "li",
    h(
      "a.row",
      { href: link({ thread: id }), "aria-current": isCurrent && "true", "data-key": id },
      h("span.name", title || t("chat.untitled")),
      h(
        "small",
        `${word("assistants", assistant)} · ${ago(updated_at)}`,
        isUnread ? badge("warn", t("chat.unread")) : ticket && badge("info", t("roles.staff")),
      ),
    ),
  );
}

function welcome(assistant, tap) {
  const hints = assistant.hints.map((hint) => button(".hint", hint, () => tap(hint)));
  return h(
    ".welcome",
    avatar(assistant.name),
    h("h2", t("chat.welcome")),
    h("p.text.muted", assistant.welcome || assistant.description),
    h(".hints", { role: "group", "aria-label": t("chat.hints") }, hints),
  );
}
