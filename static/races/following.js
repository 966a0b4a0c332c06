// Another person's game keeps up with him, unless whoever is looking has stepped back or is pointing.

import "../tables/stepping.js";
import { ask, byId } from "../tables/stage.js";
import { tapped, wordOf } from "../tables/tapping.js";

export function keepUp() {
  ask(() => {
    const { follows, live, here } = byId("controls").dataset;
    if (!follows || live === undefined) return;
    // While she points the table stays, but it has to learn that it is no longer live.
    const point = wordOf(tapped());
    return point ? { method: "get", url: here.split("&point=")[0], values: { point } } : { method: "get", url: follows };
  });
}
