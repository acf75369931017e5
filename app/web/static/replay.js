// The tester's page: the search and the report, and then one thread's timeline and forks.

import { path } from "./api.js";
import { button, fill, h, icon } from "./dom.js";
import { previewExport } from "./export.js";
import { drawReport } from "./figures.js";
import { drawFinder, filterForm, filtersIn } from "./finder.js";
import { askForFork, drawFork } from "./fork.js";
import { openPage } from "./page.js";
import { link, place } from "./session.js";
import { announce, explain } from "./shell.js";
import { drawDifference, drawNotes, drawTimeline } from "./timeline.js";
import { t, word } from "./words.js";

const SCOPE = ["user", "since", "until", "assistant"];

openPage("replay", async ({ api, main }) => {
  const input = h("input", {
    required: true,
    "aria-label": t("replay.thread"),
    placeholder: t("replay.thread"),
    spellcheck: "false",
    autocomplete: "off",
  });
  const body = h(".report");
  let [loaded, listed, visit] = [null, {}, 0];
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
    loaded = null;
    go({ thread: input.value.trim() });
  }

  function go(where) {
    if (location.hash === link(where).replace(/^#$/, "")) route();
    else location.hash = link(where);
  }

  const problem = (text) => h("p.callout.bad", { role: "alert" }, text);
  const asking = (route) => (filters) => api.get(`${route}?${link(filters).slice(1)}`);

  async function route() {
    const [where, mine] = [place(), ++visit];
    const { thread, fork } = where;
    if (input.defaultValue !== (thread ?? "")) input.value = input.defaultValue = thread ?? "";
    try {
      if (!thread) {
        const drawn = await overview(where);
        if (mine !== visit) return;
        listed = where;
        main.scrollTop = 0;
        return fill(body, drawn);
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
      const missing = thread && [404, 422].includes(error.status);
      if (mine === visit) fill(body, back(), problem(missing ? t("replay.missing") : explain(error)));
    }
  }

  /** The search, or the report. A filter that is refused stays in the form, to be corrected. */
  async function overview(where) {
    const [isReport, search] = [where.view === "report", asking("conversations")];
    const [scope, filters] = [filtersIn(where, SCOPE), filtersIn(where)];
    const answer = isReport ? asking("report")(scope) : search(filters);
    loaded = null;
    body.ariaBusy = "true";
    const [known, found] = await Promise.all([
      api.get("conversations/filters"),
      answer.catch((error) => problem(explain(error))),
    ]).finally(() => body.removeAttribute("aria-busy"));
    const tab = (view, label) =>
      h(
        "a",
        { href: link({ ...scope, view }), "aria-current": !view === !isReport && "true", "data-key": label },
        label,
      );
    return [
      h(
        ".views",
        h(
          "nav.tabs",
          { "aria-label": t("find.views") },
          tab(null, t("find.title")),
          tab("report", t("report.title")),
        ),
      ),
      isReport
        ? [
            filterForm(SCOPE, scope, known, (chosen) => go({ ...chosen, view: "report" })),
            found instanceof Node ? found : drawReport(found, scope),
          ]
        : drawFinder(filters, known, found, search, go),
    ];
  }

  const back = () => h("a.back", { href: link(listed) }, icon("back"), t("find.back"));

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
    const exporting = t(fork ? "export.fork" : "replay.export");
    const source = fork ? path`forks/${fork.id}/scenario` : path`replays/${thread}/scenario`;
    fill(
      body,
      h(
        ".about",
        back(),
        h(
          "small",
          t("replay.whose", { user: replay.user_id, assistant: word("assistants", replay.assistant) }),
        ),
      ),
      h(
        ".views",
        h(
          "nav.tabs",
          { "aria-label": t("replay.views") },
          tab(undefined, t("replay.timeline")),
          options.forks.map(({ id }, at) => tab(id, `${t("fork.fork")} ${at + 1}`)),
        ),
        button("", [icon("download"), exporting], () =>
          previewExport(exporting, (wanted) => api.post(source, wanted)),
        ),
      ),
      fork
        ? drawFork(fork)
        : [
            drawVerdict(replay),
            drawNotes(replay.notes),
            drawTimeline(replay, options.timezone, (checkpoint) => askForFork(checkpoint, options, run)),
          ],
    );
    main.scrollTop = 0;
    if (fork) body.querySelector("h2").focus({ preventScroll: true });
  }

  addEventListener("hashchange", route);
  await route();
});

function drawVerdict({ difference, timeline }) {
  if (difference) return drawDifference(difference, [t("replay.recorded"), t("replay.now")], "bad");
  const counts = {
    messages: timeline.length,
    checkpoints: timeline.flatMap((entry) => entry.checkpoints).length,
  };
  return h(
    "section.verdict.good",
    h("h2", icon("check"), t("replay.identical")),
    h("p", t("replay.identical_help", counts)),
  );
}
