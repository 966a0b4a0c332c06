// A form is sent only once the server is known to be there, so nothing typed ends at an error page.

import { answerTo, untilItWorks } from "./network.js";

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

let [pressed, isCleared] = [null, false];

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented) return;
  // A download leaves the page where it is, so nothing would say that the wait is over.
  working(!form.matches("[data-downloads]"));
  if (isCleared || method !== "post") return;
  event.preventDefault();
  pressed = event;
  form.dataset.waiting = "";
  await untilItWorks(() => answerTo("/before-a-form", { method: "POST" }));
  if (pressed !== event) return;
  expectCookie(form);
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

// A button that switches the network first knocks at the side door. See webapp/web/side_door.py.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[data-knocks-at]");
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const knock = new Image();
    knock.onerror = () => button.click();
    knock.src = button.dataset.knocksAt;
    delete button.dataset.knocksAt;
  },
  { capture: true },
);
