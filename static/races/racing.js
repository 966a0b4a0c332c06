// A player's page in a race: the countdown, a pause, the others' progress, and the way to what comes next.

import { joinAnyNewRace } from "../groups/new_race.js";
import { ask, byId } from "../tables/stage.js";
import { address, listen } from "../web/listen.js";

const race = byId("race").dataset;
const [hold, words] = [byId("hold"), byId("hold-words")];
const startsAt = performance.now() + Number(race.startsIn);
let isPaused = "paused" in hold.dataset;

function holdOrGo() {
  const seconds = Math.ceil((startsAt - performance.now()) / 1000);
  words.textContent = isPaused ? words.dataset.paused : seconds;
  if (isPaused || seconds > 0) hold.open || hold.showModal();
  else hold.close();
  if (seconds > 0) setTimeout(holdOrGo, 100);
}

// Escape must not get past it.
hold.addEventListener("close", () => (isPaused || performance.now() < startsAt) && holdOrGo());

function inClass(event, before) {
  if (event.race !== race.race) return location.replace(address);
  isPaused = Boolean(event.is_paused);
  holdOrGo();
  // His number may have gone to another device. If it has not, the server leaves him here.
  if (before.seating && event.seating !== before.seating) {
    ask(() => ({ method: "post", url: `${address}/play`, values: { game: byId("game-id").value } }));
  }
}

function inGroup(event, before) {
  byId("rivals").innerHTML = event.tiles[race.race] ?? "";
  // Whoever has finished goes on to a new race. The others are left to finish theirs.
  if (byId("table").dataset.outcome) joinAnyNewRace(event, before);
}

holdOrGo();
if ("isClass" in race) listen(inClass, () => location.replace("/"));
else listen(inGroup, () => (byId("race").hidden = true));
