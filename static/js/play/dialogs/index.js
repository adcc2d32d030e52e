/** The table's dialogs, which load together on first use. */

export { openChooser } from "./chooser.js";
export { openKeys, openRules } from "./help.js";
export { openSettings } from "./settings.js";
export { openShare } from "./share.js";
