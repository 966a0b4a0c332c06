// Gathering taps on cards. The server decides what they come to.

import { ask, byId, onKeys, stage } from "./stage.js";

export const tappable = () => [...stage.querySelectorAll("[data-place]:enabled")];
const selected = () => tappable().filter((card) => card.getAttribute("aria-pressed") === "true");

function showTotal(cards) {
  const ranks = cards.map((card) => card.dataset.rank).join(" + ");
  const values = cards.map((card) => Number(card.dataset.value));
  const countable = cards.length > 1 && values.every(Boolean);
  byId("running-total").textContent = countable ? `${ranks} = ${values.reduce((a, b) => a + b)}` : ranks;
}

/** Gives a function that puts the present taps back, if the same step is still on the table. */
export function keepingTaps() {
  const [ids, step] = [selected().map((card) => card.id), byId("table").dataset.step];
  return () => {
    if (!ids.length || byId("table").dataset.step !== step) return;
    for (const id of ids) byId(id)?.setAttribute("aria-pressed", true);
    showTotal(selected());
  };
}

function moveFocus(by) {
  const cards = tappable().filter((card) => card.tabIndex === 0);
  const at = cards.indexOf(document.activeElement);
  cards.at(at < 0 ? Math.min(by, 0) : (at + by) % cards.length)?.focus();
}

/** `requestFor` is given the places of a full group, as "4.1 4.2 4.9". */
export function onFullGroup(requestFor) {
  stage.addEventListener("click", ({ target }) => {
    const id = target.closest("[data-place]")?.id;
    if (!id) return;
    // A tap waits its turn too, so that it lands on the table that earlier taps have made.
    ask(() => {
      const card = byId(id);
      if (!tappable().includes(card)) return;
      card.setAttribute("aria-pressed", card.getAttribute("aria-pressed") !== "true");
      const cards = selected();
      showTotal(cards);
      if (cards.length < Math.min(...cards.map((one) => one.dataset.needs))) return;
      return requestFor(cards.map((one) => one.dataset.place).join(" "));
    });
  });
}

stage.addEventListener("refused", () => {
  for (const card of selected()) card.setAttribute("aria-pressed", false);
  byId("running-total")?.replaceChildren();
});

onKeys({ ArrowDown: () => moveFocus(1), ArrowUp: () => moveFocus(-1) });

// A held key is one press.
stage.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
// What was clicked with a mouse or a finger must not take the next Space.
stage.addEventListener("click", ({ detail, target }) => {
  if (detail && target.closest("button, label") && byId("running-total")) setTimeout(() => document.activeElement.blur());
});
