// What any page may have: a menu, notices, and buttons that copy, send or print.

import "./address.js";
import "./forms.js";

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

/** Hand something to the device's share sheet. If the device refuses, `copyInstead` is called. */
export function share(what, copyInstead) {
  // Closing the sheet is an AbortError.
  navigator.share(what).catch((error) => error.name === "AbortError" || copyInstead());
}

export function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  copyText(field.value, button);
}

document.addEventListener("click", ({ target }) => {
  const copyButton = target.closest("[data-copy]");
  if (copyButton) copy(copyButton);
  if (target.closest(".toast button")) target.closest(".toast").hidden = true;
  if (menu?.open && (!menu.contains(target) || target.closest("nav :is(a, button)"))) {
    menu.open = false;
  }
  if (target.closest("#print")) print();
});

// A menu that stayed open would keep the keys, and so a clicker, from the table.
menu?.addEventListener("change", () => {
  menu.open = false;
  document.activeElement.blur();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu?.open) return;
  event.preventDefault();
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A trouble that stays on show is over once a change has gone through.
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "POST" && ctx.response.raw.ok) document.querySelector("#notice .staying")?.remove();
});
