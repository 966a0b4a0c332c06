// A form is sent only once the server is known to be there, so nothing typed ends at an error page.

import { thisTab } from "./memory.js";
import { answerTo, untilInTouch, untilItWorks } from "./network.js";

const SLOW_MS = 400;

let slow = null;

/** Say that the server is at work, if that takes long enough to notice. */
export function working(on) {
  clearTimeout(slow);
  const show = () => (document.getElementById("working").hidden = !on);
  if (on) slow = setTimeout(show, SLOW_MS);
  else show();
}

/** Has the server refuse a form by name, if it needs a cookie and comes with none. */
function expectCookie(form) {
  if (!form.elements.cookie_is_due) form.insertAdjacentHTML("beforeend", '<input type="hidden" name="cookie_is_due">');
}

/** navigator.cookieEnabled cannot tell, since Chrome always says yes. */
function keepsCookies() {
  // Another tab may be trying its own.
  const probe = `probe${Math.random()}=1`;
  try {
    document.cookie = `${probe}; path=/; samesite=strict`;
    const isKept = document.cookie.includes(probe);
    document.cookie = `${probe}; path=/; samesite=strict; max-age=0`;
    return isKept;
  } catch {
    return false;
  }
}

if (!keepsCookies()) {
  expectCookie(document.getElementById("post"));
  document.getElementById("no-cookies")?.removeAttribute("hidden");
}

// A proxy may still refuse the form itself. Back then leads to the text that was typed.
const keyOf = (box) => `sent from ${location.pathname} ${box.id}`;
const isBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
for (const box of document.querySelectorAll("textarea[id]")) {
  if (isBack) box.value ||= thisTab.recall(keyOf(box)) ?? "";
  thisTab.remember(keyOf(box));
}

let [pressed, isCleared] = [null, false];

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented) return;
  // A download leaves the page where it is, so nothing would say that the wait is over.
  if (form.matches("[data-downloads]")) return;
  working(true);
  if (isCleared) return;
  event.preventDefault();
  pressed = event;
  form.dataset.waiting = "";
  await (method === "post" ? untilItWorks(() => answerTo("/before-a-form", { method: "POST" })) : untilInTouch());
  if (pressed !== event) return;
  if (method === "post") expectCookie(form);
  for (const box of form.querySelectorAll("textarea[id]")) thisTab.remember(keyOf(box), box.value);
  // The part of the page that held the button may have been drawn again meanwhile.
  if (submitter && !submitter.isConnected) form.append(Object.assign(submitter, { hidden: true }));
  isCleared = true;
  form.requestSubmit(submitter);
  isCleared = false;
  delete form.dataset.waiting;
});

document.addEventListener("click", (event) => {
  const staysHere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (event.target.closest("a[data-slow]") && !staysHere) working(true);
});
addEventListener("pageshow", () => working(false));

// A button that may switch the network first knocks at the side door. See webapp/web/side_door.py.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[data-knocks]");
    if (!button || !event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const knock = new Image();
    knock.onerror = () => button.click();
    knock.src = `/network/side-door?${Math.random()}`;
  },
  { capture: true },
);
