// A saved deal or lesson.

import "../tables/stepping.js";
import { serve } from "./contents.js";

// A dialog is the same at every step of a scene.
serve((screens, link) => screens[link] ?? screens[link.split("?")[0]]);
