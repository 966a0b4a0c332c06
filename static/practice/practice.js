import "../tables/answering.js";
import "../tables/dialogs.js";
