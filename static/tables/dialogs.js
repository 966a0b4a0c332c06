// The dialog, which htmx fills, and the other buttons that are about the table shown.

import { showAddress } from "../web/address.js";
import { ask, byId, isBusy } from "./stage.js";

const dialog = byId("dialog");

// These wait for any step that is on its way, so that they speak of the table that it brings.
document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("[hx-include], [form=post]");
    if (!control || !isBusy()) return;
    event.preventDefault();
    event.stopPropagation();
    ask(() => null).then(() => control.click());
  },
  { capture: true },
);

// A scene keeps what was on show.
document.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  if (target.matches?.("[data-keeps-view]") && byId("comparison")?.open) ctx.request.body.set("compares", "");
});

dialog.addEventListener("click", (event) => {
  if (event.target.closest("[data-closes]")) event.preventDefault();
  if (event.target.closest("[data-send], [data-closes]")) dialog.close();
});

// A form that changes the table does so in place, since a new page would leave full screen.
dialog.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-changes-table]")) return;
  event.preventDefault();
  const values = Object.fromEntries(new FormData(form));
  if (event.submitter?.name) values[event.submitter.name] = event.submitter.value;
  ask(() => ({ url: form.getAttribute("action"), values, slow: true, accepted: () => dialog.close() }));
});

dialog.addEventListener("htmx:after:settle", () => {
  if (byId("picture")) import("../pictures/offer.js").then(({ offer }) => offer());
  dialog.classList.toggle("wide", Boolean(dialog.querySelector(".invitation .qr-code")));
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button").focus();
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
});

if (location.hash === "#invite") {
  showAddress(location.pathname);
  htmx.process(document.body);
  document.querySelector("[data-dialog=invite]").click();
}
