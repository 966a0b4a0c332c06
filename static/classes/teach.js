// The teacher's page. While a round runs, its scoreboard keeps itself up to date.

import "../tables/stepping.js";
import { ask, byId, isBusy } from "../tables/stage.js";

const REFRESH_MS = 1000;

setInterval(() => {
  if (!isBusy()) ask(() => byId("scoreboard") && { method: "get", url: byId("scoreboard").dataset.refresh });
}, REFRESH_MS);
