// A saved deal or lesson.

import "../tables/stepping.js";
import { serve } from "./contents.js";

// The list of scenes is kept under the scene's own link. The slider and an answer send values.
serve((screens, link, values) => {
  if (link === "scenes") return screens[values.link];
  const [place, written] = link.split("?");
  const query = new URLSearchParams(written);
  for (const name of ["step", "ask"]) if (name in values) query.set(name, values[name]);
  if ("ask" in values) query.delete("point");
  return screens[`${place}?${query}`];
});
