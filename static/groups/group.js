// A group's page changes as its members play, and a new race takes everyone who is here.

import { today } from "../web/calendar.js";
import { address, listen, seldom } from "../web/listen.js";
import { joinAnyNewRace } from "./new_race.js";

const board = document.getElementById("board");
const look = seldom(() => htmx.ajax("get", address, { source: board, values: { today: today() } }));

const drawn = { race: document.getElementById("after").value };

listen((event, before) => joinAnyNewRace(event, { ...drawn, ...before }) || look());

// Who is in the group may have changed since the page was drawn.
const members = document.getElementById("members");
members.addEventListener("toggle", () => {
  if (members.open) htmx.ajax("get", `${address}/members`, { source: members, target: "#member-list" });
});
