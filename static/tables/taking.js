// Taps that take cards, in a game or in a round.

import { ask, byId, onKeys, stage } from "./stage.js";
import { isFull, onTap, showTaps, tappable, tapped, withTapOn, wordOf } from "./tapping.js";

const takesCards = () => Boolean(stage.querySelector(".felt.tapping"));

/** `requestFor` is given the word for a full group of cards. */
export function onFullGroup(requestFor) {
  onTap("take", ({ id }) =>
    // A tap waits its turn too, so that it lands on the table that earlier taps have made.
    ask(() => {
      if (!tappable().includes(byId(id))) return;
      const cards = withTapOn(byId(id));
      showTaps(wordOf(cards));
      return isFull(cards) && requestFor(wordOf(cards));
    }),
  );
}

/** Gives a function that puts the present taps back, if the same step is still on the table. */
export function keepingTaps() {
  const [word, step] = [wordOf(tapped()), byId("table").dataset.step];
  return () => word && byId("table").dataset.step === step && showTaps(word);
}

function moveFocus(by) {
  const cards = takesCards() ? tappable().filter((card) => card.tabIndex === 0) : [];
  const at = cards.indexOf(document.activeElement);
  cards.at(at < 0 ? Math.min(by, 0) : (at + by) % cards.length)?.focus();
}

stage.addEventListener("refused", () => takesCards() && showTaps(""));

onKeys({ ArrowDown: () => moveFocus(1), ArrowUp: () => moveFocus(-1) });

// A held key is one press.
stage.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
// A button that was clicked with a mouse or a finger must not take the next Space.
stage.addEventListener("click", ({ detail, target }) => {
  if (detail && target.closest("button, label") && takesCards()) setTimeout(() => document.activeElement.blur());
});
