// What a newcomer to a game gets: How to play before it starts, and the rule beside her first matches.

import { byId } from "../tables/stage.js";

const HELPED_MATCHES = 3;
const introduction = byId("introduction");
const name = `matches found in ${introduction.dataset.game}`;
const found = () => Number(localStorage.getItem(name));
const showHelp = () => document.body.classList.toggle("first-game", found() < HELPED_MATCHES);

export const hasStarted = () => !introduction.open || localStorage.getItem(name) !== null;

export function countMatch() {
  localStorage.setItem(name, found() + 1);
  showHelp();
}

// A tap anywhere starts.
introduction.addEventListener("click", () => introduction.close());
introduction.addEventListener("close", () => localStorage.setItem(name, found()));
byId("how-to-play").addEventListener("click", () => introduction.showModal());

if (localStorage.getItem(name) === null && !byId("table").dataset.outcome) introduction.showModal();
showHelp();
