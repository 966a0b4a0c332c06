// What any page may have: a menu, copy buttons, and word of a server that is slow or lost.

import "./address.js";

const SLOW_MS = 400;
const DEADLINE_MS = 10_000;
const RETRY_MS = 1000;
const menu = document.querySelector(".menu");

/** Copy some text, and say so on the button that asked. Gives whether the browser allowed it. */
export function copyText(text, button) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  // navigator.clipboard does not exist on plain http, which is what a classroom has.
  document.addEventListener("copy", fill);
  // Safari copies only if something is selected.
  if (!button.dataset.copy) getSelection().selectAllChildren(button);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  for (const other of document.querySelectorAll(".copied")) other.classList.remove("copied");
  button.classList.toggle("copied", copied);
  return copied;
}

export function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  copyText(field.value, button);
}

document.addEventListener("click", ({ target }) => {
  const copyButton = target.closest("[data-copy]");
  if (copyButton) copy(copyButton);
  if (menu?.open && (!menu.contains(target) || target.closest("nav :is(a, button)"))) {
    menu.open = false;
  }
});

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
