import "../rounds/answering.js";
import "../tables/dialogs.js";
