/** The ways into an account: making one, signing in, and recovering one. */

import { post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { note, panel } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { field, form, formDialog } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { isMembersOnly } from "../../lib/operator.js";
import { ensurePlayer, setPlayer } from "../../lib/player.js";
import { queryValue } from "../../lib/choice.js";
import { openPage } from "../../lib/page.js";
import { accountName, currentPassword, newPassword } from "./fields.js";
import { renewCode } from "./recovery-code.js";
import { prepareSwitch } from "./switching.js";

/** @import {RecoveryCodes} from "./recovery-code.js" */
/** @import {Submit} from "../../lib/forms.js" */
/** @import {Profile} from "../../lib/api-types.js" */

/** The page that sent the player here, if it is one of this site's. */
function nextPage() {
  const next = queryValue("next") ?? "";
  return /^\/(?!account\b)(\w|\?|$)/.test(next) ? next : null;
}

/**
 * Go back to that page. With none, stay, and tell the news.
 * @param {string} news
 */
export function carryOn(news) {
  const next = nextPage();
  return next ? leaveFor(next, { replace: true }) : openPage(news);
}

/** @type {(guest: Profile | null, codes: RecoveryCodes) => HTMLElement} */
export function registerPanel(guest, codes) {
  /** @type {Submit} */
  const register = async ({ name, password }) => {
    await codes.issue({
      account: (await ensurePlayer()).id,
      typed: { name, password },
      ask: async () => {
        const account = await post("/accounts", { name, password });
        setPlayer(account);
        return account.recovery_code;
      },
      askAgain: () => renewCode(password),
      onSaved: () => carryOn(t("Your account is ready, with everything that you have played.")),
    });
  };
  return panel(
    t("Make an account"),
    note(t("Keep your games and your streak, own your name, and play on any device. No e-mail is needed.")),
    form([accountName(guest?.name), newPassword(t("Password"), "password")], t("Make my account"), register),
  );
}

/** A link brings its code in the fragment, which is never sent. */
export const invitationInAddress = () => new URLSearchParams(location.hash.slice(1)).get("invitation") ?? "";

/** @param {RecoveryCodes} codes */
export function invitationPanel(codes) {
  /** @type {Submit} */
  const register = async (typed) => {
    const { name, password } = typed;
    const enter = (/** @type {string} */ path, /** @type {object} */ body) =>
      post(path, body).then((account) => (setPlayer(account), account));
    await codes.issue({
      account: name,
      typed,
      ask: async () => (await enter("/accounts", typed)).recovery_code,
      askAgain: () => enter("/sessions", { name, password }).then(() => renewCode(password)),
      onSaved: () => leaveFor(nextPage() ?? "/", { replace: true }),
    });
  };
  const code = { name: "invitation", value: invitationInAddress(), autocomplete: "off", spellcheck: "false" };
  const fields = [field(t("Invitation"), code), accountName(), newPassword(t("Password"), "password")];
  return panel(
    t("Make an account"),
    note(t("You need an invitation to make an account here.")),
    form(fields, t("Make my account"), register, { look: code.value ? "primary" : "" }),
  );
}

/**
 * @param {Profile | null} guest
 * @param {RecoveryCodes} codes
 * @param {string} [knownName] Of the account that this browser was signed out of.
 */
export function signInPanel(guest, codes, knownName) {
  /** @type {Submit} */
  const signIn = async (credentials) => {
    const becomeAccount = await prepareSwitch(guest);
    if (!becomeAccount) return;
    await becomeAccount("/sessions", credentials);
    await carryOn(t("You are signed in."));
  };
  /** @type {Submit} */
  const recover = async (proof) => {
    const { name, new_password: password } = proof;
    const becomeAccount = await prepareSwitch(guest);
    if (!becomeAccount) return;
    const ask = async (recovery_code = proof.recovery_code) =>
      (await becomeAccount("/accounts/recovery", { ...proof, recovery_code })).recovery_code;
    await codes.issue({
      account: name,
      typed: proof,
      ask,
      // The new password may also be the old one, so signing in with it does not show that the others are signed out.
      askAgain: () =>
        becomeAccount("/sessions", { name, password })
          .then(() => renewCode(password))
          .then(ask),
      onSaved: () => carryOn(t("Your password is changed, and you are signed in.")),
    });
  };
  const askForCode = () => {
    const intro = t("This signs out every other device and revokes your API tokens. You will get a new recovery code.");
    const code = { name: "recovery_code", autocomplete: "off", spellcheck: "false" };
    const fields = () => [el("p", {}, intro), accountName(knownName), field(t("Recovery code"), code), newPassword()];
    formDialog(t("Recover my account"), fields, recover);
  };
  const whatComes = guest
    ? t("You can bring the games that you have played as this guest.")
    : t("Its games, streak and groups all come with it.");
  return panel(
    t("Sign in"),
    note(t("Carry on with your account."), " ", whatComes),
    form([accountName(knownName), currentPassword()], t("Sign in"), signIn, {
      look: knownName || (isMembersOnly && !guest && !invitationInAddress()) ? "primary" : "",
    }),
    el("button", { class: "text-button", onclick: askForCode }, t("Forgot your password?")),
  );
}
