/** Asking a guest what to call them on the boards. */

import { request } from "./api.js";
import { form, nameField } from "./forms.js";
import { t } from "./messages.js";

/** @import {Profile} from "./api-types.js" */

/** Whether the player still has the name that the server made up. */
export const isUnnamed = (/** @type {Profile} */ { unnamed }) => unnamed;

/**
 * @param {Profile} player
 * @param {() => unknown} [onRename]
 */
export function nameForm(player, onRename) {
  const rename = async (/** @type {Record<string, string>} */ body) => {
    const { name } = await request("PATCH", "/players/me", { body });
    await onRename?.();
    return t("You are on the board as {name}.", { name });
  };
  const name = nameField(t("Your name on the board"), player.name, { onfocus: ({ target }) => target.select() });
  return form(name, t("Save"), rename, { look: "", inline: true });
}
