/** Single sign-on: leaving for the provider, and an account's link to it. */

import { get, post, request } from "../../lib/api.js";
import { queryValue } from "../../lib/choice.js";
import { confirmDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, note, panel } from "../../lib/elements.js";
import { leaveFor, withFeedback } from "../../lib/feedback.js";
import { formDialog } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { sendAll } from "../../lib/outbox.js";
import { openPage } from "../../lib/page.js";
import { currentPassword, newPassword, setting } from "./fields.js";
import { renewCode } from "./recovery-code.js";

/** @import {NewSignOn, Profile, SignOnStatus} from "../../lib/api-types.js" */
/** @import {RecoveryCodes} from "./recovery-code.js" */

export const SIGN_ON = "/sign-on";
/** In the tab's own storage, so that two tabs each return to their own page, and the provider is not told of it. */
export const NEXT = "klondike.next";

/** @param {Partial<NewSignOn>} options */
async function leaveForProvider(options) {
  await sendAll();
  const { url } = await post(SIGN_ON, options);
  sessionStorage.setItem(NEXT, queryValue("next") ?? "");
  await leaveFor(url);
}

/** @param {SignOnStatus} status */
export const signOnButtons = ({ provider }) =>
  withFeedback("sign-on", (leaving) => {
    const go = (/** @type {boolean} */ ask_again) => () => leaving.run(() => leaveForProvider({ ask_again }));
    const label = provider ? t("Sign in with {provider}", { provider }) : t("Sign in with single sign-on");
    const another = el("button", { class: "text-button", onclick: go(true) }, t("Use another account"));
    return el(
      "div",
      { class: "stack" },
      leaving.view(),
      el("div", { class: "row" }, button(label, go(false), "primary"), another),
    );
  });

/** @type {(status: SignOnStatus, guest: Profile | null) => HTMLElement | false} */
export const signOnPanel = (status, guest) =>
  status.offered &&
  panel(
    t("Single sign-on"),
    note(t("No new password is needed."), " ", guest && t("The first time, you keep all that you have played here.")),
    signOnButtons(status),
  );

/**
 * An account with no password shows who it is by a visit to the provider, unless it has only just come from there.
 * @param {() => unknown} proceed
 */
export async function afterProof(proceed) {
  /** @type {SignOnStatus} */
  const { has_password, linked, confirmed } = await get(SIGN_ON);
  if (has_password || !linked || confirmed) proceed();
  else if (await confirmDialog(t("Is it you?"), t("Sign in again first, to show that it is you."), t("Sign in")))
    await leaveForProvider({ ask_again: true });
}

/** @type {(player: Profile, codes: RecoveryCodes) => void} */
function askForPassword({ id, name }, codes) {
  formDialog(t("Add a password"), newPassword, (typed) =>
    codes.issue({
      account: id,
      typed: { name, ...typed },
      ask: async () => (await post("/accounts/me/first-password", typed)).recovery_code,
      askAgain: () => renewCode(typed.new_password),
      onSaved: () => openPage(t("You can now sign in with your name and password too.")),
    }),
  );
}

const askToLink = () =>
  formDialog(t("Link account"), currentPassword, ({ password }) =>
    leaveForProvider({ link: true, password, ask_again: true }),
  );

const askToUnlink = () =>
  formDialog(t("Unlink account"), currentPassword, async (body) => {
    await request("DELETE", "/accounts/me/sign-on", { body });
    await openPage(t("You now sign in with your password alone."));
  });

/** @type {(status: SignOnStatus, player: Profile, codes: RecoveryCodes) => Element} */
export const linkPanel = ({ provider, linked, has_password, may_add_password }, player, codes) =>
  withFeedback("link", (asking) => {
    const addPassword = () => asking.run(() => afterProof(() => askForPassword(player, codes)));
    const unlinked = has_password
      ? t("Link it to sign in without your password. You keep all your games.")
      : t("This account's provider is no longer in use here. A moderator can give you a recovery code.");
    const lines = [
      setting(
        provider || t("Sign-in provider"),
        linked ? t("It is linked to this account.") : unlinked,
        has_password && (linked ? button(t("Unlink account"), askToUnlink) : button(t("Link account"), askToLink)),
      ),
      may_add_password &&
        setting(
          t("Password"),
          t("With one, you can sign in without the provider, and unlink it."),
          button(t("Add a password"), addPassword),
        ),
    ];
    return panel(t("Single sign-on"), el("ul", { class: "lines" }, lines), asking.view());
  });
