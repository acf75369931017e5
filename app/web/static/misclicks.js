// A control that has just appeared under the pointer ignores the click that was meant for the last one.
// This watches the whole document, so a page needs no code of its own for it.

const CONTROLS = "button, a[href], summary";
const PAUSE_MILLISECONDS = 700;
// A second tap seldom lands exactly on the first.
const NEARBY = [-14, 0, 14].flatMap((across) => [-14, 0, 14].map((down) => [across, down]));

const paused = new WeakMap();
let [pointer, known] = [null, new Set()];

/** A control that is drawn again under its `data-key` is still the one that was aimed at. */
const identity = (control) => control.dataset.key ?? control;

/** The controls at the pointer that were not there at the last look. */
function look() {
  if (!pointer) return [];
  const at = ([across, down]) => document.elementFromPoint(pointer.x + across, pointer.y + down);
  const controls = NEARBY.map((offset) => at(offset)?.closest(CONTROLS)).filter(Boolean);
  const arrived = controls.filter((control) => !known.has(identity(control)));
  known = new Set(controls.map(identity));
  return arrived;
}

function pause(control) {
  function resume() {
    paused.delete(control);
    control.removeAttribute("aria-disabled");
  }
  clearTimeout(paused.get(control));
  paused.set(control, setTimeout(resume, PAUSE_MILLISECONDS));
  control.setAttribute("aria-disabled", "true");
}

function follow({ clientX: x, clientY: y }) {
  pointer = { x, y };
  look();
}

function ignoreIfPaused(event) {
  // A click from the keyboard has no count, and goes to the control that has the focus.
  if (!event.detail || !paused.has(event.target.closest(CONTROLS))) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("pointermove", follow, { capture: true });
addEventListener("pointerdown", follow, { capture: true });
addEventListener("scroll", look, { capture: true });
addEventListener("click", ignoreIfPaused, { capture: true });
new MutationObserver(() => look().forEach(pause)).observe(document.documentElement, {
  subtree: true,
  childList: true,
  attributeFilter: ["open", "hidden", "class"],
});
