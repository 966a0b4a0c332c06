// The time that a game has taken. The server says when it runs, and it stops while the tab is hidden.

import { aroundSwap, byId } from "../tables/stage.js";
import { recall, remember } from "../web/memory.js";

const TICK_MS = 250;

let counted = 0;
let runningSince = null;

export const elapsed = () => Math.round(counted + (runningSince === null ? 0 : performance.now() - runningSince));

function show() {
  const seconds = Math.floor(elapsed() / 1000);
  if (byId("clock")) byId("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function carryOnFrom(milliseconds) {
  counted = milliseconds;
  runningSince = "clock" in byId("controls").dataset && !document.hidden ? performance.now() : null;
  show();
}

const turn = () => `${byId("controls").dataset.post} ${byId("controls").dataset.revision}`;
const restart = (least = 0) => carryOnFrom(Math.max(least, byId("controls").dataset.ms));

aroundSwap(() => restart);
document.addEventListener("visibilitychange", () => carryOnFrom(elapsed()));
setInterval(show, TICK_MS);

// The server hears the time only with a move, so a reload would give the thinking time back.
addEventListener("pagehide", () => remember("clock", JSON.stringify({ [turn()]: elapsed() })));
restart(JSON.parse(recall("clock"))?.[turn()]);
