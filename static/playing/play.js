// Playing a whole game. Steps play themselves until one needs her, unless she deals by hand.

import "../tables/dialogs.js";
import { aroundSwap, ask, byId, forgetWaiting, onKeys, stage } from "../tables/stage.js";
import { keepingTaps, onFullGroup } from "../tables/taking.js";
import { tappable } from "../tables/tapping.js";
import { today } from "../web/calendar.js";
import "./challenge.js";
import { elapsed } from "./clock.js";
import { countMatch } from "./introduction.js";
import { dealsItself, isBrisk, onNewPace, pace } from "./pace.js";

const SEARCHES = ["solve", "watch", "hint-cards", "last-chance"];
/** How long a card that is dealt stays on show, and how long a match does. */
const [STEADY_MS, BRISK_MS] = [{ deal: 380, match: 1000 }, { deal: 120, match: 560 }];
const TO_READ_MS = 2500;
// Nobody has seen a table, and decided, sooner than this.
const REACTION_MS = 350;

let shownAt = -Infinity;
let lastMove = null;
let hintedAt = -Infinity;
let hurriedAt = -Infinity;
let isHurried = false;
let timer = null;
let sentAt = 0;
let roundTrip = 0;
/** The steps that the server has already dealt, up to her next decision. */
let run = [];

const shown = () => byId("controls").dataset;
const game = () => byId("game").dataset;
const hasMatch = () => "match" in shown();
const needsHer = () => (isBrisk() ? "choice" in shown() : hasMatch());
// The cards wait after an undo, or they would run over what she may redo, and while there is something to read.
const isHeld = () =>
  (["undo", "redo"].includes(lastMove) && stage.querySelector("#redo:not([aria-disabled])")) ||
  stage.querySelector("#sentence:is(.verdict, .hint)");

function request(move, cards = "") {
  const { post, revision } = game();
  const table = { revision, at: byId("table").dataset.step, ms: elapsed(), today: today() };
  const values = { move, cards, press: performance.now(), pace: pace(), ...table };
  lastMove = move;
  sentAt = performance.now();
  return { url: post, slow: SEARCHES.includes(move), values };
}

/** Show the next step of the run, or in a hurry its last. Past its end, give the request for more. */
async function selfDeal() {
  if (!run.length) return request("self-deal");
  const [next, ...later] = isHurried ? run.slice(-1) : run;
  [lastMove, sentAt] = ["self-deal", performance.now()];
  const text = next.innerHTML + byId("game").outerHTML;
  await htmx.swap({ text, sourceElement: stage, target: stage, swap: "innerMorph" });
  run = later;
  keepDealing();
}

function press(id) {
  ask(() => {
    const button = byId(id);
    return button && !button.hasAttribute("aria-disabled") && request(button.dataset.move);
  });
}

/** Dealing past a match is a slip only if she had seen it, and was the one dealing. */
function deal({ repeat } = {}) {
  const [table, isSoon] = [shownAt, performance.now() - shownAt < REACTION_MS];
  ask(() => {
    if (byId("table").dataset.outcome) return;
    if (needsHer() && (repeat || isSoon || table !== shownAt || dealsItself())) return;
    if (isBrisk()) [isHurried, hurriedAt] = [true, performance.now()];
    return dealsItself() ? selfDeal() : request("deal");
  });
}

/** Taps that were meant to hurry the cards must not make the choice that they lead to. */
function choose(option) {
  const now = performance.now();
  const isStillHurrying = now - hurriedAt < 2 * REACTION_MS && now - shownAt < TO_READ_MS;
  if (!option || isStillHurrying) return (hurriedAt = now);
  const { id, dataset } = option;
  ask(() => byId(id)?.matches(":not([aria-disabled])") && request("take", dataset.cards));
}

/** A hint is for the table that she saw, and a double tap asks for one. */
function hint({ detail }) {
  const [table, isSoon] = [shownAt, performance.now() - hintedAt < REACTION_MS];
  hintedAt = performance.now();
  if (!isSoon && detail < 2) ask(() => table === shownAt && byId("hint") && request(byId("hint").dataset.move));
}

function keepDealing() {
  clearTimeout(timer);
  const goesOn = () => dealsItself() && !needsHer() && !isHeld() && !byId("table").dataset.outcome;
  document.body.classList.toggle("self-dealing", dealsItself() && !(isHeld() && !needsHer()));
  document.body.classList.toggle("brisk", isBrisk());
  document.body.classList.toggle("dealing-now", goesOn());
  isHurried &&= goesOn();
  if (!goesOn()) return;
  const table = shownAt;
  const { deal, match } = isBrisk() ? BRISK_MS : STEADY_MS;
  const look = isHurried ? 0 : stage.querySelector("[data-highlight]") ? match : deal;
  // A card that has to be fetched is asked for early, by the time that the last took to come.
  const pause = (stage.querySelector(".remark") ? TO_READ_MS : look) - (run.length ? 0 : roundTrip);
  timer = setTimeout(() => {
    // A dialog that is still on its way is about this table.
    if (document.hidden || document.querySelector("dialog[open], .menu[open], [data-dialog].htmx-request")) keepDealing();
    else ask(() => table === shownAt && goesOn() && selfDeal());
  }, Math.max(pause, 0));
}

/** Where only one pile can hold a match, Tab visits only its cards. */
function narrowTabOrder() {
  const { active } = shown();
  for (const card of tappable()) {
    if (active && card.closest("[data-pile]").dataset.pile !== active) card.tabIndex = -1;
  }
}

function settle() {
  document.body.classList.toggle("game-over", Boolean(byId("table").dataset.outcome));
  narrowTabOrder();
  keepDealing();
}

onFullGroup((cards) => request("take", cards));
stage.addEventListener("click", (event) => {
  const id = event.target.closest("button[data-move]")?.id;
  if (event.target.closest("#options")) choose(event.target.closest("[data-option]"));
  else if (id === "hand" || (event.target.closest(".brisk.dealing-now #table") && !id)) deal();
  else if (id === "hint") hint(event);
  else if (id) press(id);
});

const undo = () => press("undo");
onKeys({ " ": deal, ArrowRight: deal, PageDown: deal, ArrowLeft: undo, PageUp: undo });

// The game is stored at the end of its run, so the server has to hear where she stopped it.
onNewPace(() => ask(() => run.length > 0 && request("pace")).then(keepDealing));

// A step that was refused, as it is during a pause, is asked for again.
stage.addEventListener("refused", () => byId("hold")?.addEventListener("close", keepDealing, { once: true }));

aroundSwap(() => lastMove !== "take" && keepingTaps());
aroundSwap(() => () => {
  if (lastMove === "take" && !byId("sentence").matches(".slip")) countMatch();
  if (game().leadsTo) location.assign(game().leadsTo);
  run = [...byId("game").querySelectorAll("template")];
  run.forEach((step) => step.remove());
  shownAt = performance.now();
  if (!SEARCHES.includes(lastMove)) roundTrip = Math.min(shownAt - sentAt, STEADY_MS.match / 2);
  // Whatever was pressed while a slip was on its way was pressed without knowing of it.
  if (byId("sentence").matches(".slip, .miss")) forgetWaiting();
  settle();
});
settle();
