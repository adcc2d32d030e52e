/** The table's dialogs, which load together once the cards are on the table. */

export { openChooser } from "./chooser.js";
export { openGhosts } from "./ghosts.js";
export { openKeys, openRules } from "./help.js";
export { openResult } from "./result.js";
export { openSettings } from "./settings.js";
export { openShare } from "./share.js";
