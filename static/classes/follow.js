// A student's page: the teacher's table as it changes, and this browser's answer.

import "../rounds/answering.js";
import "../tables/stepping.js";
import { answerWith } from "../tables/pointing.js";
import { aroundSwap, ask, byId, stage } from "../tables/stage.js";
import { onTap, showTaps } from "../tables/tapping.js";
import { address, listen } from "../web/listen.js";

const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

const page = byId("class");
const ownAnswers = JSON.parse(page.dataset.answers);
const begun = {}; // by question, his taps so far
let { seating } = page.dataset;
let seatEnds = Date.now() + 1000 * (page.dataset.secondsLeft ?? Infinity);
let latest = null;

// It waits its turn, so that what it says of his answer is never older than what the page knows.
const checkSeat = () => ask(() => ({ method: "get", url: page.dataset.check, source: page }));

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
  if (event.seating !== seating) checkSeat();
  [latest, seating] = [event, event.seating];
  catchUp();
}

/** Say which answer the server has, whatever he has tapped since. */
function sayWhatCounts() {
  const line = byId("counted");
  if (!line) return;
  const choice = ownAnswers[stage.querySelector(".question").dataset.question];
  line.classList.toggle("is-in", Boolean(choice));
  line.textContent = choice ? line.dataset.in.replace("{}", inWords(choice)) : line.dataset.none;
}

function inWords(choice) {
  const button = stage.querySelector(`[data-answer="${choice}"]`);
  if (button) return button.textContent;
  const cards = choice.split("-").map((at) => stage.querySelector(`[data-at="${at}"]`)?.dataset.card ?? "??");
  return cards.map(([rank, suit]) => rank.replace("T", "10") + (SUITS[suit] ?? "")).join("\u00a0+\u00a0");
}

function markOwnAnswer() {
  sayWhatCounts();
  const { question, right } = stage.querySelector(".question[data-question]")?.dataset ?? {};
  const own = (right ? null : begun[question]) ?? ownAnswers[question];
  if (!question || !(own || byId("counted"))) return;
  for (const option of stage.querySelectorAll("button[data-option]")) option.setAttribute("aria-pressed", option.dataset.cards === own);
  if (byId("counted")) return showTaps(own ?? "", "own");
  // Once the answer is out, what is tapped and added up is the teacher's pointing.
  for (const one of stage.querySelectorAll("[data-at], [data-line]")) {
    one.classList.toggle("own", own.split("-").includes(one.dataset.at ?? one.dataset.line));
  }
  if (right) byId(right.split(" ").includes(own) ? "own-right" : "own-wrong").hidden = false;
}

onTap("vote", (card) => vote(answerWith(card)));
stage.addEventListener("click", ({ target }) => {
  const word = target.closest("button[data-option]")?.dataset.cards;
  if (word) vote({ word, isWhole: true });
});

function vote({ word: choice, isWhole }) {
  const { question } = stage.querySelector(".question").dataset;
  begun[question] = choice;
  markOwnAnswer();
  const accepted = () => {
    ownAnswers[question] = choice;
    sayWhatCounts();
  };
  if (isWhole) ask(() => ({ method: "post", url: `${address}/answer`, values: { question, choice }, accepted }));
}

// An answer that the server has refused must not look chosen.
stage.addEventListener("refused", () => {
  delete begun[stage.querySelector(".question")?.dataset.question];
  markOwnAnswer();
});

// Another tab may have changed his answer.
page.addEventListener("counted", ({ detail: { question, choice } }) => {
  if (ownAnswers[question] === choice) return;
  ownAnswers[question] = choice;
  delete begun[question];
  markOwnAnswer();
});

function settle() {
  if (byId("to-game")) ask(() => byId("to-game") && { method: "post", url: byId("to-game").getAttribute("formaction") });
  markOwnAnswer();
  // A result has a larger one of its own.
  if (byId("hand-on")) byId("hand-on").hidden = Boolean(stage.querySelector("[data-hands-on]"));
}

aroundSwap(() => () => {
  settle();
  catchUp();
});
// Another tab may have handed this device on.
document.addEventListener("visibilitychange", () => document.hidden || checkSeat());
// A number runs out by the date, since one long timer would stand still while a tablet sleeps.
setInterval(() => {
  if (Date.now() < seatEnds) return;
  seatEnds = Date.now() + 60_000;
  checkSeat();
}, 1000);
settle();
// Without htmx, the page is about to load again.
if (window.htmx) listen(receive);
