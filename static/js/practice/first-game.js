/** The first game: a deal that cannot be lost, in which each rule is learnt by doing it. */

import { leaveFor } from "../lib/feedback.js";
import { after, renewableSignal } from "../lib/lifetime.js";
import { plural, t } from "../lib/messages.js";
import { ACTIONS } from "../play/actions.js";
import { finish } from "../play/coach.js";
import { enqueue } from "../play/queue.js";
import { playSound } from "../play/sound.js";
import { update, watch } from "../play/state.js";
import { celebrate } from "../table/celebrate.js";
import { faceDownCount, findCard, readMove } from "../table/position.js";
import { describeMove } from "../table/words.js";
import { easyMove, nextTip } from "./tips.js";

/** @import {Action} from "../play/actions.js" */
/** @import {State} from "../play/types.js" */
/** @import {Panel, Teacher} from "./page.js" */

const HELP_AFTER_MS = 6000;

/** @type {Action} */
const REAL_GAME = { label: t("Play a real game"), icon: "add", keys: ["n"], run: () => leaveFor("/play?rules=draw1") };

/** A game finishes itself only once every card has been seen. */
function playTheRest(/** @type {State} */ state) {
  const { down } = state.shown.position.piles.stock;
  if (down.includes(null) && !state.unsent.some(({ move }) => move === "draw"))
    enqueue(
      state,
      down.map(() => ({ move: "draw" })),
    );
  return finish(state);
}

/** @type {Teacher} */
export function teachFirstGame(state, table) {
  const { signal } = state;
  const hidden = () => faceDownCount(state.shown.position);
  const isWon = () => state.game.status === "won" && !state.finishing;
  const tip = () => (hidden() ? nextTip(state.shown) : null);
  let isHelping = false;
  const help = () => ((isHelping = true), update(state));
  const pointedMove = () => tip()?.move ?? (isHelping && hidden() ? easyMove(state.shown.position) : null);
  const helpMe = { ...ACTIONS.hint, label: t("Help me"), run: help };
  const finishIt = { ...ACTIONS.finish, blocker: undefined, run: () => playTheRest(state) };

  const pause = renewableSignal(signal);
  const waitToHelp = () => ((isHelping = false), after(HELP_AFTER_MS, help, pause()));
  watch(() => JSON.stringify(state.shown.position.piles), waitToHelp, signal);
  const point = (/** @type {string | null} */ move) => {
    const card = move && readMove(state.lookup, move)?.card;
    table.mark("pointed", card ? findCard(state.shown.position, card) : null, move && !card ? ["stock"] : [], 1);
  };
  watch(pointedMove, point, signal);
  /** @type {(won: boolean, before?: boolean) => unknown} */
  const cheer = (won, before) => won && before === false && (playSound("win"), celebrate(table));
  watch(isWon, cheer, signal);

  /** @returns {Panel} */
  const read = () => {
    const move = pointedMove();
    const unseen = move ? t("Hint: {move}.", { move: describeMove(state.lookup, move) }) : "";
    if (isWon()) {
      const text = t("Every card is home. Now you know how to play!");
      return { mood: "good", title: t("You won!"), text, actions: [REAL_GAME], main: REAL_GAME };
    }
    if (!hidden()) {
      const [title, text] = [
        t("You found them all!"),
        t("The rest is easy. Press Finish, and watch the cards fly home."),
      ];
      return { mood: "good", title, text, actions: state.game.status === "playing" ? [finishIt] : [], main: finishIt };
    }
    const onYourOwn = {
      title: t("Now you try!"),
      text: plural(
        "Tap cards to send them home. Can you find the last hidden card?",
        "Tap cards to send them home. Can you find all {count} hidden cards?",
        hidden(),
      ),
    };
    const { title, text } = tip() ?? onYourOwn;
    return { title, text, unseen, actions: tip() ? [ACTIONS.undo] : [ACTIONS.undo, helpMe] };
  };
  return () => ({ title: t("Your first game"), panel: read() });
}
