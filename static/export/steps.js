// A saved deal or lesson.

import "../tables/stepping.js";
import { serve } from "./contents.js";

// The slider sends its step as a value, and the list of scenes is kept under the scene's own link.
serve((screens, link, values) => screens[link === "scenes" ? values.link : "step" in values ? `${link}?step=${values.step}` : link]);
