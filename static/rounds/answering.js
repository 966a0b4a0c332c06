// Answering the puzzles of a round, alone or in a class.

import { today } from "../web/calendar.js";
import { aroundSwap, ask, byId, onKeys, stage } from "../tables/stage.js";
import { onFullGroup } from "../tables/taking.js";
import { NO_MATCH, tappable } from "../tables/tapping.js";

const day = today();
let shownAt = performance.now();

const puzzle = () => byId("table")?.dataset.question;
const isOpen = () => Boolean(byId("no-match")) && !byId("table").dataset.verdict;

function answer(cards) {
  const took = Math.round(performance.now() - shownAt);
  return { method: "post", url: byId("controls").dataset.here, values: { cards, took, day } };
}

/** A press made on one puzzle, or before its verdict, never counts for what comes after. */
function press(id) {
  const [then, wasOpen] = [puzzle(), isOpen()];
  ask(() => {
    const control = byId(id);
    if (!control || control.hasAttribute("aria-disabled")) return;
    if (puzzle() !== then || isOpen() !== wasOpen) return;
    return id === "no-match" ? answer(NO_MATCH) : { url: control.getAttribute("href") };
  });
}

function lockIfAnswered() {
  if (byId("table")?.dataset.verdict) for (const card of tappable()) card.disabled = true;
}

onFullGroup(answer);
stage.addEventListener("click", (event) => {
  const control = event.target.closest(".in-round :is(#no-match, #next), #retry, #again");
  if (!control) return;
  event.preventDefault();
  press(control.id);
});

const next = () => byId("no-match") && press("next");
onKeys({ ArrowRight: next, PageDown: next, " ": next });

aroundSwap(() => {
  const byKeyboard = stage.contains(document.activeElement);
  return () => {
    shownAt = performance.now();
    lockIfAnswered();
    const first = isOpen() ? tappable()[0] : byId("next");
    (byId("score") ?? (byKeyboard && byId("no-match") ? first : null))?.focus({ preventScroll: true });
  };
});
lockIfAnswered();
