// The controls of a watched table: links, keys, the scrubber and autoplay.

import "./dialogs.js";
import "./place.js";
import "./pointing.js";
import { thisTab } from "../web/memory.js";
import { untilInTouch } from "../web/network.js";
import { show } from "./ahead.js";
import { aroundSwap, ask, byId, forgetWaiting, onKeys, stage } from "./stage.js";

const BOUNCE_MS = 300;
/** A match is looked at for longer than a card that is only dealt. */
const [FOR_A_DEAL, FOR_A_MATCH] = [0.6, 1.5];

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
    const askedAt = performance.now();
    await follow("next", byId("table").dataset.taps === "teach" ? { unattended: "" } : undefined);
    if (!leadsSomewhere(byId("next")) || openToClass()) pause();
    const look = Number(speed?.value ?? 1000) * (stage.querySelector("[data-highlight]") ? FOR_A_MATCH : FOR_A_DEAL);
    await htmx.timeout(Math.max(1, look - (performance.now() - askedAt)));
  }
}

// Two entries of the menu ask for the same step, drawn in another way.
const [view, questions] = [byId("view"), byId("questions")];
const shown = () => byId("controls").dataset;
const redraw = (values) => ask(() => ({ url: shown().here, values }));
questions?.addEventListener("change", () => redraw({ questions: Number(questions.checked), ask: "" }));
view?.addEventListener("change", () => {
  const wantsCode = view.value === "code";
  if (wantsCode !== Boolean(shown().code) && view.querySelector("[value=code]")) redraw({ code: Number(wantsCode) });
});

/** A lesson has questions to turn off, and a deal has a speed. A round has neither, and no other view. */
function fitTheMenu() {
  if (!questions) return;
  questions.checked = shown().questions === "1";
  view.value = shown().code ? "code" : document.body.matches(".without-rules") ? "cards" : "rules";
  questions.closest(".item").hidden = !shown().questions;
  speed.closest(".item").hidden = Boolean(shown().questions) || !byId("here");
  view.closest(".item").hidden = !byId("here");
}
aroundSwap(() => fitTheMenu);
fitTheMenu();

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
