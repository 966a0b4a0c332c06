// The judge desk's form.

import { thisTab } from "../web/memory.js";

const desk = document.getElementById("desk");

// What is in the boxes follows this tab to the other language and back. Decks suit either game,
// and so follow it there too, but an output is one game's.
const keyOf = (box, game = desk.dataset.game) => (box.name === "input" ? "desk input" : `desk output ${game}`);

const remember = (box, game) => thisTab.remember(keyOf(box, game), box.value);

for (const box of desk.querySelectorAll("textarea[name]")) {
  if (box.value || "isReport" in desk.dataset) remember(box);
  else box.value = thisTab.recall(keyOf(box)) ?? "";
}

const carrier = document.querySelector("[data-carries-to]");
carrier?.addEventListener("click", () => remember(desk.elements.output, carrier.dataset.carriesTo));

const zipping = document.getElementById("zipping");
if (zipping) new MutationObserver(() => zipping.querySelector("#ready")?.click()).observe(zipping, { childList: true });

const isOneText = ({ files, name }) => files.length === 1 && name !== "folder" && !/\.zip$/i.test(files[0].name);

desk.addEventListener("input", ({ target }) => {
  // An upload counts in place of its box, so typing in the box lets go of the file.
  const upload = desk.elements[`${target.name}_file`];
  if (upload) {
    upload.value = "";
    upload.setCustomValidity("");
  }
  // Text that is too large is refused before it is sent, so that it stays in its box.
  const size = target.files ? (isOneText(target) ? target.files[0].size : 0) : new Blob([target.value]).size;
  target.setCustomValidity(size > Number(desk.dataset.mostBytes) ? desk.dataset.tooLarge : "");
  if (target.matches("textarea")) remember(target);
});
