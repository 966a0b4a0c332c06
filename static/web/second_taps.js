// The second half of a double tap lands on whatever the first half has put there, and is dropped.
// It counts if it finds the same control, or a card after a card, unless that is marked data-once.

import { thisTab } from "./memory.js";

const [DOUBLE_TAP_MS, LONGEST_WAIT_MS] = [500, 10_000];
const [FINGER_PX, MOUSE_PX] = [24, 4];
const CONTROLS = "a, button, summary, label, input, select, textarea";

// It outlives the page, since the first half may have led to another.
let last = JSON.parse(thisTab.recall("tap"));
let pointer = null;

function nameOf(target) {
  const control = target.closest(CONTROLS);
  if (!control || control.matches(".held")) return control ? "card" : "";
  return control.id || `${control.textContent.trim()} ${control.getAttribute("aria-label")}`;
}

const isByFinger = () => matchMedia("(pointer: coarse)").matches;

function isSecondHalf({ clientX, clientY }, since = last?.at) {
  return Date.now() - since < DOUBLE_TAP_MS && Math.hypot(clientX - last.x, clientY - last.y) < (isByFinger() ? FINGER_PX : MOUSE_PX);
}

/** A browser counts a mouse's clicks, but not always a finger's. */
const isRepeat = (event) => (isByFinger() ? isSecondHalf(event) : event.detail > 1);

/** On a slow network the screen changes late, and a second tap is as late. */
function screenChanged() {
  if (last && !last.changedAt && Date.now() - last.at < LONGEST_WAIT_MS) last.changedAt = Date.now();
}

document.addEventListener(
  "click",
  (event) => {
    // A key, a script and a label all make clicks of their own.
    if (!event.detail || !event.isTrusted || event.timeStamp === last?.stamp) return;
    const name = nameOf(event.target);
    const isOther = name && last?.name && name !== last.name;
    const isStray = (isOther && isSecondHalf(event, last.changedAt)) || ((isOther || event.target.closest("[data-once]")) && isRepeat(event));
    last = { x: event.clientX, y: event.clientY, at: Date.now(), stamp: event.timeStamp, name: isStray && isOther ? last.name : name };
    thisTab.remember("tap", JSON.stringify(last));
    if (!isStray) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Nor does it close the dialog that the first half has opened.
document.addEventListener("pointerdown", (event) => (pointer = event), { capture: true });
document.addEventListener("keydown", () => (pointer = null), { capture: true });
document.addEventListener("cancel", (event) => pointer && isSecondHalf(pointer, last?.changedAt) && event.preventDefault(), { capture: true });

document.addEventListener("htmx:after:swap", screenChanged);
screenChanged();
