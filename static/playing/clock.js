// The time that a game has taken. The server says when it runs, and it stops while the table is out of sight.

import { aroundSwap, byId } from "../tables/stage.js";
import { thisBrowser } from "../web/memory.js";
import "./introduction.js";

const TICK_MS = 250;

let turn = null;
let counted = 0;
let runningSince = null;

export const elapsed = () => Math.round(counted + (runningSince === null ? 0 : performance.now() - runningSince));

const lastKnown = () => Math.max(thisBrowser.recall(turn), byId("game").dataset.ms);

function show() {
  const seconds = Math.floor(elapsed() / 1000);
  if (byId("clock")) byId("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function carryOnFrom(milliseconds) {
  counted = milliseconds;
  runningSince = "clock" in byId("controls").dataset && !document.hidden && !document.querySelector("[data-covers][open]") ? performance.now() : null;
  show();
}

// The server hears the time only with a move, so closing the page would give the thinking time back.
function keep() {
  if (elapsed() > lastKnown()) thisBrowser.remember(turn, elapsed());
}

function restart() {
  const now = `clock ${byId("game").dataset.turn}`;
  // The steps of a run all belong to one turn.
  if (turn === now) return carryOnFrom(Math.max(elapsed(), lastKnown()));
  if (turn) thisBrowser.remember(turn);
  turn = now;
  carryOnFrom(lastKnown());
}

aroundSwap(() => restart);
document.addEventListener("visibilitychange", () => carryOnFrom(elapsed()));
const covers = new MutationObserver(() => carryOnFrom(elapsed()));
for (const dialog of document.querySelectorAll("[data-covers]")) covers.observe(dialog, { attributeFilter: ["open"] });
addEventListener("pagehide", keep);
setInterval(() => {
  show();
  keep();
}, TICK_MS);
restart();
