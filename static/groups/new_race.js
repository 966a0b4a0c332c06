// A race that starts while a member is here takes him to it.

import { address } from "../web/listen.js";

/** Given an event and the one before it. Says whether he is on his way. */
export function joinAnyNewRace(event, before) {
  const isNew = event.is_starting && "race" in before && event.race !== before.race;
  if (isNew) htmx.ajax("post", `${address}/race`, { source: document.body, swap: "none" });
  return isNew;
}
