// Share, the log and the like are loaded when asked for, from pages under the table's own address.

import { aroundSwap, byId } from "./stage.js";

const dialog = byId("dialog");

/** The address of a page under the one shown, with the same step. */
function under(page) {
  const url = new URL(byId("controls").dataset.here, location.href);
  return `${url.pathname}/${page}${url.search}`;
}

const open = (page) => htmx.ajax("GET", under(page), "#dialog-body");

aroundSwap(() => () => {
  for (const control of document.querySelectorAll("[data-under]")) {
    control.setAttribute(control.matches("a") ? "href" : "formaction", under(control.dataset.under));
  }
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-dialog]");
  if (opener) open(opener.dataset.dialog);
  if (target.closest("dialog [data-send]")) dialog.close();
});

dialog.addEventListener("htmx:after:settle", () => {
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button").focus();
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
});

if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  open("invite");
}
