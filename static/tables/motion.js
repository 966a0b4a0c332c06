// Cards travel between the hand and the piles. The table is already right; this only shows the way.

import { aroundSwap, byId, stage } from "./stage.js";

const TRAVEL = { duration: 280, easing: "cubic-bezier(.3, .1, .2, 1)", fill: "backwards" };
const STAGGER_MS = 90;
/** A match is lit for this long before the cards that cover it set off. */
const LIT_MS = 450;
const LANDED = [1, 2, 3].map((order) => `.landed-${order} .top .card`);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const stepShown = () => Number(byId("table")?.dataset.step);
const landed = () => LANDED.map((selector) => stage.querySelector(selector)).filter(Boolean);
const taken = () => [...stage.querySelectorAll("[data-taken] .card")];
const tapped = () => [...stage.querySelectorAll(".tapping [data-at][aria-pressed=true] .card")];
const snapshot = (card) => ({ image: card.cloneNode(true), box: card.getBoundingClientRect(), name: card.parentElement.dataset.card });
const hasLeft = ({ name }) => !stage.querySelector(`[data-card="${name}"]`);

/** Where the hand's first or last visible card is. */
function handBox(end) {
  const cards = [...byId("hand").querySelectorAll(".card, .space")];
  const boxes = cards.map((card) => card.getBoundingClientRect()).filter((box) => box.width);
  // A question can take the deck's place.
  return boxes.at(end === "front" ? 0 : -1) ?? byId("aside").getBoundingClientRect();
}

function transformFrom(box, to) {
  const across = to.x + to.width / 2 - (box.x + box.width / 2);
  const down = to.y + to.height / 2 - (box.y + box.height / 2);
  return `translate(${across}px, ${down}px) scale(${Math.min(to.width / box.width, to.height / box.height, 1.5)})`;
}

/** It ends as the styles have it, which may be small and askew. */
function arrive(card, from, delay) {
  const { transform } = getComputedStyle(card);
  const start = `${transformFrom(card.getBoundingClientRect(), from)} ${transform.replace("none", "")}`;
  card.animate({ transform: [start, transform], visibility: ["hidden", "visible"] }, { ...TRAVEL, delay });
}

/** Fly a copy, since the card itself has gone. */
function fly({ image, box }, to, delay) {
  image.classList.add("travelling");
  image.style.setProperty("--w", `${box.width}px`);
  Object.assign(image.style, { left: `${box.x}px`, top: `${box.y}px`, height: `${box.height}px` });
  document.body.append(image);
  const flight = image.animate({ transform: ["none", transformFrom(box, to)] }, { ...TRAVEL, delay });
  flight.onfinish = flight.oncancel = () => image.remove();
}

aroundSwap(() => {
  if (stillness.matches || !byId("hand")) return;
  for (const card of stage.querySelectorAll(".card")) card.getAnimations().forEach((a) => a.finish());
  const before = { step: stepShown(), landed: landed().map(snapshot), taken: taken().map(snapshot), tapped: tapped().map(snapshot) };
  return () => {
    if (!byId("hand")) return;
    if (stepShown() > before.step) {
      const wait = stage.querySelector(".grid.has-match") ? LIT_MS : 0;
      landed().forEach((card, order) => arrive(card, handBox("front"), wait + order * STAGGER_MS));
      // A match stays lit for its own step, and leaves with the next. One that she tapped may never be drawn.
      const leaving = [...before.taken, ...before.tapped.filter(hasLeft)];
      leaving.forEach((card, order) => fly(card, handBox("back"), order * STAGGER_MS));
    } else if (stepShown() === before.step - 1) {
      before.landed.forEach((card) => fly(card, handBox("front"), 0));
      taken().forEach((card) => arrive(card, handBox("back"), 0));
    }
  };
});

// In the programmer's view, a value that changes queue is seen to.
aroundSwap(() => {
  if (stillness.matches) return;
  const cells = (which = "") => [...stage.querySelectorAll(`${which}[data-moves]`)];
  const before = new Map(cells().map((cell) => [cell.dataset.moves, cell.getBoundingClientRect()]));
  return () => cells(".moved").forEach((cell, order) => before.has(cell.dataset.moves) && arrive(cell, before.get(cell.dataset.moves), 2 * order * STAGGER_MS));
});
