// The teacher's table follows what she does in any other tab, and what the room answers.

import "../tables/stepping.js";
import { ask, byId } from "../tables/stage.js";
import { address, listen, seldom } from "./listen.js";

const revisionIn = (id) => Number(byId(id).dataset.revision);

byId("count").addEventListener("htmx:finally:request", () =>
  ask(() => (byId("scoreboard") || revisionIn("revision") > revisionIn("controls")) && { method: "get", url: address }),
);
listen(seldom(() => htmx.trigger(byId("count"), "look")));
