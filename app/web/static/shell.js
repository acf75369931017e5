// What every page shares: signing in, the top bar, dialogs and notifications.

import "./misclicks.js";
import { ApiError, backOff, connect } from "./api.js";
import { button, field, fill, h, iconButton } from "./dom.js";
import { memory, signIn, signOut, token, visit } from "./session.js";
import { language, t } from "./words.js";

const PAGES = {
  chat: { address: "./", slot: "token", roles: ["customer", "tester"] },
  desk: { address: "desk", slot: "operator", roles: ["operator"] },
  replay: { address: "replay", slot: "token", roles: ["tester"] },
};

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;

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

/** For when no message can get through. It is in both languages, since the page's may not be the reader's. */
export const emergencyLine = () =>
  h(
    "p.callout.warn.emergency",
    { role: "alert" },
    ["en", "ko"].map((lang) => h("span", { lang }, t("send.emergency", {}, lang), " ")),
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

/** Sign in, then show what `draw({api, me, kept})` returns. It never resolves for someone who may not. */
export async function openPage(name, draw) {
  const { slot, roles } = PAGES[name];
  const spinner = h(".spinner", { role: "status", "aria-label": t("common.loading") });
  const main = h("main", spinner);
  const bar = h("header.bar");
  const frame = h(".frame", bar, offline, main);
  const fallback = name === "chat" && emergencyLine();
  const turnAway = (why) => {
    document.querySelector("dialog")?.close();
    main.replaceWith(h("main", signInForm(slot, why, why && fallback)));
  };
  document.title = `${t(`pages.${name}`)} · Handrail`;
  document.body.append(frame, toasts, polite, assertive);
  fill(bar, topBar(name));
  // The top bar's link leads back to the thread or ticket that was open.
  bar.addEventListener("click", () => visit.set(`left/${name}`, location.hash), { capture: true });

  const given = token(slot) ?? token("token") ?? token("operator");
  if (!given) return turnAway("");
  const api = connect(given, () => turnAway(t("sign_in.expired")));
  for (let failures = 0; ; failures++) {
    try {
      const me = await api.get("me");
      connected(true);
      fill(bar, topBar(name, me));
      if (!roles.some((role) => me.roles.includes(role)))
        return turnAway(t("sign_in.role", { role: roles[0] }));
      return await draw({ api, me, main, kept: memory(me.user_id) });
    } catch (error) {
      if (error.status === 401) return;
      if (!error.passing) return turnAway(explain(error));
      connected(false);
      fill(main, spinner, fallback);
      await backOff(failures, error);
    }
  }
}

function topBar(current, me) {
  // The demo's desk has a token of its own, whose holder cannot see the chat token's roles.
  if (me && token("token") && (current !== "desk" || !token("operator"))) visit.set("roles", me.roles);
  const roles = [...(me?.roles ?? []), ...(visit.get("roles") ?? []), token("operator") && "operator"];
  const open = Object.entries(PAGES).filter(([, page]) => page.roles.some((role) => roles.includes(role)));
  const other = language === "ko" ? "en" : "ko";
  const links = open.map(([name, { address }]) =>
    h(
      "a",
      {
        href: address + (name === current ? "" : (visit.get(`left/${name}`) ?? "")),
        "aria-current": name === current && "page",
      },
      t(`pages.${name}`),
    ),
  );
  function switchLanguage() {
    localStorage.language = other;
    location.reload();
  }
  function switchTheme() {
    const dark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
  }
  return [
    h("span.brand", h("img", { src: "web/logo.svg", alt: "" }), h("span", "Handrail")),
    me && links.length > 1 && h("nav", { "aria-label": t("common.pages") }, links),
    h("span.who", me && h("span", me.user_id)),
    button(".quiet", t("common.language", {}, other), switchLanguage, { lang: other }),
    iconButton("theme", t("common.theme"), switchTheme),
    me && iconButton("leave", t("common.sign_out"), signOut),
  ];
}

function signInForm(slot, why, fallback) {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  function onsubmit(event) {
    event.preventDefault();
    const [text, fragment] = input.value.trim().split("#");
    const held = { token: token("token"), operator: token("operator") };
    signIn(fragment ? Object.fromEntries(new URLSearchParams(fragment)) : { ...held, [slot]: text });
    location.reload();
  }
  return h(
    "form.sign-in",
    { onsubmit },
    h("h1", t("sign_in.title")),
    why && h("p.callout.warn", { role: "alert" }, why),
    fallback,
    h("p.muted", t("sign_in.help")),
    field(t("sign_in.token"), input),
    h("button.primary", t("sign_in.title")),
  );
}
