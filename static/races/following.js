// Another person's game keeps up with him, unless whoever is looking has stepped back or is pointing.

import "../tables/stepping.js";
import { ask, byId, stage } from "../tables/stage.js";

export function keepUp() {
  ask(() => {
    const { follows, live } = byId("controls").dataset;
    return follows && live !== undefined && !stage.querySelector("[data-pointed]") && { method: "get", url: follows };
  });
}
