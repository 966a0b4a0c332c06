// Cards travel between the hand and the piles. The table is already right; this only shows the way.

import { aroundSwap, byId, stage } from "./stage.js";

const TRAVEL = { duration: 280, easing: "cubic-bezier(.3, .1, .2, 1)", fill: "backwards" };
const [STAGGER_MS, BRISK_MS] = [90, 110];
/** A match is lit for this long before the cards that cover it set off. */
const LIT_MS = 450;
/** One that is picked up lies there for this long, or until the next step. */
const LYING_MS = 1000;
const LANDED = [1, 2, 3].map((order) => `.landed-${order} .top .card`);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const isBrisk = () => document.body.classList.contains("brisk");
const stepShown = () => Number(byId("table")?.dataset.step);
const landed = () => LANDED.map((selector) => stage.querySelector(selector)).filter(Boolean);
const taken = () => [...stage.querySelectorAll("[data-taken]:not(.gone) .card")];
const inQuestion = () => [...stage.querySelectorAll(".tapping .asked > .held:not([data-taken]) .card")];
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
  card.animate({ transform: [start, transform], visibility: ["hidden", "visible"] }, { ...TRAVEL, delay, ...(isBrisk() && { duration: BRISK_MS }) });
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

/** The cards go to the deck. Their imprints stay lit, so that the match can still be read. */
function pickUp() {
  taken().forEach((card, order) => {
    fly(snapshot(card), handBox("back"), order * STAGGER_MS);
    card.parentElement.classList.add("gone");
  });
}

let lying = null;
aroundSwap(() => {
  clearTimeout(lying);
  if (stillness.matches || !byId("hand")) return;
  for (const card of stage.querySelectorAll(".card")) card.getAnimations().forEach((a) => a.finish());
  const before = { step: stepShown(), landed: landed().map(snapshot), taken: taken().map(snapshot), asked: inQuestion().map(snapshot) };
  return () => {
    if (!byId("hand")) return;
    if (stepShown() > before.step) {
      const wait = stage.querySelector(".grid.has-match") ? LIT_MS : 0;
      landed().forEach((card, order) => arrive(card, handBox("front"), wait + order * STAGGER_MS));
      // A match may have had no time to leave or, where another was waiting, never been drawn.
      const leaving = [...before.taken, ...before.asked.filter(hasLeft)];
      leaving.forEach((card, order) => fly(card, handBox("back"), order * STAGGER_MS));
      lying = setTimeout(pickUp, LYING_MS);
      // A game that is watched to its win is cleared away, whatever was left.
      if (stepShown() === before.step + 1 && stage.querySelector(".ending.win") && !byId("lesson")) stage.querySelector(".felt").classList.add("bare");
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
