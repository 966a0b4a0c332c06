// A friend's game, as he plays it.

import { keepUp } from "../races/following.js";
import { listen, seldom } from "../web/listen.js";
import { joinAnyNewRace } from "./new_race.js";

const look = seldom(keepUp);
listen((event, before) => joinAnyNewRace(event, before) || look());
