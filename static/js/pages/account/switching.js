/** Taking this browser from its guest to another player, with or without the guest's games. */

import { get, isSignedOut, post } from "../../lib/api.js";
import { contestOf } from "../../lib/contest.js";
import { COPIES, tidyCopies } from "../../lib/copies.js";
import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, note } from "../../lib/elements.js";
import { t } from "../../lib/messages.js";
import { isMembersOnly } from "../../lib/operator.js";
import { sendAll } from "../../lib/outbox.js";
import { setPlayer } from "../../lib/player.js";
import { handOver, storeOf } from "../../lib/storage.js";

/** @import {PageGameView, PageGroupSummary, Profile} from "../../lib/api-types.js" */
/** @import {Dialog} from "../../lib/dialog.js" */
/** @typedef {(path: string, proof: Record<string, string>) => Promise<any>} Switch Gives the reply. */

const GAMES_LOOKED_AT = 20;
const WHAT_COMES = t(
  "This guest's games can come with you. Dailies, races and matches come as unranked games, and an unfinished one is given up.",
);
const WHAT_STAYS = t(
  "Its places on boards, its streak, its puzzles, its matches and its groups stay behind, and this device cannot go back to them. To keep those, make this guest an account instead.",
);

/** Whether the guest has more than an untouched deal to lose. */
async function hasPlayed() {
  if (isMembersOnly) return true; // the server does not say
  await sendAll();
  /** @type {[PageGameView, PageGroupSummary] | null} */
  const owned = await Promise.all([get(`/games?limit=${GAMES_LOOKED_AT}`), get("/groups")]).catch((error) =>
    isSignedOut(error) ? null : Promise.reject(error),
  );
  if (!owned) return false;
  const [games, groups] = owned;
  const hasGames = games.next_cursor !== null || games.items.some((game) => game.version > 0 || contestOf(game));
  return hasGames || groups.items.length > 0 || tidyCopies().length > 0;
}

function askAboutGames() {
  const actions = (/** @type {Dialog} */ { close }) => [
    button(t("Leave them behind"), () => close("leave")),
    button(t("Bring my games"), () => close("bring"), "primary", { autofocus: true }),
  ];
  return openDialog(t("Bring your games?"), () => [el("p", {}, WHAT_COMES), note(WHAT_STAYS)], { actions }).closed;
}

/**
 * A guest with something to lose is asked first.
 * @param {Profile | null} present Whom the browser holds now.
 * @returns {Promise<Switch | null>} The way to sign in as they chose, or null if they would rather not.
 */
export async function prepareSwitch(present) {
  const answer = present?.guest && !present.banned && (await hasPlayed()) ? await askAboutGames() : "leave";
  if (!answer) return null;
  return async (path, proof) => {
    const player = await post(path, { ...proof, bring_games: answer === "bring" });
    setPlayer(player);
    if (present && answer === "bring" && player.id !== present.id) {
      const left = storeOf(present.id);
      handOver(left, storeOf(player.id), left.keys(COPIES));
    }
    return player;
  };
}
