/** Notices about what lies beyond the cards: the connection, lost moves and a new daily. */

import { isSignedOut, isUnreachable } from "../lib/api.js";
import { t } from "../lib/messages.js";
import { signInAddress } from "../lib/player.js";
import { today } from "../lib/time.js";
import { isWon } from "../table/position.js";
import { offlineOffer } from "./games.js";
import { awaitsFace } from "./moves.js";
import { notice } from "./notices.js";
import { dismissLoss } from "./queue.js";
import { isOffline, isPlaying } from "./state.js";

/** @import {State} from "./types.js" */

const LOSSES = {
  elsewhere: t(
    "Your last moves were not saved. This game was played on elsewhere, and the table has caught up with it.",
  ),
  ended: t("Your last moves were not saved. They reached the server after the game had ended."),
  refused: t("Your last moves were not saved. The server refused them."),
};

/** Gives the view of a game's news. A match is not to be interrupted by a daily. */
export function followNews(/** @type {State} */ state) {
  const date = state.contest?.daily?.date ?? today();
  return () => [connectionNotice(state), lossNotice(state), !state.contest?.match && newDailyNotice(state, date)];
}

const hasBlankCard = (/** @type {State} */ state) => isUnreachable(state.delay) && awaitsFace(state);

/** @param {State} state */
function connectionNotice(state) {
  const signIn = isSignedOut(state.delay) && { label: t("Sign in"), href: signInAddress(), isMain: true };
  return notice(state.delay && connectionText(state), [signIn, hasBlankCard(state) && offlineOffer(state)]);
}

/** @param {State} state */
function connectionText(state) {
  const { delay, key, contest, shown } = state;
  if (isSignedOut(delay)) return t("You were signed out. Sign in again, and your moves will be sent.");
  if (!key) return t("Reconnecting… Keep this page open: this browser cannot store your moves.");
  if (isOffline(state))
    return isPlaying(state) ? "" : t("This game is saved on your device, and joins your record when you are online.");
  if (isWon(shown.position)) return t("Every card is home. Your moves are safe, and count once they reach the server.");
  if (!hasBlankCard(state))
    return t("Reconnecting… Your moves are safe, and will be sent as soon as the server answers.");
  return contest
    ? t("Reconnecting… Your moves are safe. To keep ranked play fair, new cards come only from the server.")
    : t("Reconnecting… Your moves are safe. This game's new cards come from the server.");
}

/** @param {State} state */
function lossNotice(state) {
  const { loss, game } = state;
  const run = () => dismissLoss(state);
  const text =
    loss?.gameId === game.id ? LOSSES[loss.cause] : t("The last moves of an earlier game could not be saved.");
  return notice(loss && text, [{ label: t("OK"), run }], run);
}

/** @type {(state: State, date: string) => HTMLElement} The date is the daily's on the table, or that of the game's opening. */
function newDailyNotice({ contest, game }, date) {
  const daily = contest?.daily;
  const text =
    daily && game.status === "playing"
      ? t("A new daily deal is open. This game still counts for the day it began.")
      : t("A new daily deal is open.");
  const href = daily ? `/play?daily=${daily.rules}` : "/daily";
  return notice(today() > date && text, [{ label: t("Play it"), href, isMain: true }]);
}
