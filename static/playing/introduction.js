// What a newcomer to a game gets: How to play before it starts, and the rule beside her first matches.

import { byId } from "../tables/stage.js";
import { thisBrowser } from "../web/memory.js";

const HELPED_MATCHES = 3;
const introduction = byId("introduction");
const name = `matches found in ${introduction.dataset.game}`;
const found = () => Number(thisBrowser.recall(name));
const showHelp = () => document.body.classList.toggle("first-game", found() < HELPED_MATCHES);

export function countMatch() {
  thisBrowser.remember(name, found() + 1);
  showHelp();
}

// A tap anywhere starts.
introduction.addEventListener("click", () => introduction.close());
introduction.addEventListener("close", () => thisBrowser.remember(name, found()));
byId("how-to-play").addEventListener("click", () => introduction.showModal());

if (thisBrowser.recall(name) === null && !byId("table").dataset.outcome) introduction.showModal();
showHelp();
