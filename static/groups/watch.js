// A friend's game, as he plays it.

import { keepUp } from "../races/following.js";
import { listen, seldom } from "../web/listen.js";

listen(seldom(keepUp));
