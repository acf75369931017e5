// A reply's cards. Any type can be shown from its `label` and `details`; two have a layout of their own.

import { badge, h } from "./dom.js";
import { number, t } from "./words.js";

export function cards(list, language) {
  return (
    list?.length > 0 &&
    h(
      ".cards",
      { lang: language },
      list.map((card) => draw(card, language)),
    )
  );
}

function draw(card, language) {
  // Another assistant may well have a record of the same name, with other fields.
  if (card.type === "quote" && card.basket && card.lines?.length) return quote(card, language);
  const [first, ...rest] = card.details ?? [];
  if (card.type === "review" && first && first === card.text) {
    return h("article.card.review", h("h2", card.label), h("blockquote.text", first), details(rest));
  }
  return h("article.card", h("h2", card.label), details(card.details));
}

const details = (lines) =>
  lines?.length > 0 &&
  h(
    "ul",
    lines.map((line) => h("li.text", line)),
  );

function quote(card, language) {
  const say = (name, values) => t(`quote.${name}`, values, language);
  const won = (amount) => say("won", { amount: number(amount) });
  const over = card.total - card.budget;
  const row = (line) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        (language !== "ko" && line.name_en) || line.name,
        " ",
        h("small", number(line.size, 3) + line.unit),
      ),
      h("td", won(line.unit_price)),
      h("td", line.quantity),
      h("td", won(line.subtotal)),
    );
  const budget =
    card.budget != null &&
    (over > 0
      ? badge("warn", say("over", { amount: won(over) }), "alert")
      : badge("good", say("within", { amount: won(card.budget) }), "check"));
  return h(
    "article.card.quote",
    h("header", h("h2", card.label), budget),
    h(
      "table",
      { "aria-label": card.label },
      h(
        "thead",
        h(
          "tr",
          ["item", "price", "quantity", "subtotal"].map((name) => h("th", { scope: "col" }, say(name))),
        ),
      ),
      h("tbody", card.lines.map(row)),
      h("tfoot", h("tr", h("th", { scope: "row", colspan: 3 }, say("total")), h("td", won(card.total)))),
    ),
  );
}
