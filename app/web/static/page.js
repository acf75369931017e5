// What the three pages share: signing in and the top bar.

import { connect } from "./api.js";
import { button, field, fill, h, iconButton } from "./dom.js";
import { memory } from "./session.js";
import { emergencyLine, openFrame } from "./shell.js";
import { signIn, signOut, token, visit } from "./tokens.js";
import { language, languages, t } from "./words.js";

const PAGES = {
  chat: { address: "./", slot: "token", roles: ["customer", "tester"] },
  desk: { address: "desk", slot: "operator", roles: ["operator"] },
  replay: { address: "replay", slot: "token", roles: ["tester"] },
};

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;

/** Sign in, then show what `draw({api, me, main, kept})` puts in `main`. */
export async function openPage(name, draw) {
  const { slot, roles } = PAGES[name];
  const bar = h("header.bar");
  const fallback = name === "chat" && emergencyLine();
  const { main, turnAway, load } = openFrame(bar, fallback, (why) => signInForm(slot, why, why && fallback));
  document.title = `${t(`pages.${name}`)} · Handrail`;
  fill(bar, topBar(name));
  // The top bar's link leads back to the thread or ticket that was open.
  bar.addEventListener("click", () => visit.set(`left/${name}`, location.hash), { capture: true });

  const given = token(slot) ?? token("token") ?? token("operator");
  if (!given) return turnAway("");
  const api = connect(given, () => turnAway(t("sign_in.expired")));
  await load(async () => {
    const me = await api.get("me");
    fill(bar, topBar(name, me));
    if (!roles.some((role) => me.roles.includes(role)))
      return turnAway(t("sign_in.role", { role: roles[0] }));
    await draw({ api, me, main, kept: memory(me.user_id) });
  });
}

function topBar(current, me) {
  // The demo's desk has a token of its own, whose holder cannot see the chat token's roles.
  if (me && token("token") && (current !== "desk" || !token("operator"))) visit.set("roles", me.roles);
  const roles = [...(me?.roles ?? []), ...(visit.get("roles") ?? []), token("operator") && "operator"];
  const open = Object.entries(PAGES).filter(([, page]) => page.roles.some((role) => roles.includes(role)));
  const other = languages[(languages.indexOf(language) + 1) % languages.length];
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
    h("span.who", me && h("span", me.name || me.user_id)),
    other !== language && button(".quiet", t("common.language", {}, other), switchLanguage, { lang: other }),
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
