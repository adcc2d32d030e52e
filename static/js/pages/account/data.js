/** Exporting a player's data, and the two steps that cannot be undone. */

import { get, post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button, note, panel } from "../../lib/elements.js";
import { withFeedback } from "../../lib/feedback.js";
import { formDialog } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { deletePlayer } from "../../lib/player.js";
import { openPage } from "../../lib/page.js";
import { currentPassword, setting } from "./fields.js";
import { afterProof } from "./sign-on.js";

/** @import {Feedback} from "../../lib/feedback.js" */
/** @import {Submit} from "../../lib/forms.js" */
/** @import {Profile} from "../../lib/api-types.js" */

const EXPORT = { href: "/api/v1/players/me/export", download: true };
const BOT_WARNING = t(
  "All of this account's results, past and future, move to the bots' boards. This cannot be undone.",
);
const DELETE_WARNING = t(
  "Your games, results and tokens are deleted, and you leave every board and group. This cannot be undone.",
);

/** @type {(label: string, warning: string, submit: Submit, needsPassword?: boolean) => void} */
const warn = (label, warning, submit, needsPassword) =>
  formDialog(label, () => [el("p", {}, warning), needsPassword && currentPassword()], submit, "danger");

/** @param {Profile} player */
export function botPanel({ guest, bot }) {
  const declare = async () => {
    await post("/accounts/me/bot");
    await openPage(t("This account is now a bot."));
  };
  const about = note(t("If a program plays this account, say so. Bots rank on boards of their own."));
  const ask = button(t("Declare a bot"), () => warn(t("Declare a bot"), BOT_WARNING, declare), "danger");
  return !guest && !bot && panel(t("Bot"), about, el("p", {}, ask));
}

export const dataPanel = (/** @type {Profile} */ player, /** @type {boolean} */ hasPassword) =>
  withFeedback("data", (feedback) => view(player, hasPassword, feedback));

/** @type {(player: Profile, hasPassword: boolean, feedback: Feedback) => HTMLElement} */
function view(player, hasPassword, feedback) {
  /** @type {Submit} */
  const deleteAll = async (proof) => {
    await deletePlayer(proof);
    await openPage(t("Everything is deleted."));
  };
  const askToDelete = () => warn(t("Delete everything"), DELETE_WARNING, deleteAll, hasPassword);
  // A plain link would fetch the data of whoever holds the cookie by now, so the server is first asked who that is.
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    feedback.run(() => get("/players/me").then(() => el("a", EXPORT).click()));
  };
  const download = el("a", { class: "button", ...EXPORT, onclick }, t("Download my data"));
  const settings = [
    setting(
      t("Export"),
      t(
        "One JSON file, with every game and move. Unseen cards are held back while a game is unfinished, or its daily or race is still open.",
      ),
      download,
    ),
    setting(
      t("Delete"),
      t("Remove this player from the server for good."),
      button(
        t("Delete everything"),
        player.guest || hasPassword ? askToDelete : () => feedback.run(() => afterProof(askToDelete)),
        "danger",
      ),
    ),
  ];
  return panel(t("Your data"), el("ul", { class: "lines" }, settings), feedback.view());
}
