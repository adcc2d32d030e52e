/** An account's password, its recovery code, and signing out. */

import { post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button, panel } from "../../lib/elements.js";
import { form, formDialog, switchField } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { signOut } from "../../lib/player.js";
import { openPage } from "../../lib/page.js";
import { currentPassword, newPassword, setting } from "./fields.js";
import { mayHaveUnsavedCode, renewCode } from "./recovery-code.js";

/** @import {Profile} from "../../lib/api-types.js" */
/** @import {RecoveryCodes} from "./recovery-code.js" */

export const signOutButton = () =>
  form([], t("Sign out"), () => signOut().then(() => openPage(t("You are signed out."))), { look: "" });

function changePassword() {
  let revoke_tokens = true;
  const why = t("Programs that use them stop working. Keep them only if nobody else had your password.");
  const fields = () => [
    currentPassword(t("Current password")),
    newPassword(),
    switchField(t("Revoke my API tokens too"), why, revoke_tokens, (isOn) => (revoke_tokens = isOn)),
  ];
  formDialog(t("Change password"), fields, async (passwords) => {
    await post("/accounts/me/password", { ...passwords, revoke_tokens });
    await openPage(t("Your password is changed, and your other devices are signed out."));
  });
}

/** @type {(player: Profile, codes: RecoveryCodes) => HTMLElement} */
export function securityPanel(player, codes) {
  const onSaved = () => openPage(t("Your old recovery code no longer works."));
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
