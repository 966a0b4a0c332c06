// How much a player's page does by itself. The browser remembers what she last chose.

import { byId, stage } from "../tables/stage.js";
import { thisBrowser } from "../web/memory.js";

const [CHOICES, MATCHES, BY_HAND] = ["choices", "matches", ""];
const select = byId("pace");
const offersChoices = Boolean(select.querySelector(`[value=${CHOICES}]`));

export const pace = () => select.value;
export const dealsItself = () => pace() !== BY_HAND;
export const isBrisk = () => pace() === CHOICES;

const everyMatch = thisBrowser.recall("every match");
// In a class everyone finds every match, whoever had the device before.
if (document.body.matches(".in-class")) select.value = MATCHES;
else if (thisBrowser.recall("by hand") === "true") select.value = BY_HAND;
else if (offersChoices && everyMatch !== null) select.value = everyMatch === "true" ? MATCHES : CHOICES;

export function onNewPace(act) {
  select.addEventListener("change", () => {
    thisBrowser.remember("by hand", !dealsItself());
    if (offersChoices && dealsItself()) thisBrowser.remember("every match", !isBrisk());
    act();
  });
}

stage.addEventListener("click", ({ target }) => {
  if (!target.closest("#change-pace")) return;
  select.value = isBrisk() ? MATCHES : CHOICES;
  select.dispatchEvent(new Event("change"));
});
