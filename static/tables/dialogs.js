// Share, the log and the like are loaded when asked for, from pages under the table's own address.

import { showAddress } from "../web/address.js";
import { aroundSwap, ask, byId, isBusy } from "./stage.js";

const dialog = byId("dialog");

/** The address of a page under the one shown, or with ".." above it, at the same step. */
function under(page) {
  const [, path, query] = byId("controls").dataset.here.match(/([^?]*)(.*)/);
  return (page === ".." ? path.replace(/\/[^/]*$/, "") : `${path}/${page}`) + query;
}

// These wait for any step that is on its way, so that they speak of the table that it brings.
const open = (page) => ask(() => ({ method: "get", url: under(page), source: byId("dialog-body") }));

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-under], [form=post]");
  if (!control || !isBusy()) return;
  event.preventDefault();
  ask(() => null).then(() => control.click());
});

aroundSwap(() => () => {
  for (const control of document.querySelectorAll("[data-under]")) {
    const link = under(control.dataset.under) + (control.dataset.query ?? "");
    control.setAttribute(control.matches("a") ? "href" : "formaction", link);
  }
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("dialog [data-closes]")) event.preventDefault();
  const opener = target.closest("[data-dialog]");
  if (opener) open(opener.dataset.dialog);
  const url = target.closest("[data-send-here]")?.dataset.sendHere;
  if (url) ask(() => ({ method: "post", url, values: { link: byId("controls").dataset.here } }));
  if (target.closest("dialog :is([data-send], [data-closes])")) dialog.close();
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
  open("invite");
}
