/** An account's password, its recovery code, and signing out. */

import { post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button, panel } from "../../lib/elements.js";
import { form, formDialog } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { signOut } from "../../lib/player.js";
import { openPage } from "../../lib/page.js";
import { currentPassword, newPassword, setting } from "./fields.js";
import { mayHaveUnsavedCode, renewCode } from "./recovery-code.js";

/** @import {Profile} from "../../lib/api-types.js" */
/** @import {RecoveryCodes} from "./recovery-code.js" */
/** @import {Submit} from "../../lib/forms.js" */

export const signOutButton = () =>
  form([], t("Sign out"), () => signOut().then(() => openPage(t("You are signed out."))), { look: "" });

/** @type {(player: Profile, codes: RecoveryCodes) => HTMLElement} */
export function securityPanel(player, codes) {
  /** @type {Submit} */
  const savePassword = async (passwords) => {
    await post("/accounts/me/password", passwords);
    await openPage(t("Your password is changed, and your other devices are signed out."));
  };
  const onSaved = () => openPage(t("Your old recovery code no longer works."));
  const changePassword = () =>
    formDialog(t("Change password"), () => [currentPassword(t("Current password")), newPassword()], savePassword);
  const changeCode = () =>
    formDialog(
      t("Get a new code"),
      () => currentPassword(),
      ({ password }) =>
        codes.issue({ account: player.id, typed: { name: player.name }, ask: () => renewCode(password), onSaved }),
    );
  const settings = [
    setting(
      t("Password"),
      t("Changing it signs out your other devices."),
      button(t("Change password"), changePassword),
    ),
    setting(
      t("Recovery code"),
      t("A new one takes the place of the old one."),
      button(t("Get a new code"), changeCode),
    ),
  ];
  const warning = t(
    "You may not have saved your recovery code. Without it, a forgotten password cannot be replaced. Get a new code now.",
  );
  return panel(
    t("Security"),
    mayHaveUnsavedCode(player) && el("p", { class: "notice error" }, warning),
    el("ul", { class: "lines" }, settings),
  );
}
