/** The dialogs load on first use. That fails with no connection, or once the server has a newer version. */

import { t } from "../lib/messages.js";

export const loadDialogs = () =>
  import("./dialogs/index.js").catch(() => {
    throw new Error(t("That part of the page could not be loaded. Reload to get it; your game is kept."));
  });
