/** Asking a guest what to call them on the boards. */

import { request } from "./api.js";
import { selectAll } from "./focus.js";
import { form, nameField } from "./forms.js";
import { t } from "./messages.js";

/** @import {Profile} from "./api-types.js" */

/** @type {(name: string) => Promise<Profile>} */
export const renamePlayer = (name) => request("PATCH", "/players/me", { body: { name } });

/**
 * @param {Profile} player
 * @param {() => unknown} [onRename]
 */
export function nameForm(player, onRename) {
  const rename = async (/** @type {Record<string, string>} */ typed) => {
    const { name } = await renamePlayer(typed.name);
    await onRename?.();
    return t("You are on the board as {name}.", { name });
  };
  const name = nameField(t("Your name on the board"), player.name, { onfocus: selectAll });
  return form(name, t("Save"), rename, { look: "", inline: true });
}
