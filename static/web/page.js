// What any page may have: a menu, copy buttons, and word of a server that is slow or lost.

import "./address.js";
import { recall, remember } from "./memory.js";

const SLOW_MS = 400;
const DEADLINE_MS = 10_000;
const RETRY_MS = 1000;
const [DOUBLE_TAP_MS, FINGER_PX] = [500, 24];
const menu = document.querySelector(".menu");

export function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // navigator.clipboard does not exist on plain http, which is what a classroom has.
  const copied = document.execCommand("copy");
  for (const other of document.querySelectorAll(".copied")) other.classList.remove("copied");
  button.classList.toggle("copied", copied);
}

document.addEventListener("click", ({ target }) => {
  const copyButton = target.closest("[data-copy]");
  if (copyButton) copy(copyButton);
  if (menu?.open && (!menu.contains(target) || target.closest("nav :is(a, button)"))) {
    menu.open = false;
  }
});

/** A browser counts a mouse's clicks, but not always a finger's, and never from page to page. */
function isSecondHalf({ detail, clientX, clientY }) {
  if (detail !== 1 || !matchMedia("(pointer: coarse)").matches) return detail > 1;
  const [x, y, time] = JSON.parse(recall("tap")) ?? [];
  remember("tap", JSON.stringify([clientX, clientY, Date.now()]));
  return Date.now() - time < DOUBLE_TAP_MS && Math.hypot(clientX - x, clientY - y) < FINGER_PX;
}

// The second half of a double click would land on whatever the first half has put there.
document.addEventListener(
  "click",
  (event) => {
    if (!isSecondHalf(event) || !event.target.closest("[data-once]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menu?.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A proxy's own error page means that the server is down, and is no fragment.
document.addEventListener("htmx:before:response", (event) => {
  const { ctx } = event.detail;
  ctx.answered = ctx.response.status < 500 || "retarget" in ctx.hx;
  if (!ctx.answered) event.preventDefault();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  ctx.reached = Boolean(ctx.answered) && ctx.text !== undefined;
  const { signal } = ctx.request;
  if (signal.aborted && signal.reason !== "timeout") return;
  if (!ctx.slow) document.getElementById("offline").hidden = ctx.reached;
  // Whatever has "retry" among its triggers is sent until it arrives.
  if (!ctx.reached) setTimeout(() => ctx.sourceElement.dispatchEvent(new Event("retry")), RETRY_MS);
});

/** Changes with the static files, so the server can tell a page from before an upgrade. */
export const version = document.querySelector("meta[name=version]")?.content;
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.headers["X-Version"] = version;
  // A ticket can become a cookie, so it stays out of addresses, which a proxy may log.
  if (ctx.request.method === "GET") ctx.request.body.delete("ticket");
});

export const fetchInTime = (url, options) => fetch(url, { ...options, signal: AbortSignal.timeout(DEADLINE_MS) }).catch(() => null);
export const isInTouch = async () => Boolean((await fetchInTime("/healthz"))?.ok);

let slow = null;

export function working(on) {
  clearTimeout(slow);
  const show = () => (document.getElementById("working").hidden = !on);
  if (on) slow = setTimeout(show, SLOW_MS);
  else show();
}

// A child is not left at the browser's own error page: the form goes once the server is there.
let [pressed, isCleared] = [null, false];
document.addEventListener("submit", async (event) => {
  if (isCleared || !event.submitter?.closest("[data-waits]")) return;
  event.preventDefault();
  pressed = event;
  event.target.dataset.waiting = "";
  while (!(document.getElementById("offline").hidden = await isInTouch())) await new Promise((go) => setTimeout(go, RETRY_MS));
  if (pressed !== event) return;
  isCleared = true;
  event.target.requestSubmit(event.submitter);
  isCleared = false;
});

// A download leaves the page where it is, so nothing would say that the wait is over.
const staysWaiting = (event) => !event.defaultPrevented && !event.submitter?.closest("[data-downloads]");

document.addEventListener("submit", (event) => working(staysWaiting(event)));
document.addEventListener("click", (event) => {
  const staysHere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (event.target.closest("a[data-slow]") && !staysHere) working(true);
});
addEventListener("pageshow", () => working(false));

document.getElementById("print")?.addEventListener("click", () => print());
