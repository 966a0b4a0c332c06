// A student's page: the teacher's table as it changes, and this browser's answer.

import "../rounds/answering.js";
import "../tables/stepping.js";
import { mark } from "../tables/pointing.js";
import { aroundSwap, ask, byId, stage } from "../tables/stage.js";
import { address, listen } from "./listen.js";

const page = byId("class");
const ownAnswers = JSON.parse(page.dataset.answers);
const begun = {}; // by question, his taps so far
let seating = Number(page.dataset.seating);
let latest = null;

// It waits its turn, so that it never lands on top of a step that the student has gone back to.
function catchUp() {
  ask(async () => {
    const shown = byId("controls").dataset;
    if (!latest) return;
    const isLookingBack = !("live" in shown);
    const staysBack = isLookingBack && latest.showing === shown.showing;
    byId("question-open").hidden = !(staysBack && latest.is_open);
    if (staysBack || latest.revision <= Number(shown.revision)) return;
    byId("moved-on").hidden = !isLookingBack;
    if (!latest.html) return { url: address };
    await htmx.swap({ text: latest.html, sourceElement: stage, target: stage, swap: "innerMorph" });
  });
}

/** An event's fields are those of `frame_of`, in webapp/classes/screens.py. */
function receive(event) {
  byId("finished-today").hidden = !event.is_finished;
  if (event.seating !== seating) htmx.trigger(page, "check");
  [latest, seating] = [event, event.seating];
  catchUp();
}

function markOwnAnswer() {
  const { question, right } = stage.querySelector(".question[data-question]")?.dataset ?? {};
  const own = (right ? null : begun[question]) ?? ownAnswers[question];
  if (!question || !(own || byId("none"))) return;
  mark(own ?? "", "own");
  if (right) byId(right.split(" ").includes(own) ? "own-right" : "own-wrong").hidden = false;
}

stage.addEventListener("vote", ({ detail: { word: choice, isWhole } }) => {
  const { question } = stage.querySelector(".question").dataset;
  begun[question] = choice;
  const accepted = () => (ownAnswers[question] = choice);
  if (isWhole) ask(() => ({ method: "post", url: `${address}/answer`, values: { question, choice }, accepted }));
});

function settle() {
  markOwnAnswer();
  // A result has a larger one of its own.
  if (byId("hand-on")) byId("hand-on").hidden = Boolean(stage.querySelector("[data-hands-on]"));
}

aroundSwap(() => () => {
  settle();
  catchUp();
});
// Another tab may have handed this device on.
document.addEventListener("visibilitychange", () => document.hidden || htmx.trigger(page, "check"));
settle();
// Without htmx, the page is about to load again.
if (window.htmx) listen(receive);
