// The steps on either side of the one shown are fetched before they are asked for.
//
// A step names its neighbours by its own Next and Back, so nothing here knows a rule. The place
// shown rides to the server on one of these requests, and the place fetched is never stored.

import { working } from "../web/forms.js";
import { aroundSwap, byId, stage } from "./stage.js";

const MOST_KEPT = 40;

/** By address, the promise of a step, or of nothing if it was refused. */
const steps = new Map();
let heading = "next";
let search = null;
let unsaved = null;
let isSaving = false;

const linkIn = (table, id) => table.querySelector(`#${id}:not([aria-disabled])`)?.getAttribute("href");
/** While a question is open, the link to the step that follows its answer. */
const afterTheAnswer = (table) => table.querySelector("#controls").dataset.afterAnswer;

async function request(link) {
  const shown = isSaving ? null : unsaved;
  if (shown) [isSaving, unsaved] = [true, null];
  // htmx sends one request at a time from an element, so each has its own.
  const source = document.body.appendChild(document.createElement("template"));
  let context;
  source.addEventListener("htmx:config:request", ({ detail }) => {
    context = detail.ctx;
    context.request.keepalive = Boolean(shown);
  });
  source.addEventListener("htmx:after:request", (event) => event.preventDefault());
  await htmx.ajax(shown ? "post" : "get", link, { source, values: shown && placeValues(shown) });
  source.remove();

  if (shown) isSaving = false;
  save();
  if (!context.response.raw.ok || context.hx.redirect || context.hx.refresh) return null;
  source.innerHTML = context.text;
  return { text: context.text, hx: context.hx, table: source.content };
}

const placeValues = (shown) => ({ ...JSON.parse(stage.getAttribute("hx-vals")), shown });

function save() {
  if (unsaved && !isSaving) request(byId("controls").dataset.here);
}

function fetched(link) {
  const step = steps.get(link) ?? request(link);
  steps.delete(link);
  steps.set(link, step);
  if (steps.size > MOST_KEPT) steps.delete(steps.keys().next().value);
  return step;
}

async function walk(id, distance, own) {
  let table = stage;
  while (table && distance-- && own === search) {
    const link = !(id === "next" && afterTheAnswer(table)) && linkIn(table, id);
    table = link && (await fetched(link))?.table;
  }
}

function lookAround() {
  search = Symbol();
  // Whoever faces a question is sent nothing.
  if (!afterTheAnswer(stage)) for (const id of ["next", "back"]) walk(id, id === heading ? 2 : 1, search);
  setTimeout(save);
}

/** Show a step that has been fetched. For any other, this gives the request to make. */
export async function show(link, id) {
  if (!("ahead" in stage.dataset)) return { url: link };
  heading = id === "back" ? "back" : "next";
  if (id === "next" && afterTheAnswer(stage)) fetched(afterTheAnswer(stage));
  working(true);
  const step = await steps.get(link);
  working(false);
  if (!step) return { url: link };
  await htmx.swap({ text: step.text, hx: step.hx, sourceElement: stage, target: stage, swap: "innerMorph" });
}

if ("ahead" in stage.dataset) {
  aroundSwap(() => () => {
    if (stage.dataset.ahead === "and save") unsaved = byId("table").dataset.step;
    lookAround();
  });
  addEventListener("pagehide", () => {
    if (unsaved) navigator.sendBeacon(byId("controls").dataset.here, new URLSearchParams(placeValues(unsaved)));
  });
  lookAround();
}
