// The chat inside the widget's frame. Its tokens come from the site around it, and are never stored.

import { ApiError, connect } from "./api.js";
import { drawChat } from "./chat.js";
import { button, empty, h, iconButton } from "./dom.js";
import { isShown } from "./messages.js";
import { memory, rename } from "./session.js";
import { emergencyLine, openFrame } from "./shell.js";
import { t } from "./words.js";

const RECENT_HOURS = 24;

const { assistant, theme } = Object.fromEntries(new URLSearchParams(location.search));
if (theme) document.documentElement.dataset.theme = theme;

// The service's policy lets only allowed origins be the parent.
const tell = (type, fields) => parent.postMessage({ type, ...fields }, "*");
const close = () => tell("close");
const closeButton = () => iconButton("cross", t("widget.close"), close);
const bar = h("header.heading", h("h1", t("pages.chat")), closeButton());
const { main, turnAway, load } = openFrame(bar, emergencyLine(), refusal);
const waiting = [];
let [user, kept, talk, elsewhere, isOpen, refused] = [null, null, null, 0, false, false];

function refusal(why) {
  [bar.hidden, refused, talk] = [false, true, null];
  label();
  // Someone who has simply not signed in was not cut off from anything.
  const cutOff = user || why !== t("widget.signed_out");
  return h(
    ".welcome",
    empty("person", why),
    button("", t("common.retry"), restart),
    cutOff && emergencyLine(),
  );
}

const signedOut = () => turnAway(t("widget.signed_out"));

function restart() {
  rename({});
  location.reload();
  return new Promise(() => {});
}

/** The site's `token`, which is null if nobody is signed in there, and the values that it has `stored`. */
async function askSite() {
  const answer = await new Promise((resolve) => waiting.push(resolve) === 1 && tell("token"));
  if (answer.failed) throw new ApiError();
  return answer;
}

/** One person's message must never go out under the next one's token, so another user starts afresh. */
async function renew() {
  const { token } = await askSite();
  if (!token) return null;
  const me = await connect(token, signedOut).get("me");
  return user && me.user_id !== user ? restart() : token;
}

/** A page of the site goes on with the conversation that the last one showed, or else with a live one. */
function listed(assistants, threads) {
  if (!assistants.length) {
    console.error(`Handrail serves no assistant named "${assistant}". Check the tag's data-assistant.`);
    throw new ApiError({ status: 404 });
  }
  const isRecent = ({ updated_at }) => Date.now() - new Date(updated_at) < RECENT_HOURS * 3_600_000;
  const live = threads.find((thread) => thread.ticket || isRecent(thread));
  rename(kept.get("place") ?? { thread: live?.id });
  bar.hidden = true;
}

/** `others` counts the customer's other conversations in which staff have written. */
function drawn(current, others) {
  if (refused) return;
  [talk, elsewhere] = [current, others];
  kept.set("place", talk.thread ? { thread: talk.thread.id } : { assistant: talk.assistant.name });
  label();
}

/** Name the site's button, with how many messages have come since the chat was last open. */
function label() {
  const [name, messages] = [`read/${talk?.thread?.id}`, talk?.messages ?? []];
  if (messages.length && isOpen) kept.set(name, messages.at(-1).seq);
  // In a new tab, whatever staff have written since the customer last did may be unread.
  const read = talk && (kept.get(name) ?? messages.findLast(({ role }) => role === "assistant")?.seq ?? 0);
  const here = messages.filter((each) => each.seq > read && each.role !== "user" && isShown(each));
  const unread = isOpen || !talk ? 0 : here.length + elsewhere;
  const closed = unread ? t("widget.unread", { count: unread }) : t("widget.open");
  tell("label", { unread, label: isOpen ? t("widget.close") : closed });
}

const heard = {
  token: (answer) => waiting.splice(0).forEach((resolve) => resolve(answer)),
  shown({ open, focus }) {
    isOpen = open;
    label();
    // On a touch screen, the focus would raise the keyboard over the conversation.
    const typing = !matchMedia("(pointer: coarse)").matches && document.querySelector("textarea");
    if (open && focus) (typing || document.querySelector(".log, main button, button")).focus();
  },
  async signIn() {
    if (refused || !user || !(await renew().catch(() => null))) restart();
  },
  signOut: restart,
};
addEventListener("message", ({ source, data }) => source === parent && heard[data?.type]?.(data));

// Captured, so that an Escape which closes a dialog or the list of conversations does only that.
addEventListener(
  "keydown",
  ({ key, isComposing }) =>
    key === "Escape" && !isComposing && !document.querySelector("dialog, .menu-open") && close(),
  { capture: true },
);

// A link that is followed in a frame would add a step to the site's own Back button.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  location.replace(link.href);
});

label();
tell("ready", { title: t("pages.chat") });
await load(async () => {
  bar.hidden = false;
  const { token, stored } = await askSite();
  if (!token) return signedOut();
  const api = connect(token, signedOut, renew);
  const me = await api.get("me");
  // A browser that blocks third-party cookies gives a frame no storage, so the site's is used.
  const values = stored?.user === me.user_id ? stored.values : {};
  [user, kept] = [me.user_id, memory(assistant, values, () => tell("store", { user, values }))];
  const host = { only: assistant || null, button: closeButton(), listed, drawn };
  await drawChat({ api, me, main, kept, host });
});
