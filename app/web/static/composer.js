// The box that a customer or an operator types in.

import { h, icon } from "./dom.js";
import { number, t } from "./words.js";

/** `send(text)` returns whether it took the text. The draft is kept under the name given to `open`. */
export function composer({ label, kept, send, limit = 4000 }) {
  let [draft, blocked] = ["", false];
  const input = h("textarea", {
    rows: 1,
    "aria-label": label,
    placeholder: label,
    enterkeyhint: "send",
    oninput: changed,
    onkeydown,
  });
  const submit = h("button.send", { "aria-label": t("common.send") }, icon("send"));
  const warning = h("p.too-long", { role: "status" });
  const node = h("form.composer", { onsubmit }, h(".box", input, submit), warning);
  const excess = () => [...input.value.normalize()].length - limit;

  function changed() {
    if (draft) kept.set(draft, input.value);
    submit.disabled = blocked || input.disabled || !input.value.trim() || excess() > 0;
    warning.textContent = excess() > 0 ? t("common.too_long", { count: number(excess()) }) : "";
    input.style.height = "auto";
    if (input.value && input.scrollHeight) input.style.height = `${input.scrollHeight}px`;
  }

  function onkeydown(event) {
    // Safari ends the composition before this event, and marks it only by the key code 229.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    onsubmit(event);
  }

  function onsubmit(event) {
    event.preventDefault();
    if (submit.disabled || !send(input.value.trim())) return;
    input.value = "";
    changed();
    input.focus();
  }

  return {
    node,
    open(name) {
      draft = `draft/${name}`;
      input.value = kept.get(draft) ?? "";
      changed();
    },
    /** Give back a text that was not sent, ahead of whatever has been typed since. */
    restore(text) {
      input.value = [text, input.value].filter(Boolean).join("\n");
      changed();
      input.focus();
    },
    /** `busy` stops sending but not typing. `closed` stops both, and is shown as the reason. */
    set({ busy = false, closed = "" }) {
      [blocked, input.disabled, input.placeholder] = [busy, Boolean(closed), closed || label];
      changed();
    },
    focus() {
      // On a touch screen it would raise the keyboard over the reply, and a frame would take it from its site.
      if (!matchMedia("(pointer: coarse)").matches && (top === self || document.hasFocus())) input.focus();
    },
  };
}
