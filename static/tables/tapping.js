// Tapping cards. A table's `data-taps` says what its taps do, and the server decides what they come to.
//
// Tapped cards are named by one word, as in a link: "4.1-4.2". A button that is a whole answer has
// its word in `data-answer`: "none" for No match, or a quiz's letter.

import { byId, stage } from "./stage.js";

export const NO_MATCH = "none";

const uses = {};

export const tappable = () => [...stage.querySelectorAll("[data-at]:enabled")];
export const tapped = () => tappable().filter((card) => card.getAttribute("aria-pressed") === "true");
export const wordOf = (cards) => cards.map((card) => card.dataset.at).join("-");

/** Whether there are enough cards for a match with any one of them. */
export const isFull = (cards) => cards.some((card) => cards.length >= card.dataset.needs);

/** The cards that are tapped after a tap on one more, which takes it back if it was among them. */
export const withTapOn = (card, before = tapped()) =>
  tappable().filter((one) => before.includes(one) !== (one === card));

export function sumOf(cards) {
  const ranks = cards.map((card) => card.dataset.card[0].replace("T", "10")).join(" + ");
  const values = cards.map((card) => Number(card.dataset.worth));
  return cards.length > 1 && values.every(Boolean) ? `${ranks} = ${values.reduce((a, b) => a + b)}` : ranks;
}

/** Show the cards of a word as tapped, with their sum. They also get the class `kind`, if there is one. */
export function showTaps(word, kind) {
  for (const card of [...tappable(), ...stage.querySelectorAll("[data-answer]")]) {
    const isIn = word.split("-").includes(card.dataset.at ?? card.dataset.answer);
    card.setAttribute("aria-pressed", isIn);
    if (kind) card.classList.toggle(kind, isIn);
  }
  byId("tapped")?.replaceChildren(sumOf(tapped()));
}

/** On a table whose `data-taps` is `use`, `act` is given each card that is tapped, or a whole answer's button. */
export function onTap(use, act) {
  uses[use] = act;
}

stage.addEventListener("click", ({ target, detail }) => {
  const card = target.closest("[data-at], [data-answer]");
  if (!card || document.body.classList.contains("editing")) return;
  // What was clicked with a mouse or a finger must not take the next Space.
  if (detail) card.blur();
  uses[byId("table").dataset.taps]?.(card);
});
