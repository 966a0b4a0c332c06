// Playing a whole game. Cards deal themselves until there is a match, unless she deals by hand.

import "../tables/dialogs.js";
import { aroundSwap, ask, byId, forgetWaiting, onKeys, stage } from "../tables/stage.js";
import { keepingTaps, onFullGroup } from "../tables/taking.js";
import { tappable } from "../tables/tapping.js";
import { today } from "../web/calendar.js";
import { thisBrowser } from "../web/memory.js";
import "./challenge.js";
import { elapsed } from "./clock.js";
import { countMatch } from "./introduction.js";

const SEARCHES = ["solve", "watch", "hint-cards", "last-chance"];
const DEAL_MS = 380;
const AFTER_A_MATCH_MS = 1000;
const TO_READ_MS = 2500;
// Nobody has seen a table, and decided, sooner than this.
const REACTION_MS = 350;

const pace = byId("pace");
let shownAt = -Infinity;
let lastMove = null;
let hintedAt = -Infinity;
let timer = null;
let sentAt = 0;
let roundTrip = 0;
/** The steps that the server has already dealt, up to her next decision. */
let run = [];

const shown = () => byId("controls").dataset;
const game = () => byId("game").dataset;
const hasMatch = () => "match" in shown();
const dealsItself = () => pace.value === "itself";
// The cards wait after an undo, or they would run over what she may redo, and while there is something to read.
const isHeld = () =>
  (["undo", "redo"].includes(lastMove) && stage.querySelector("#redo:not([aria-disabled])")) ||
  stage.querySelector("#play-on, #sentence.verdict");

function request(move, cards = "") {
  const { post, revision } = game();
  const table = { revision, at: byId("table").dataset.step, ms: elapsed(), today: today() };
  const values = { move, cards, press: performance.now(), quick: pace.value === "quick", run: dealsItself(), ...table };
  lastMove = move;
  sentAt = performance.now();
  return { url: post, slow: SEARCHES.includes(move), values };
}

/** Show the next step of the run or, past its end, give the request for one. */
async function selfDeal() {
  if (!run.length) return request("self-deal");
  const [next, ...later] = run;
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
    if (hasMatch() && (repeat || isSoon || table !== shownAt || dealsItself())) return;
    return dealsItself() ? selfDeal() : request("deal");
  });
}

/** A hint is for the table that she saw, and a double tap asks for one. */
function hint({ detail }) {
  const [table, isSoon] = [shownAt, performance.now() - hintedAt < REACTION_MS];
  hintedAt = performance.now();
  if (!isSoon && detail < 2) ask(() => table === shownAt && byId("hint") && request(byId("hint").dataset.move));
}

function keepDealing() {
  clearTimeout(timer);
  const goesOn = () => dealsItself() && !hasMatch() && !isHeld() && !byId("table").dataset.outcome;
  document.body.classList.toggle("self-dealing", dealsItself() && !(isHeld() && !hasMatch()));
  document.body.classList.toggle("dealing-now", goesOn());
  if (!goesOn()) return;
  const table = shownAt;
  const look = stage.querySelector("[data-highlight]") ? AFTER_A_MATCH_MS : DEAL_MS;
  // A card that has to be fetched is asked for early, by the time that the last took to come.
  const pause = (stage.querySelector(".remark") ? TO_READ_MS : look) - (run.length ? 0 : roundTrip);
  timer = setTimeout(() => {
    // A dialog that is still on its way is about this table.
    if (document.hidden || document.querySelector("dialog[open], .menu[open], [data-dialog].htmx-request")) keepDealing();
    else ask(() => table === shownAt && goesOn() && selfDeal());
  }, pause);
}

/** Where only one pile can hold a match, Tab visits only its cards. */
function narrowTabOrder() {
  const { active } = shown();
  for (const card of tappable()) {
    if (active && card.closest("[data-pile]").dataset.pile !== active) card.tabIndex = -1;
  }
}

function settle() {
  narrowTabOrder();
  keepDealing();
}

onFullGroup((cards) => request("take", cards));
stage.addEventListener("click", (event) => {
  const id = event.target.closest("button[data-move]")?.id;
  if (id === "hand") deal();
  else if (id === "hint") hint(event);
  else if (id) press(id);
});

const undo = () => press("undo");
onKeys({ " ": deal, ArrowRight: deal, PageDown: deal, ArrowLeft: undo, PageUp: undo });

// Skipping belongs to the game, since the server does it. Dealing by hand belongs to the browser.
pace.value = "quick" in game() ? "quick" : thisBrowser.recall("by hand") === "true" ? "hand" : "itself";
pace.addEventListener("change", () => {
  if (pace.value !== "quick") thisBrowser.remember("by hand", pace.value === "hand");
  // The game is stored at the end of its run, so the server has to hear where she stopped it.
  const isNews = () => run.length > 0 || ("quick" in game()) !== (pace.value === "quick");
  ask(() => isNews() && request("pace")).then(keepDealing);
});

aroundSwap(() => lastMove !== "take" && keepingTaps());
aroundSwap(() => () => {
  if (lastMove === "take" && !byId("sentence").matches(".slip")) countMatch();
  if (game().leadsTo) location.assign(game().leadsTo);
  run = [...byId("game").children];
  byId("game").replaceChildren();
  shownAt = performance.now();
  if (!SEARCHES.includes(lastMove)) roundTrip = Math.min(shownAt - sentAt, AFTER_A_MATCH_MS / 2);
  // Whatever was pressed while a slip was on its way was pressed without knowing of it.
  if (byId("sentence").matches(".slip")) forgetWaiting();
  settle();
});
settle();
