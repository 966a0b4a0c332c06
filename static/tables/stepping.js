// The controls of a watched table: links, keys, the scrubber and autoplay.

import "./dialogs.js";
import "./place.js";
import "./pointing.js";
import { thisTab } from "../web/memory.js";
import { untilInTouch } from "../web/network.js";
import { show } from "./ahead.js";
import { aroundSwap, ask, byId, forgetWaiting, onKeys, stage } from "./stage.js";

const BOUNCE_MS = 300;

const speed = byId("speed");
let autoplayRun = null;
let scrubbing = false;

const leadsSomewhere = (link) => link && !link.hasAttribute("aria-disabled");

/** In a class, names the question that is open, if one is. */
const openToClass = () => stage.querySelector("[data-reveals]")?.dataset.reveals;

/** A press reveals a class's question only if it is made on that question, and arrives at once. */
function askFor(describe) {
  const seen = openToClass();
  return ask(async () => {
    const open = openToClass();
    const request = (!open || open === seen) && (await describe());
    return request && { ...request, once: Boolean(open) };
  });
}

function follow(id, values) {
  return askFor(async () => {
    const link = byId(id) ?? document.querySelector(`[data-stands-for="${id}"]`);
    const request = leadsSomewhere(link) && (await show(link.getAttribute("href"), id));
    return request && { ...request, values };
  });
}

function press(id) {
  pause();
  follow(id);
}

function goTo(url, values) {
  pause();
  forgetWaiting();
  askFor(() => ({ url, values }));
}

function pause() {
  autoplayRun = null;
  document.body.classList.remove("autoplaying");
}

// Each step is asked for only when the last has arrived, so Pause has at most one to wait for.
async function autoplay() {
  const run = (autoplayRun = Symbol());
  document.body.classList.add("autoplaying");
  if (!leadsSomewhere(byId("next"))) await follow("start");
  while (run === autoplayRun) {
    if (openToClass()) return pause();
    const interval = htmx.timeout(Number(speed?.value ?? 1000));
    await follow("next", byId("table").dataset.taps === "teach" ? { unattended: "" } : undefined);
    if (!leadsSomewhere(byId("next")) || openToClass()) pause();
    await interval;
  }
}

// A switch in the menu asks for the same step, drawn in another way.
const switches = [...document.querySelectorAll("[data-switch]")];
for (const box of switches) {
  box.addEventListener("change", () => {
    const values = { [box.dataset.switch]: Number(box.checked), ...(box.dataset.switch === "questions" && { ask: "" }) };
    ask(() => ({ url: byId("controls").dataset.here, values }));
  });
}

function setSwitches() {
  for (const box of switches) {
    const value = byId("controls").dataset[box.dataset.switch];
    box.checked = value === "1";
    // Only a lesson has questions to turn off, and only a table another view.
    box.closest(".item").hidden = box.dataset.switch === "questions" ? !value : !byId("here");
  }
}
aroundSwap(() => setSwitches);
setSwitches();

// A browser never tries a module again once it has failed to come.
let whatIfModule = null;
const whatIf = () => (whatIfModule ??= untilInTouch().then(() => import("./what_if.js")));

const toggleAutoplay = () => (autoplayRun || !byId("autoplay") ? pause() : autoplay());

document.addEventListener("click", (event) => {
  if (event.target.closest("#autoplay")) toggleAutoplay();
  if (event.target.closest("[data-at], [data-what-if]")) pause();
  const opener = event.target.closest("[data-what-if]");
  if (opener) whatIf().then(({ open }) => open(opener.dataset.whatIf));
  if (event.target.closest("[hx-include], [form=post]")) pause();
  const link = event.target.closest("a[data-send]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.id ? press(link.id) : goTo(link.getAttribute("href"));
  if (link.id === "walk") ask(() => null).then(autoplay);
});

document.addEventListener("input", ({ target }) => {
  if (target.id !== "scrubber") return;
  goTo(target.dataset.link, { step: target.value });
});
document.addEventListener("pointerdown", ({ target }) => (scrubbing = target.id === "scrubber"));
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => (scrubbing = false));
}

// A held key, or a clicker that bounces, stops at a class's question.
let lastKeyAt = 0;
function next({ repeat, timeStamp }) {
  const isSameGesture = repeat || timeStamp - lastKeyAt < BOUNCE_MS;
  lastKeyAt = timeStamp;
  if (!(isSameGesture && openToClass())) press("next");
}

onKeys({
  ArrowRight: next,
  ArrowDown: next,
  PageDown: next,
  ArrowLeft: () => press("back"),
  ArrowUp: () => press("back"),
  PageUp: () => press("back"),
  Home: () => press("start"),
  End: () => press("end"),
  " ": toggleAutoplay,
});

aroundSwap(() => {
  const held = byId("scrubber")?.value;
  return () => {
    const scrubber = byId("scrubber");
    if (scrubber) scrubber.value = scrubbing ? held : byId("table").dataset.step;
  };
});

if (speed) {
  speed.value = thisTab.recall("speed") ?? speed.value;
  speed.addEventListener("change", () => thisTab.remember("speed", speed.value));
}
if ("autoplay" in stage.dataset) autoplay();
window.addEventListener("pagehide", pause);
stage.addEventListener("refused", pause);
