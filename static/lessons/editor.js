// Each scene's form saves itself. Until all have, no link is offered and no press leaves the page.

import { copy } from "../web/page.js";

const RETRY_MS = 2000;

/** The forms with something typed in them that the server lacks. */
const unsaved = new Set();
/** Those whose words the server has refused, because another tab has changed the same part. */
const clashing = new Set();
let heldPress = null;

const valuesOf = (form) => new URLSearchParams(new FormData(form)).toString();

document.addEventListener("input", ({ target }) => {
  unsaved.add(target.form);
  document.getElementById("lesson-link")?.setAttribute("disabled", "");
});

// A field saves itself, and Enter would press whichever button comes first in its form.
document.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());

document.addEventListener("htmx:finally:request", ({ target: form, detail: { ctx } }) => {
  if (form.id === "summary" && heldPress && !unsaved.size) return release();
  if (!unsaved.has(form)) return;
  const clashes = ctx.response?.raw.status === 409;
  const isAnswered = clashes || Boolean(ctx.response?.raw.ok);
  document.getElementById("unsaved").hidden = isAnswered;
  if (!isAnswered) return setTimeout(() => htmx.trigger(form, "retry"), RETRY_MS);
  clashing[clashes ? "add" : "delete"](form);
  if (clashes) heldPress = null;
  if (ctx.request.body.toString() === valuesOf(form)) unsaved.delete(form);
  if (!unsaved.size && heldPress) release();
});

document.addEventListener("unanswered", ({ target: form }) => {
  if (unsaved.has(form)) document.getElementById("unsaved").hidden = false;
});

function release() {
  heldPress.matches("[data-copy]") ? copy(heldPress) : heldPress.click();
  heldPress = null;
}

document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("#lesson-form :is(a, button)");
    if (control?.matches("[data-settles]")) clashing.delete(control.closest("form"));
    if (!control || !(unsaved.size || control.matches("[data-copy]")) || event.defaultPrevented) return;
    // Another tab may have changed the lesson, and so its link.
    if (!unsaved.size) htmx.trigger("#summary", "refresh");
    event.preventDefault();
    event.stopPropagation();
    heldPress = control;
  },
  { capture: true },
);
addEventListener("beforeunload", (event) => (unsaved.size || clashing.size) && event.preventDefault());
