// Asks the server for each new table, one request at a time.
//
// A press waits in the queue as a function, which reads the page only when its turn comes. So five
// quick presses of Next follow five different links, and each move names the right revision.

import { isInTouch, working } from "../web/page.js";

export const RETRY_MS = 1000;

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
      while (request && !(await send(request)) && !request.once) await htmx.timeout(RETRY_MS);
    }
  } finally {
    draining = null;
  }
}

async function send({ url, values, accepted, slow, source = stage, method = stage.getAttribute("hx-method") }) {
  let context;
  const keep = (event) => {
    if (event.target === source) context = Object.assign(event.detail.ctx, { slow });
  };
  working(byId("offline").hidden);
  source.addEventListener("htmx:config:request", keep);
  await htmx.ajax(method, url, { source, values });
  source.removeEventListener("htmx:config:request", keep);
  // A search that outlasts its deadline is asked for again, and is no sign of a lost server.
  const isAtWork = slow && !context.reached && (await isInTouch());
  if (!isAtWork) working(false);
  if (slow) byId("offline").hidden = context.reached || isAtWork;
  if (context.reached && context.response.raw.ok) accepted?.();
  return context.reached;
}

/** Run `before` as a new table arrives, and the function that it returns once that is shown. */
export function aroundSwap(before) {
  let after;
  stage.addEventListener("htmx:before:swap", (event) => {
    if (event.target === stage) after = before();
  });
  stage.addEventListener("htmx:after:swap", (event) => {
    if (event.target === stage && after) after();
  });
}

/** Act on keys, except where they are being typed or belong to a menu or a dialog. */
export function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    // Under a page of text, the keys scroll until the table is in view.
    if (stage.getBoundingClientRect().top > innerHeight / 2) return;
    if (event.target.closest("dialog, .menu[open], select, textarea")) return;
    if (event.key === " " && event.target.closest("button, summary, [type=checkbox]")) return;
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
