// How this tab shows the table: the projector view, and the rules beside it. Both last until the
// tab is closed.

import { thisTab } from "../web/memory.js";
import { byId } from "./stage.js";

function project(on) {
  document.documentElement.classList.toggle("projector", on);
  byId("projector").setAttribute("aria-pressed", on);
  thisTab.remember("projector", on);
}

if (byId("projector")) {
  project(thisTab.recall("projector") === "true");
  byId("projector").addEventListener("click", () => {
    const on = byId("projector").getAttribute("aria-pressed") !== "true";
    project(on);
    // Where full screen is refused, the view is still worth having.
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
}

const view = byId("view");
if (view) {
  const hidesRules = () => document.body.classList.toggle("without-rules", thisTab.recall("view") === "cards");
  view.value = hidesRules() ? "cards" : "rules";
  view.addEventListener("change", () => {
    if (view.value !== "code") thisTab.remember("view", view.value);
    hidesRules();
  });
}
