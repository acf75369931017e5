// The interface's own text, and dates and numbers, in the reader's language.

const asked = new URLSearchParams(location.search);
// A customer's page speaks only what its assistants do, so that it and their replies agree.
const forStaff = /\/(desk|replay)$/.test(location.pathname);
const query = new URLSearchParams(forStaff ? {} : { assistant: asked.get("assistant") ?? "" });
const texts = await (await fetch(`web/words.json?${query}`)).json();

export const languages = Object.keys(texts["common.language"]);

// The widget's address always names a language, since a frame may have no storage to read.
const wanted = ((asked.get("language") ?? localStorage.language) || navigator.language).toLowerCase();
const base = (tag) => tag.split(/[-_]/)[0];

export const language =
  languages.find((tag) => tag.toLowerCase() === wanted) ??
  languages.find((tag) => base(tag) === base(wanted)) ??
  languages[0];
document.documentElement.lang = language;

export function t(name, values = {}, inLanguage = language) {
  if (!texts[name]) throw new Error(`No interface text is named ${name}. Add it to prompts/web.`);
  return (texts[name][inLanguage] ?? texts[name][language]).replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

/** The text for a keyword of the server's, or the keyword itself where an assistant brought its own. */
export function word(group, keyword) {
  if (texts[`${group}.${keyword}`]) return t(`${group}.${keyword}`);
  return keyword.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}

export const number = (value, digits = 0) =>
  value.toLocaleString(language, { maximumFractionDigits: digits });

let zone = {};

/** Show times in this zone and not the browser's, and name it if the two differ. */
export function useZone(timeZone) {
  const now = new Date();
  const differs = now.toLocaleString("en", { timeZone }) !== now.toLocaleString("en");
  zone = { timeZone, ...(differs && { timeZoneName: "short" }) };
}

export function when(moment) {
  const [date, dayOf] = [new Date(moment), (at) => at.toLocaleDateString("en", zone)];
  const day = dayOf(date) === dayOf(new Date()) ? {} : { month: "short", day: "numeric" };
  return date.toLocaleString(language, { ...zone, ...day, hour: "numeric", minute: "2-digit" });
}

/** The time since a moment, in its largest whole unit. */
function since(moment) {
  const minutes = Math.max(0, Math.floor((Date.now() - new Date(moment)) / 60_000));
  const [size, unit] = minutes < 60 ? [1, "minute"] : minutes < 1440 ? [60, "hour"] : [1440, "day"];
  return [Math.floor(minutes / size), unit];
}

export function ago(moment) {
  const [count, unit] = since(moment);
  if (!count) return t("common.now");
  return new Intl.RelativeTimeFormat(language, { style: "short" }).format(-count, unit);
}

export function lasted(moment) {
  const [count, unit] = since(moment);
  return count ? count.toLocaleString(language, { style: "unit", unit }) : t("common.now");
}
