// Asks the server for each new table, one request at a time.
//
// A press waits in the queue as a function, which reads the page only when its turn comes. So five
// quick presses of Next follow five different links, and each move names the right revision.

import { working } from "../web/forms.js";

export const stage = document.getElementById("stage");
export const byId = (id) => document.getElementById(id);

const waiting = [];
let draining = null;

export const isBusy = () => draining !== null;
export const forgetWaiting = () => waiting.splice(0);

/** `describe` gives a request for `send`, or nothing if the press no longer applies. It is sent until it arrives, unless it is `once`. */
export function ask(describe) {
  waiting.push(describe);
  return (draining ??= Promise.resolve().then(drain));
}

async function drain() {
  try {
    while (waiting.length) {
      const request = await waiting.shift()();
      if (request) await send(request);
    }
  } finally {
    draining = null;
  }
}

async function send({ url, values, accepted, slow, once, source = stage, method = stage.getAttribute("hx-method") }) {
  let context;
  const keep = (event) => {
    if (event.target !== source) return;
    context = event.detail.ctx;
    Object.assign(context.request, { slow, once });
  };
  working(true);
  source.addEventListener("htmx:config:request", keep);
  await htmx.ajax(method, url, { source, values });
  source.removeEventListener("htmx:config:request", keep);
  working(false);
  if (context.response?.raw.ok) accepted?.();
  else if (context.hx?.retarget) stage.dispatchEvent(new Event("refused"));
}

/** Run `before` as a new table arrives, and the function that it returns once that is shown. */
export function aroundSwap(before) {
  let after;
  // A refusal goes to the notice, and leaves the table as it was.
  const isTable = ({ target, detail }) => target === stage && !detail.ctx.hx?.retarget;
  stage.addEventListener("htmx:before:swap", (event) => {
    if (isTable(event)) after = before();
  });
  stage.addEventListener("htmx:after:swap", (event) => {
    if (isTable(event) && after) after();
  });
}

/** Keys belong to whatever has the focus. The table gets those that no field, menu or dialog wants. */
function isForTheTable({ key, target, altKey, ctrlKey, metaKey, defaultPrevented }) {
  if (defaultPrevented || altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return false;
  if (target.closest(".menu[open], select, textarea, input:not([type=range], [type=checkbox])")) return false;
  return !(key === " " && target.closest("button, summary, [type=checkbox]"));
}

/** Act on the table's keys. This is the only way in which a script listens for them. */
export function onKeys(actions, isWanted = () => true) {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || !isWanted() || !isForTheTable(event)) return;
    // Under a page of text, the keys scroll until the table is in view.
    if (stage.getBoundingClientRect().top > innerHeight / 2) return;
    event.preventDefault();
    // A held key must not queue steps that go on after it is let go.
    if (!(event.repeat && isBusy())) action(event);
  });
}

// A control that the new table lacks hands the focus to the main one.
aroundSwap(() => {
  const focused = document.activeElement;
  if (!stage.contains(focused)) return;
  return () => {
    if (document.activeElement === focused) return;
    const heir = focused.isConnected && !focused.hidden ? focused : stage.querySelector("#next, button#hand:not([hidden]), #challenge");
    heir?.focus({ preventScroll: true });
  };
});
