// A replayed thread: each message with its checkpoints and its reply.

import { meters } from "./budget.js";
import { badge, button, facts, h, icon } from "./dom.js";
import { drawReply } from "./messages.js";
import { language, t, word } from "./words.js";

const OPEN_UP_TO = 6;

/** A tester's times are the service's, as the report's days are. */
export const inZone = (moment, timeZone) =>
  new Date(moment).toLocaleString(language, { dateStyle: "medium", timeStyle: "short", timeZone });

export function drawTimeline({ timeline, difference, budget }, timeZone, onFork) {
  return timeline.map((entry) => {
    const differs = difference?.message === entry.number;
    const alerts = entry.checkpoints.flatMap(({ events }) => events).filter(({ alert }) => alert).length;
    const summary = h(
      "summary",
      h("span.number", entry.number),
      h("span.text.asked", entry.message),
      differs && badge("bad", t("replay.differs_here")),
      alerts > 0 && badge("warn", t("replay.alerts", { count: alerts }), "alert"),
      entry.reply && badge("plain", entry.reply.status),
      h("time", inZone(entry.at, timeZone)),
    );
    const open = differs || timeline.length <= OPEN_UP_TO || entry === timeline.at(-1);
    // A long thread has thousands of checkpoints, so a message's are drawn when it is first opened.
    const complete = () =>
      node.open && node.children.length === 1 && node.append(drawEntry(entry, budget, onFork));
    const node = h("details.entry", { open, ontoggle: complete }, summary);
    complete();
    return node;
  });
}

function drawEntry(entry, budget, onFork) {
  const spent = entry.checkpoints.at(-1)?.spent;
  return h(
    ".steps",
    h(
      "ol.checkpoints",
      entry.checkpoints.map((checkpoint) => drawCheckpoint(checkpoint, onFork)),
    ),
    h(
      ".result",
      drawAnswer(entry),
      entry.afterwards.length > 0 && drawEvents(entry.afterwards),
      spent && meters(spent, budget),
      facts(Object.entries(entry.versions).map(([axis, name]) => [word("versions", axis), h("code", name)])),
    ),
  );
}

function drawCheckpoint(checkpoint, onFork) {
  const { number, node, next, changes, plan, events } = checkpoint;
  const state = Object.entries(changes);
  const label = { "aria-label": t("fork.from", { number }) };
  return h(
    `li${events.some(({ alert }) => alert) ? ".alerted" : ""}`,
    h("span.number", number),
    h(
      "header",
      h("code", h("b", node), ` → ${next}`),
      button(".small.quiet", [icon("fork"), t("fork.fork")], () => onFork(checkpoint), label),
    ),
    events.length > 0 && drawEvents(events),
    node === "plan" &&
      plan.length > 0 &&
      h(
        ".plan",
        h(
          "ol",
          plan.map((step) => h("li", step)),
        ),
      ),
    state.length > 0 &&
      h("details.state", h("summary", t("replay.state", { count: state.length })), facts(state)),
  );
}

export const drawEvents = (events) =>
  h(
    "ul.events",
    events.map(({ text, alert, live }) =>
      h(
        `li${alert ? ".alert" : ""}`,
        live && badge("live", t("fork.live_mark")),
        alert && icon("alert"),
        text,
      ),
    ),
  );

export function drawAnswer({ reply, aside }) {
  if (!reply) return h("p.callout.warn", t("replay.no_reply"));
  return h(
    ".message",
    aside && badge("info", word("replay.aside", aside)),
    reply.text && drawReply(reply),
    reply.choices?.length > 0 &&
      h(
        ".choices",
        reply.choices.map(({ label }) => badge("plain", label)),
      ),
  );
}

export function drawDifference({ message, what, recorded, replayed }, [was, now], tone) {
  const shown = (value) =>
    typeof value === "string" ? value : value == null ? t("desk.nothing") : JSON.stringify(value, null, 2);
  return h(
    `section.verdict.${tone}`,
    h("h2", icon(tone === "bad" ? "alert" : "fork"), t("replay.difference", { message })),
    h("p", what),
    h(
      ".pair",
      [
        [was, recorded],
        [now, replayed],
      ].map(([name, value]) => h("", h("h3", name), h("pre", { tabindex: 0 }, shown(value)))),
    ),
  );
}

export const drawNotes = (notes) => notes.map((note) => h("p.callout.info", note));
