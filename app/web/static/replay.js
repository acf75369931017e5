// The tester's page: a thread's timeline, whether today's code does the same, and its forks.

import { path } from "./api.js";
import { button, empty, fill, h, icon } from "./dom.js";
import { askForFork, drawFork } from "./fork.js";
import { openPage } from "./page.js";
import { link, place } from "./session.js";
import { announce, explain, report, toast } from "./shell.js";
import { drawDifference, drawNotes, drawTimeline } from "./timeline.js";
import { ago, t, word } from "./words.js";

openPage("replay", async ({ api, main }) => {
  const input = h("input", {
    required: true,
    "aria-label": t("replay.thread"),
    placeholder: t("replay.thread"),
    spellcheck: "false",
    autocomplete: "off",
  });
  const body = h(".report");
  let [loaded, visit] = [null, 0];
  main.className = "replay";
  fill(
    main,
    h(
      ".sheet",
      h(
        "header.top",
        h("h1", t("pages.replay")),
        h("form", { onsubmit }, input, h("button.primary", t("replay.run"))),
      ),
      body,
    ),
  );

  function onsubmit(event) {
    event.preventDefault();
    const wanted = link({ thread: input.value.trim() });
    loaded = null;
    if (location.hash === wanted) route();
    else location.hash = wanted;
  }

  async function route() {
    const [{ thread, fork }, mine] = [place(), ++visit];
    if (input.defaultValue !== (thread ?? "")) input.value = input.defaultValue = thread ?? "";
    try {
      if (!thread) {
        const threads = await api.get("threads?limit=10");
        return mine === visit && fill(body, drawStart(threads));
      }
      if (loaded?.replay.thread_id !== thread) {
        fill(body, h("p.progress", { role: "status" }, h("span.spinner"), t("replay.running")));
        const [replay, options] = await Promise.all([
          api.get(path`replays/${thread}`),
          api.get(path`replays/${thread}/forks`),
        ]);
        if (mine !== visit) return;
        loaded = { replay, options };
        announce(replay.identical ? t("replay.identical") : t("replay.difference", replay.difference));
      }
      draw(loaded, fork);
    } catch (error) {
      if (mine === visit)
        fill(
          body,
          h(
            "p.callout.bad",
            { role: "alert" },
            [404, 422].includes(error.status) ? t("replay.missing") : explain(error),
          ),
        );
    }
  }

  function draw({ replay, options }, forkId) {
    const thread = replay.thread_id;
    const fork = options.forks.find(({ id }) => id === forkId);
    const tab = (id, label) =>
      h(
        "a",
        { href: link({ thread, fork: id }), "aria-current": id === fork?.id && "true", "data-key": label },
        label,
      );
    async function run(changes) {
      const made = await api.post(path`replays/${thread}/forks`, changes);
      options.forks.push(made);
      location.hash = link({ thread, fork: made.id });
    }
    fill(
      body,
      h(
        ".views",
        h(
          "nav.tabs",
          { "aria-label": t("replay.views") },
          tab(undefined, t("replay.timeline")),
          options.forks.map(({ id }, at) => tab(id, `${t("fork.fork")} ${at + 1}`)),
        ),
        button("", [icon("download"), t("replay.export")], () => download(thread).catch(report)),
      ),
      fork
        ? drawFork(fork)
        : [
            drawVerdict(replay),
            drawNotes(replay.notes),
            drawTimeline(replay, (checkpoint) => askForFork(checkpoint, options, run)),
          ],
    );
    main.scrollTop = 0;
    if (fork) body.querySelector("h2").focus({ preventScroll: true });
  }

  async function download(thread) {
    const { filename, yaml } = await api.post(path`replays/${thread}/scenario`, {});
    const href = URL.createObjectURL(new Blob([yaml], { type: "application/yaml" }));
    h("a", { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    toast(t("replay.exported"));
  }

  addEventListener("hashchange", route);
  await route();
});

function drawVerdict({ difference, timeline, assistant }) {
  if (difference) return drawDifference(difference, [t("replay.recorded"), t("replay.now")], "bad");
  const counts = {
    assistant: word("assistants", assistant),
    messages: timeline.length,
    checkpoints: timeline.flatMap((entry) => entry.checkpoints).length,
  };
  return h(
    "section.verdict.good",
    h("h2", icon("check"), t("replay.identical")),
    h("p", t("replay.identical_help", counts)),
  );
}

function drawStart(threads) {
  const row = ({ id, title, assistant, updated_at }) =>
    h(
      "li",
      h(
        "a.row",
        { href: link({ thread: id }) },
        h("span.name", title),
        h("small", `${word("assistants", assistant)} · ${ago(updated_at)}`),
      ),
    );
  const begun = threads.filter(({ title }) => title);
  return [
    empty("path", t("replay.help")),
    begun.length > 0 && h("section.recent", h("h2", t("replay.recent")), h("ul.rows", begun.map(row))),
  ];
}
