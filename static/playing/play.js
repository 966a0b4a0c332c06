// Playing by hand. The page only gathers taps; the server decides whether they are a move.

import "../tables/dialogs.js";
import { aroundSwap, ask, byId, onKeys, stage } from "../tables/stage.js";

const SEARCHES = ["solve", "hint-cards", "last-chance"];

const tappable = () => [...stage.querySelectorAll("[data-place]")];
const selected = () => tappable().filter((card) => card.getAttribute("aria-pressed") === "true");

function request(move, cards = "") {
  const { post, revision, slips, hints } = byId("controls").dataset;
  const slow = SEARCHES.includes(move);
  return { url: post, slow, values: { move, cards, revision, slips, hints, quick: byId("quick").checked } };
}

function press(id) {
  ask(() => {
    const button = byId(id);
    return button && !button.hasAttribute("aria-disabled") && request(button.dataset.move);
  });
}

function showTotal(cards) {
  const ranks = cards.map((card) => card.dataset.rank).join(" + ");
  const values = cards.map((card) => Number(card.dataset.value));
  const countable = cards.length && values.every(Boolean);
  byId("running-total").textContent = countable ? `${ranks} = ${values.reduce((a, b) => a + b)}` : ranks;
}

// A tap waits its turn too, so that it lands on the table that earlier taps have made.
function tap(id) {
  ask(() => {
    const card = byId(id);
    if (!card) return;
    card.setAttribute("aria-pressed", card.getAttribute("aria-pressed") !== "true");
    const cards = selected();
    showTotal(cards);
    if (cards.length < Math.min(...cards.map((one) => one.dataset.needs))) return;
    return request("take", cards.map((one) => one.dataset.place).join(" "));
  });
}

/** Where only one pile can hold a match, Tab visits only its cards. */
function narrowTabOrder() {
  const { active } = byId("controls").dataset;
  for (const card of tappable()) {
    if (active && card.closest("[data-pile]").dataset.pile !== active) card.tabIndex = -1;
  }
}

function moveFocus(by) {
  const cards = tappable().filter((card) => card.tabIndex === 0);
  const at = cards.indexOf(document.activeElement);
  cards.at(at < 0 ? Math.min(by, 0) : (at + by) % cards.length)?.focus();
}

stage.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.place) tap(button.id);
  if (button?.dataset.move) press(button.id);
});

onKeys({
  " ": () => press("hand"),
  ArrowRight: () => press("hand"),
  PageDown: () => press("hand"),
  ArrowLeft: () => press("undo"),
  PageUp: () => press("undo"),
  ArrowDown: () => moveFocus(1),
  ArrowUp: () => moveFocus(-1),
});

/** The server stores slips and hints only with the next move, so until then this tab keeps them. */
function keepCounts() {
  const shown = byId("controls").dataset;
  if (shown.revision === "0") return;
  for (const name of ["slips", "hints"]) {
    const key = `${name} in ${shown.post}`;
    shown[name] = Math.max(shown[name], sessionStorage.getItem(key));
    sessionStorage.setItem(key, shown[name]);
  }
}

aroundSwap(() => keepCounts);
keepCounts();
aroundSwap(() => narrowTabOrder);
narrowTabOrder();
