// A student's page: the teacher's table as it changes, and this browser's answer.

import "../rounds/answering.js";
import "../tables/stepping.js";
import { aroundSwap, ask, byId, stage } from "../tables/stage.js";
import { isInTouch } from "../web/page.js";
import { address, listen } from "./listen.js";

const REVIVE_MS = 3000;

const page = byId("class");
const ownAnswers = JSON.parse(page.dataset.answers);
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
  const question = stage.querySelector(".question[data-question]");
  for (const choice of question?.querySelectorAll("[data-choice]") ?? []) {
    const isOwn = choice.dataset.choice === ownAnswers[question.dataset.question];
    choice.classList.toggle("own", isOwn);
    if (choice.matches("button")) choice.setAttribute("aria-pressed", isOwn);
  }
}

stage.addEventListener("click", ({ target }) => {
  const choice = target.closest("button[data-choice]")?.dataset.choice;
  if (!choice) return;
  const { question } = target.closest("[data-question]").dataset;
  const accepted = () => {
    ownAnswers[question] = choice;
    markOwnAnswer();
  };
  ask(() => ({ method: "post", url: `${address}/answer`, values: { question, choice }, accepted }));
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
settle();

// htmx loads the page again if this script never runs, and this does so if htmx never came.
byId("revive").remove();
if (window.htmx) listen(receive);
else setInterval(async () => (await isInTouch()) && location.reload(), REVIVE_MS);
