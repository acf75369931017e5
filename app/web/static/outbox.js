// One message on its way. It keeps its id, the Idempotency-Key, through every resend and reload.

import { ApiError, backOff, newId } from "./api.js";
import { button, h } from "./dom.js";
import { explain } from "./shell.js";
import { t } from "./words.js";

const TRIES = 4;

/** `deliver(message)` resolves once the server has answered it. `changed()` asks for a redraw. */
export function outbox({ kept, name, deliver, changed, giveBack }) {
  let [running, stopped] = [false, false];
  const box = {
    message: kept.get(`outbox/${name}`),
    /** "", "retrying", or why it has failed. */
    trouble: "",
    get busy() {
      return Boolean(box.message);
    },

    send(fields) {
      if (box.message) return false;
      hold({ id: newId(), ...fields });
      box.resume();
      return true;
    },

    async resume() {
      const message = box.message;
      if (!message || running === message) return;
      [running, box.trouble] = [message, ""];
      for (let failures = 0; box.message === message && !stopped; failures++) {
        changed();
        try {
          await deliver(message);
          box.arrived(message.id);
        } catch (thrown) {
          // A fault of the page's own must not leave the message waiting in silence either.
          const error = thrown instanceof ApiError ? thrown : new ApiError();
          if (error !== thrown) reportError(thrown);
          if (box.message !== message) break;
          const again = error.passing && failures + 1 < TRIES;
          box.trouble = again ? "retrying" : explain(error);
          changed();
          if (!again) break;
          await backOff(failures, error);
        }
      }
      if (running === message) running = false;
    },

    arrived(id) {
      if (box.message?.id !== id) return;
      hold(null);
      changed();
    },

    /** A conversation is given its thread's id only once its first message is on the way. */
    moveTo(newName) {
      kept.set(`outbox/${name}`, null);
      name = newName;
      kept.set(`outbox/${name}`, box.message);
    },

    stop: () => (stopped = true),

    drawTrouble() {
      if (box.trouble === "retrying") return h("p.delivery", { role: "status" }, t("send.retrying"));
      function edit() {
        giveBack(box.message.text);
        box.arrived(box.message.id);
      }
      return h(
        ".delivery.failed",
        h("span", { role: "alert" }, t("send.failed"), " ", box.trouble),
        button(".small", t("send.again"), box.resume),
        button(".small", t("send.edit"), edit),
      );
    },
  };

  function hold(message) {
    [box.message, box.trouble] = [message, ""];
    // Once the reader has left, the stored message belongs to whichever outbox opens next.
    if (!stopped) kept.set(`outbox/${name}`, message);
  }

  return box;
}
