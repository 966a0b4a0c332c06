// The teacher's table follows what she does in any other tab, and what the room answers.

import { keepUp } from "../races/following.js";
import { ask, byId } from "../tables/stage.js";
import { address, listen, seldom } from "../web/listen.js";

const STUCK_LOOK_MS = 5000;

const revisionIn = (id) => Number(byId(id).dataset.revision);

byId("count").addEventListener("htmx:finally:request", () => {
  ask(() => (byId("scoreboard") || revisionIn("revision") > revisionIn("controls")) && { method: "get", url: address });
  keepUp();
});
const look = seldom(() => htmx.trigger(byId("count"), "look"));
listen(look);
// A student who is stuck makes no news.
setInterval(() => byId("playing") && look(), STUCK_LOOK_MS);
