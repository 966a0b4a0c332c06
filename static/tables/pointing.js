// Taps on a watched table. They point at cards or, while a question is open, answer it.
//
// The marks and their sum are drawn here, at once. What they come to is for the server to say.

import { showAddress } from "../web/address.js";
import { answerTo } from "../web/network.js";
import { aroundSwap, ask, byId, stage } from "./stage.js";

export const NO_MATCH = "none";

const cards = () => [...stage.querySelectorAll("[data-at]")];
const isTapped = (card) => card.getAttribute("aria-pressed") === "true";
const isFull = (tapped) => tapped.length >= Math.min(...tapped.map((card) => card.dataset.needs));
const wordOf = (tapped) => tapped.map((card) => card.dataset.at).join("-");
const stepShown = () => byId("table")?.dataset.step;

let unsent = null; // what a teacher has pointed at, until the server has it
let latest = null;
let ownSentence = null;

function sumOf(tapped) {
  const ranks = tapped.map((card) => card.dataset.card[0].replace("T", "10")).join(" + ");
  const values = tapped.map((card) => Number(card.dataset.worth));
  return tapped.length > 1 && values.every(Boolean) ? `${ranks} = ${values.reduce((a, b) => a + b)}` : ranks;
}

/** Draw some cards, named as "4.1-4.2", as "pointed" or as one's "own" answer. */
export function mark(word, kind) {
  for (const card of [...cards(), ...stage.querySelectorAll("#none")]) {
    const isIn = word.split("-").includes(card.dataset.at ?? NO_MATCH);
    card.classList.toggle(kind, isIn);
    card.setAttribute("aria-pressed", isIn);
    if (kind === "pointed" && card.dataset.at) card.toggleAttribute("data-pointed", isIn);
  }
  byId("tapped")?.replaceChildren(sumOf(cards().filter(isTapped)));
}

function point(word) {
  mark(word, "pointed");
  if (stage.querySelector(".question")) return;
  const sentence = byId("sentence").firstElementChild;
  ownSentence ??= sentence.innerHTML;
  if (word) sentence.textContent = sumOf(cards().filter(isTapped));
  else sentence.innerHTML = ownSentence;
}

/** This is not queued, so that a slow answer never holds up the next step. */
async function askWhatTheyMake(word) {
  const { here } = byId("controls").dataset;
  if (here.startsWith("#")) return; // a saved file
  const link = new URL(here, location);
  link.searchParams.set("point", word);
  const asked = (latest = link.pathname + link.search);
  if (!word) link.searchParams.delete("point");
  if (byId("here")) showAddress((byId("here").value = link.pathname + link.search));
  const answer = await answerTo(asked);
  const page = Object.assign(document.createElement("template"), { innerHTML: answer?.ok ? await answer.text() : "" });
  const id = byId("tapped") ? "tapped" : "sentence";
  const verdict = page.content.getElementById(id);
  if (verdict && asked === latest) byId(id).innerHTML = verdict.innerHTML;
}

function tellTheClass(word) {
  const pointed = (unsent = { word, step: stepShown() });
  const accepted = () => unsent === pointed && (unsent = null);
  ask(() => unsent === pointed && { url: byId("controls").dataset.here, values: { point: word }, accepted });
}

function answer(word, isWhole) {
  mark(word, "own");
  const step = stepShown();
  if (byId("table").dataset.taps === "vote") stage.dispatchEvent(new CustomEvent("vote", { detail: { word, isWhole } }));
  else if (isWhole) ask(() => stepShown() === step && byId("none") && { url: byId("controls").dataset.here, values: { ask: word } });
}

stage.addEventListener("click", ({ target, detail }) => {
  const card = target.closest("[data-at], #none");
  if (!card || document.body.classList.contains("editing")) return;
  // What was clicked with a mouse or a finger must not take the next Space.
  if (detail) card.blur();
  const use = byId("table").dataset.taps;
  const isAnswer = use === "answer" || use === "vote";
  // A student's next tap after a whole answer starts another.
  const before = cards().filter(isTapped);
  const kept = isAnswer && before.length && isFull(before) ? [] : before;
  const tapped = card.id === "none" ? [] : cards().filter((one) => kept.includes(one) !== (one === card));
  const word = card.id === "none" && (isAnswer || !isTapped(card)) ? NO_MATCH : wordOf(tapped);
  if (isAnswer) return answer(word, word === NO_MATCH || (tapped.length > 0 && isFull(tapped)));
  point(word);
  (use === "teach" ? tellTheClass : askWhatTheyMake)(word);
});

aroundSwap(() => () => {
  latest = ownSentence = null;
  if (unsent?.step !== stepShown()) unsent = null;
  if (unsent) mark(unsent.word, "pointed");
});
