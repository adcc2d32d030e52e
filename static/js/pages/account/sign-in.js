/** The ways into an account: making one, signing in, and recovering one. */

import { get, isSignedOut, post } from "../../lib/api.js";
import { contestOf } from "../../lib/contest.js";
import { confirmDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { note, panel } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { field, form, formDialog } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { ensurePlayer, setPlayer } from "../../lib/player.js";
import { queryValue } from "../../lib/choice.js";
import { openPage } from "../../lib/page.js";
import { accountName, currentPassword, newPassword } from "./fields.js";
import { renewCode } from "./recovery-code.js";

/** @import {RecoveryCodes} from "./recovery-code.js" */
/** @import {Submit} from "../../lib/forms.js" */
/** @import {PageGameView, PageGroupSummary, Profile} from "../../lib/api-types.js" */

const GAMES_LOOKED_AT = 20;
const LEFT_BEHIND = t(
  "The guest in this browser has games or groups of its own. They will not move to the account, and you will not be able to come back to them. To keep them, cancel and make a new account instead.",
);

/**
 * Go back to the page that sent the player here, if it is one of this site's. Otherwise stay, and tell the news.
 * @param {string} news
 */
function carryOn(news) {
  const next = queryValue("next") ?? "";
  const isOurs = /^\/(?!account\b)(\w|\?|$)/.test(next);
  return isOurs ? leaveFor(next, { replace: true }) : openPage(news);
}

/**
 * Whether the browser may go to an account. A guest who has more than an untouched deal to lose is asked first.
 * @param {Profile | null} guest
 */
async function mayLeave(guest) {
  if (!guest) return true;
  /** @type {[PageGameView, PageGroupSummary] | null} */
  const owned = await Promise.all([get(`/games?limit=${GAMES_LOOKED_AT}`), get("/groups")]).catch((error) =>
    isSignedOut(error) ? null : Promise.reject(error),
  );
  if (!owned) return true;
  const [games, groups] = owned;
  const hasPlayed = games.next_cursor !== null || games.items.some((game) => game.version > 0 || contestOf(game));
  return (
    (!hasPlayed && groups.items.length === 0) ||
    confirmDialog(t("Leave this guest behind?"), LEFT_BEHIND, t("Sign in anyway"))
  );
}

/**
 * A request whose reply is the account that this browser now holds.
 * @param {string} path
 * @param {Record<string, string>} body
 */
async function becomeAccount(path, body) {
  const account = await post(path, body);
  setPlayer(account);
  return account;
}

/** @type {(guest: Profile | null, codes: RecoveryCodes) => HTMLElement} */
export function registerPanel(guest, codes) {
  /** @type {Submit} */
  const register = async ({ name, password }) => {
    await codes.issue({
      account: (await ensurePlayer()).id,
      typed: { name, password },
      ask: async () => (await becomeAccount("/accounts", { name, password })).recovery_code,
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

/**
 * @param {Profile | null} guest
 * @param {RecoveryCodes} codes
 * @param {string} [knownName] Of the account that this browser was signed out of.
 */
export function signInPanel(guest, codes, knownName) {
  /** @type {Submit} */
  const signIn = async (credentials) => {
    if (!(await mayLeave(guest))) return;
    await becomeAccount("/sessions", credentials);
    await carryOn(t("You are signed in."));
  };
  /** @type {Submit} */
  const recover = async (proof) => {
    const { name, new_password: password } = proof;
    if (!(await mayLeave(guest))) return;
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
    ? t("What you have played as this guest stays behind.")
    : t("Its games, streak and groups all come with it.");
  return panel(
    t("Sign in"),
    note(t("Carry on with your account."), " ", whatComes),
    form([accountName(knownName), currentPassword()], t("Sign in"), signIn, { look: knownName ? "primary" : "" }),
    el("button", { class: "text-button", onclick: askForCode }, t("Forgot your password?")),
  );
}
