// The steps on either side of the one shown are fetched in runs, before they are asked for.
//
// A step names its neighbours by its own Next and Back, so nothing here knows a rule.

import { working } from "../web/forms.js";
import { aroundSwap, stage } from "./stage.js";

/** A visitor who has not moved yet may never do so, and is sent only a short run. */
const [SHORT_RUN, LONG_RUN] = [8, 32];
/** Enough steps in hand for a held key on a slow network. */
const LEAD = 24;
const MOST_KEPT = 200;

/** By link, each step in its template element. */
const steps = new Map();
/** By its first link, the promise of each run that is on its way. */
const coming = new Map();
/** The control that the visitor is following, "next" or "back". */
let heading = null;

const linkIn = (table, id) => table.querySelector(`#${id}:not([aria-disabled])`)?.getAttribute("href");
/** While a question is open, the link to the step that follows its answer. */
const afterTheAnswer = (table) => table.querySelector("#controls").dataset.afterAnswer;

function keep(step) {
  steps.delete(step.dataset.link);
  steps.set(step.dataset.link, step);
  if (steps.size > MOST_KEPT) steps.delete(steps.keys().next().value);
}

/** Gives whether the run came. */
async function request(values) {
  // htmx sends one request at a time from an element, so each has its own.
  const source = document.body.appendChild(document.createElement("template"));
  let context;
  source.addEventListener("htmx:config:request", ({ detail }) => (context = detail.ctx));
  source.addEventListener("htmx:after:request", (event) => event.preventDefault());
  await htmx.ajax("get", stage.dataset.runs, { source, values });
  source.remove();
  if (!context.response?.raw.ok || context.hx.refresh) return false;
  source.innerHTML = context.text;
  [...source.content.children].forEach(keep);
  return steps.has(values.link);
}

function fetchRun(link, following, length) {
  if (steps.has(link) || coming.has(link)) return;
  const run = request({ link, following, steps: length }).then((hasCome) => {
    coming.delete(link);
    if (hasCome) lookAround();
  });
  coming.set(link, run);
}

/** The first link along a control whose step has not been fetched, if there is one so near. */
function firstMissing(id, distance) {
  let table = stage;
  while (distance-- && !(id === "next" && afterTheAnswer(table))) {
    const link = linkIn(table, id);
    if (!steps.has(link)) return link;
    table = steps.get(link).content;
  }
}

function lookAround() {
  // Whoever faces a question is sent nothing.
  if (afterTheAnswer(stage)) return;
  for (const id of ["next", "back"]) {
    const link = firstMissing(id, id === heading ? LEAD : 1);
    if (link) fetchRun(link, id, id === heading ? LONG_RUN : SHORT_RUN);
  }
}

/** Show a step that has been fetched. For any other, this gives the request to make. */
export async function show(link, id) {
  if (!stage.dataset.runs) return { url: link };
  heading = id;
  if (id === "next" && afterTheAnswer(stage)) fetchRun(afterTheAnswer(stage), id, SHORT_RUN);
  working(true);
  if (!steps.has(link)) await coming.get(link);
  working(false);
  const step = steps.get(link);
  if (!step) return { url: link };
  keep(step);
  const hx = { replaceurl: step.dataset.address };
  await htmx.swap({ text: step.innerHTML, hx, sourceElement: stage, target: stage, swap: "innerMorph" });
}

if (stage.dataset.runs) {
  aroundSwap(() => lookAround);
  lookAround();
}
