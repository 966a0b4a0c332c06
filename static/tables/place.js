// Tells the server where a watcher is: at his first step, then now and then, and when he leaves.

import { answerTo } from "../web/network.js";
import { aroundSwap, byId, stage } from "./stage.js";

const PAUSE_MS = 30_000;

let unsaved = null;
let pause = null;

async function save() {
  const place = unsaved;
  if (!place) return;
  unsaved = null;
  clearTimeout(pause);
  pause = setTimeout(() => {
    pause = null;
    save();
  }, PAUSE_MS);
  if (!(await answerTo(place, { method: "POST", keepalive: true }))) unsaved ??= place;
}

if ("savesPlace" in stage.dataset) {
  aroundSwap(() => () => {
    unsaved = byId("controls").dataset.here;
    if (!pause || byId("table").dataset.outcome) save();
  });
  // The next page may list this game, and it is asked for before this one is hidden.
  document.addEventListener("click", ({ target }) => target.closest("a:not([data-send])") && save());
  for (const leaving of ["beforeunload", "pagehide", "visibilitychange"]) addEventListener(leaving, save);
}
