// Calling the operator to whoever is waiting: a strip on every screen, the tab's title, a sound, a notification.

import { button, h, icon, iconButton, reconcile } from "./dom.js";
import { link, place } from "./session.js";
import { announce } from "./shell.js";
import { nameOf, unclaimed } from "./ticket-row.js";
import { lasted, number, t } from "./words.js";

const TONES = { ordinary: [660], urgent: [880, 660, 880, 660] };
const NARROW = matchMedia("(max-width: 760px)");

export function deskAlerts(desk) {
  const [node, controls] = [h("ul.alerts", { "aria-label": t("desk.alerts.title") }), h(".alerting")];
  let [heard, waiting, audio, unfolded] = [null, 0, null, false];
  // A browser plays no sound until its user has touched the page.
  for (const name of ["pointerup", "keydown"]) addEventListener(name, () => (audio ??= new AudioContext()));
  NARROW.addEventListener("change", draw);
  addEventListener("hashchange", () => (unfolded = false));

  function draw() {
    const { pressing } = desk.overview;
    const elsewhere = ranked(pressing.filter(({ id }) => String(id) !== place().ticket));
    const room = NARROW.matches ? (place().ticket ? 1 : 3) : 4;
    const rest = elsewhere.slice(room);
    unfolded &&= rest.length > 0;
    const items = elsewhere.slice(0, unfolded ? undefined : room).map((ticket) => ({
      key: ticket.id,
      state: [ticket, lasted(ticket.waiting_since)],
      draw: () => drawAlert(ticket),
    }));
    if (rest.length) items.push(foldItem(rest));
    reconcile(node, items);
    node.hidden = !elsewhere.length;
    drawControls();
    const count = unclaimed(desk.overview) + pressing.filter(({ status }) => status === "claimed").length;
    const mark = count ? `(${count}${pressing[0]?.urgent ? "!" : ""}) ` : "";
    document.title = `${mark}${t("pages.desk")} · Handrail`;
    callOut();
  }

  /** Whoever does not fit is counted, by what they wait for. */
  function foldItem(rest) {
    const urgent = rest.filter((ticket) => ticket.urgent).length;
    const counts = Object.entries({ urgent, own: rest.length - urgent }).filter(([, count]) => count);
    const told = counts.map(([kind, count]) => t(`desk.alerts.more_${kind}`, { count: number(count) }));
    const label = unfolded ? t("desk.alerts.fewer") : told.join(" · ");
    function toggle() {
      unfolded = !unfolded;
      draw();
    }
    const attributes = { "aria-expanded": unfolded, "data-key": "fold" };
    const look = urgent ? ".bad" : ".info";
    return { key: "fold", state: label, draw: () => h("li.fold", button(look, label, toggle, attributes)) };
  }

  /** A reminder, or another message from the customer, makes a ticket news again. */
  function callOut() {
    const { pressing } = desk.overview;
    const stamp = ({ id, alerted_at, unanswered }) => `${id}/${alerted_at}/${unanswered}`;
    const isInView = ({ id, status }) =>
      String(id) === place().ticket && status === "claimed" && document.hasFocus();
    const news = pressing.find((ticket) => !heard?.has(stamp(ticket)) && !isInView(ticket));
    if (news) signal(t("desk.alerts.about", { what: why(news), id: news.id }), news.urgent);
    else if (heard && unclaimed(desk.overview) > waiting) signal(t("desk.alerts.new"), false);
    [heard, waiting] = [new Set(pressing.map(stamp)), unclaimed(desk.overview)];
  }

  /** The text names no customer, since a notification may show on a locked screen. */
  function signal(text, urgent) {
    announce(text, urgent);
    if (audio && (urgent || !desk.kept.get("muted"))) chime(audio, TONES[urgent ? "urgent" : "ordinary"]);
    if (window.Notification?.permission === "granted" && !document.hasFocus()) {
      const options = { tag: urgent ? "urgent" : "ordinary", renotify: true, requireInteraction: urgent };
      new Notification(text, options).onclick = () => window.focus();
    }
  }

  function drawControls() {
    const muted = Boolean(desk.kept.get("muted"));
    // A phone's browser shows notifications only through a service worker.
    const mayAsk = window.Notification?.permission === "default" && matchMedia("(pointer: fine)").matches;
    function mute() {
      desk.kept.set("muted", !muted);
      drawControls();
    }
    const ask = () => Notification.requestPermission().then(drawControls);
    const bell = () =>
      iconButton(muted ? "muted" : "bell", t("desk.alerts.mute"), mute, {
        "aria-pressed": muted,
        "data-key": "mute",
      });
    reconcile(controls, [
      ...(mayAsk ? [{ key: "ask", draw: () => button(".small.quiet", t("desk.alerts.notify"), ask) }] : []),
      { key: "bell", state: muted, draw: bell },
    ]);
  }

  return { node, controls, draw };
}

/** First the emergency and the operator's own customer who have waited longest, then the latest emergency. */
function ranked(tickets) {
  const byWait = tickets.toSorted((a, b) => Date.parse(a.waiting_since) - Date.parse(b.waiting_since));
  const [urgent, own] = [true, false].map((wanted) => byWait.filter((ticket) => ticket.urgent === wanted));
  return [...new Set([urgent[0], own[0], urgent.at(-1), ...urgent, ...own])].filter(Boolean);
}

function why({ urgent, status, reminders }) {
  if (urgent) return t(reminders && status === "open" ? "desk.alerts.still_unclaimed" : "desk.urgent");
  return t(status === "open" ? "desk.alerts.passed" : "desk.alerts.waiting");
}

function drawAlert(ticket) {
  const { id, urgent, said, waiting_since } = ticket;
  return h(
    "li",
    h(
      `a.${urgent ? "bad" : "info"}`,
      { href: link({ ticket: id }), "data-key": `alert/${id}` },
      icon(urgent ? "alert" : "person"),
      h("b", why(ticket)),
      h("span", h("bdi", nameOf(ticket)), said && [": ", h("bdi", said)]),
      h("time", lasted(waiting_since)),
    ),
  );
}

function chime(audio, pitches) {
  const volume = new GainNode(audio, { gain: 0.12 });
  volume.connect(audio.destination);
  for (const [place, frequency] of pitches.entries()) {
    const [tone, start] = [new OscillatorNode(audio, { frequency }), audio.currentTime + place * 0.2];
    tone.connect(volume);
    tone.start(start);
    tone.stop(start + 0.15);
  }
}
