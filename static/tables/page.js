// What every page with a table has. The server joins these into one file.

import "./projector.js";
import "./motion.js";
