// Share, the log and the like are loaded when asked for, from pages under the table's own address.

import { showAddress } from "../web/address.js";
import { aroundSwap, ask, byId, isBusy } from "./stage.js";

const dialog = byId("dialog");

/** The address of a page under the one shown, or with ".." above it, at the same step. */
function under(page) {
  const url = new URL(byId("controls").dataset.here, location.href);
  const path = page === ".." ? url.pathname.replace(/\/[^/]*$/, "") : `${url.pathname}/${page}`;
  return path + url.search;
}

// These wait for any step that is on its way, so that they speak of the table that it brings.
const open = (page) => ask(() => void htmx.ajax("GET", under(page), "#dialog-body"));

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

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-dialog]");
  if (opener) open(opener.dataset.dialog);
  if (target.closest("dialog [data-send]")) dialog.close();
});

dialog.addEventListener("htmx:after:settle", () => {
  dialog.classList.toggle("wide", Boolean(dialog.querySelector(".invitation .qr-code")));
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button").focus();
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
});

if (location.hash === "#invite") {
  showAddress(location.pathname);
  open("invite");
}
