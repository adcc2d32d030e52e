/** How a game stands: stuck, ready to finish itself, or over. */

import { get } from "../lib/api.js";
import { REMOVED, matchPath } from "../lib/matches.js";
import { dailyOf } from "../lib/contest.js";
import { t } from "../lib/messages.js";
import { redraw } from "../lib/patch.js";
import { settings } from "../lib/settings.js";
import { celebrate } from "../table/celebrate.js";
import { isWon } from "../table/position.js";
import { ACTIONS, perform } from "./actions.js";
import { casualGamesInPlay, makeHome, openGame } from "./games.js";
import { loadDialogs } from "./lazy.js";
import { canUndo } from "./moves.js";
import { announce, notice } from "./notices.js";
import { playSound } from "./sound.js";
import { current, isSettled, isStuck, tell, watch } from "./state.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Action} from "./actions.js" */
/** @import {Offer, State} from "./types.js" */

/** @type {Record<string, string | undefined>} */
const ENDINGS = { playing: "", won: t("You won!"), resigned: t("You gave up this game"), expired: t("Time ran out") };
const ENDED_ELSEWHERE = t("This game was ended in another tab or on another device");

/** @type {(action: Pick<Action, "label" | "run" | "blocker">, isMain?: boolean) => Offer} */
const offer = (action, isMain) => !action.blocker?.(current) && { ...action, run: () => perform(action), isMain };

/** @type {(state: State, table: Table) => () => Child} Gives the view of its notices. */
export function followOutcome(state, table) {
  const { signal } = state;
  const finishByItself = (/** @type {boolean} */ can) => can && settings.autoFinish && perform(ACTIONS.finish);
  const offerFinish = (/** @type {boolean} */ can) =>
    can && !settings.autoFinish && announce(t("The rest can play itself: press A, or the Finish button."));
  watch(() => state.shown.canFinish && (isSettled(state) || state.delay !== null), finishByItself, signal);
  watch(() => state.shown.canFinish, offerFinish, signal);

  /** @type {Promise<unknown> | undefined} */
  let celebration;
  // With no connection a win is celebrated at once, and its figures follow when the server has it.
  const isWinShown = () =>
    !state.finishing && isWon(state.shown.position) && (state.game.status === "won" || state.delay !== null);
  /** @type {(won: boolean, before?: boolean) => unknown} */
  const cheer = (won, before) => won && before === false && (celebration ??= (playSound("win"), celebrate(table)));
  watch(isWinShown, cheer, signal);

  let [ending, isResultSeen] = ["", false];
  const showResult = async () => {
    isResultSeen = true;
    (await loadDialogs()).openResult(state, ending);
  };
  const result = { label: t("Result"), run: showResult };
  /** @type {(status: string, before?: string) => Promise<unknown>} It is no news if it was opened as over. */
  const onStatus = async (status, before) => {
    const own = state.ending?.version === state.game.version ? state.ending.action : null;
    const isReplaced = before !== undefined && status === "resigned" && own !== "resign";
    const usual = isReplaced && !own ? ENDED_ELSEWHERE : endingOf(state, status);
    const match = status === "resigned" && !own && state.contest?.match;
    ending = match ? await endingInMatch(match, usual, signal) : usual;
    redraw();
    if (!ending || before === undefined) return;
    announce(ending);
    // The notice stays if there is no newer game to follow.
    if (isReplaced) return followNewGame(state, own === null).catch(() => {});
    await celebration;
    if (!isResultSeen && !signal.aborted && !document.querySelector("dialog[open]")) await perform(result);
  };
  watch(() => (state.finishing ? "playing" : state.game.status), onStatus, signal);

  const { undo, retry, resign, deal } = ACTIONS;
  const onward = () => (dailyOf(state.game) && state.game.status !== "won" ? retry : deal);
  return () => [
    notice(isStuck(state) && t("No useful moves are left."), [
      canUndo(state) && offer(undo, true),
      offer(retry),
      offer(resign),
    ]),
    notice(ending, [offer(result, true), offer(onward())]),
  ];
}

/** @type {(state: State, status: string) => string} A host can close a deal with time still on the clock. */
const endingOf = ({ contest }, status) =>
  status === "expired" && contest?.match ? t("This deal has closed") : (ENDINGS[status] ?? t("This game is over"));

/**
 * When a host removes a player, the server gives up their game. Only the match can tell that from their own doing.
 * @type {(contest: {id: string, deal: number}, usual: string, signal: AbortSignal) => Promise<string>}
 */
async function endingInMatch({ id, deal }, usual, signal) {
  const match = await get(matchPath(id), { signal }).catch(() => null);
  if (match && !match.deals[deal - 1].result_hidden) return usual;
  return match?.seat === "removed" ? REMOVED : t("This game is over");
}

/**
 * New game and Retry end the old game. Its other tabs go on to the new one, as does this one if the reply was lost.
 * @type {(state: State, isElsewhere: boolean) => Promise<void>}
 */
async function followNewGame({ game, contest, signal }, isElsewhere) {
  const next = !contest && (await casualGamesInPlay()).find(({ created_at }) => created_at > game.created_at);
  if (!next) return;
  const state = makeHome(await openGame(next, signal));
  if (isElsewhere) tell(state, t("You started a new game elsewhere, and the table has caught up with it."));
}
