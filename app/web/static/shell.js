// What the pages and the widget share: the frame, dialogs and notifications.

import "./misclicks.js";
import { ApiError, backOff } from "./api.js";
import { button, fill, h } from "./dom.js";
import { languages, t } from "./words.js";

const polite = h(".unseen", { "aria-live": "polite" });
const assertive = h(".unseen", { "aria-live": "assertive" });
const toasts = h(".toasts", { role: "alert" });
const offline = h("p.offline", { role: "status" });

/** Have a screen reader say something. */
export const announce = (text, urgent) => fill(urgent ? assertive : polite, h("p", text));

export const connected = (is) => (offline.textContent = is ? "" : t("common.reconnecting"));

export function explain(error) {
  if (!(error instanceof ApiError)) throw error;
  if ([0, 403, 404, 413, 429].includes(error.status)) return t(`errors.${error.status}`);
  return error.status >= 500 || !error.message ? t("errors.500") : error.message;
}

/** For when no message can get through. It is in every language, since the page's may not be the reader's. */
export const emergencyLine = () =>
  h(
    "p.callout.warn.emergency",
    { role: "alert" },
    languages.map((lang) => h("span", { lang }, t("send.emergency", {}, lang), " ")),
  );

export function toast(text) {
  const note = h("p.toast", text);
  fill(toasts, note);
  setTimeout(() => note.remove(), 8000);
}

export const report = (error) => toast(explain(error));

export function dialog(title, ...children) {
  const heading = h("h2", { id: "dialog-title" }, title);
  const node = h(
    "dialog",
    { "aria-labelledby": heading.id, onclose: () => node.remove() },
    heading,
    children,
  );
  document.body.append(node);
  node.showModal();
  return node;
}

/** Ask before something that cannot be undone. The focus starts on Cancel. */
export const sure = (title, text, label, kind = ".primary") =>
  new Promise((resolve) => {
    const actions = [
      button("", t("common.cancel"), () => node.close()),
      button(kind, label, () => node.close("yes")),
    ];
    const node = dialog(title, h("p.text", text), h(".actions", actions));
    node.addEventListener("close", () => resolve(node.returnValue === "yes"));
  });

/** `fallback` is shown while the server is out of reach, and `refusal(why)` to someone who may not come in. */
export function openFrame(bar, fallback, refusal) {
  const spinner = h(".spinner", { role: "status", "aria-label": t("common.loading") });
  const main = h("main", spinner);
  document.body.append(h(".frame", bar, offline, main), toasts, polite, assertive);

  function turnAway(why) {
    document.querySelector("dialog")?.close();
    main.replaceWith(h("main", refusal(why)));
  }

  /** Run `start` until it gets through or is refused. */
  async function load(start) {
    for (let failures = 0; ; failures++) {
      try {
        await start();
        return connected(true);
      } catch (error) {
        if (error.status === 401) return;
        if (!error.passing) return turnAway(explain(error));
        connected(false);
        fill(main, spinner, fallback);
        await backOff(failures, error);
      }
    }
  }

  return { main, turnAway, load };
}
