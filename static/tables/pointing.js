// Taps on a watched table. They point at cards or, while a question is open, answer it.
//
// The marks and their sum are drawn here, at once. What they come to is for the server to say.

import { showAddress } from "../web/address.js";
import { answerTo } from "../web/network.js";
import { aroundSwap, ask, byId, stage } from "./stage.js";
import { isFull, NO_MATCH, onTap, showTaps, sumOf, tappable, tapped, withTapOn, wordOf } from "./tapping.js";

const stepShown = () => byId("table")?.dataset.step;

let unsent = null; // what a teacher has pointed at, until the server has it
let latest = null;
let ownSentence = null;

function markPointed(word) {
  showTaps(word, "pointed");
  for (const card of tappable()) card.toggleAttribute("data-pointed", card.classList.contains("pointed"));
}

function point(word) {
  markPointed(word);
  if (stage.querySelector(".question")) return;
  const sentence = byId("sentence").firstElementChild;
  ownSentence ??= sentence.innerHTML;
  if (word) sentence.textContent = sumOf(tapped());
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
  const page = document.createElement("template");
  page.innerHTML = answer?.ok ? await answer.text() : "";
  const id = byId("tapped") ? "tapped" : "sentence";
  const verdict = page.content.getElementById(id);
  if (verdict && asked === latest) byId(id).innerHTML = verdict.innerHTML;
}

function tellTheClass(word) {
  const pointed = (unsent = { word, step: stepShown() });
  const accepted = () => unsent === pointed && (unsent = null);
  ask(() => unsent === pointed && { url: byId("controls").dataset.here, values: { point: word }, accepted });
}

function pointAt(card) {
  const isTakenBack = card.getAttribute("aria-pressed") === "true";
  const word = card.id !== "none" ? wordOf(withTapOn(card)) : isTakenBack ? "" : NO_MATCH;
  point(word);
  return word;
}

/** Add a tap to one's answer to a question. The next tap after a whole answer starts another. */
export function answerWith(card) {
  const cards = withTapOn(card, isFull(tapped()) ? [] : tapped());
  const word = card.dataset.answer ?? wordOf(cards);
  showTaps(word, "own");
  return { word, isWhole: "answer" in card.dataset || isFull(cards) };
}

onTap("point", (card) => askWhatTheyMake(pointAt(card)));
onTap("teach", (card) => tellTheClass(pointAt(card)));
onTap("answer", (card) => {
  const [{ word, isWhole }, step] = [answerWith(card), stepShown()];
  const isStillOpen = () => stepShown() === step && stage.querySelector("[data-answer]");
  if (isWhole) ask(() => isStillOpen() && { url: byId("controls").dataset.here, values: { ask: word } });
});

aroundSwap(() => () => {
  latest = ownSentence = null;
  if (unsent?.step !== stepShown()) unsent = null;
  if (unsent) markPointed(unsent.word);
});
