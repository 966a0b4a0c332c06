// Share, the log and the like are loaded when asked for, from pages under the table's own address.

import { byId } from "./stage.js";

const dialog = byId("dialog");

/** The address of a page under the one shown, with the same step. */
export function under(page) {
  const url = new URL(byId("controls").dataset.here, location.href);
  return `${url.pathname}/${page}${url.search}`;
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-dialog]");
  if (opener) htmx.ajax("GET", under(opener.dataset.dialog), "#dialog-body");
  if (target.closest("dialog [data-send]")) dialog.close();
});

dialog.addEventListener("htmx:after:settle", () => {
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button").focus();
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
});
