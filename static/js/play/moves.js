/** Turning what the player does into moves, in order, and dropping none of it. */

import { after, renewableSignal } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { settings } from "../lib/settings.js";
import { bestTarget, runThatFits, safeMove, stockMove, targetsOf } from "../table/lookup.js";
import { cardAt, findCard, homeOf, isFoundation, moveText, readMove } from "../table/position.js";
import { describeMove, describeStep, whyNoDraw, whyNot } from "../table/words.js";
import { enqueue } from "./queue.js";
import { isPaused, isPlaying, isSettled, onChange, tell, update, versionOf, watch } from "./state.js";

/** @import {Spot} from "../table/types.js" */
/** @import {Input, State, Unsent} from "./types.js" */

const AUTO_PLAY_PAUSE_MS = 160;

/** @param {State} state */
export function mountMoves(state) {
  const pause = renewableSignal(state.signal);
  const waitToAutoPlay = () => after(AUTO_PLAY_PAUSE_MS, () => settings.autoPlay && autoPlay(state), pause());
  watch(() => state.shown, waitToAutoPlay, state.signal);
  onChange(() => runNextInput(state), state.signal);
}

/** This tab's last move, unless the game has moved on without it. */
const ownMove = (/** @type {State} */ state) => (state.lastMove?.version === versionOf(state) ? state.lastMove : null);

export const canUndo = (/** @type {State} */ state) =>
  state.lookup.undo && isPlaying(state) && (state.shown.steps.length > 0 || state.game.legal_moves.includes("undo"));

export const canRedo = (/** @type {State} */ state) =>
  isPlaying(state) && state.undone.length > 0 && ownMove(state) !== null;

/** @param {State} state */
export function draw(state) {
  take(state, () => {
    const move = stockMove(state.shown.position);
    return move ? [{ move }] : { text: whyNoDraw(state.shown.position) };
  });
}

/** Take back the player's last move, with whatever auto-play made of it. */
export function undo(/** @type {State} */ state) {
  take(state, () => {
    if (!state.lookup.undo) return { text: t("These rules do not allow undo.") };
    const { steps } = state.shown;
    const own = steps.findLastIndex((step) => !step.isAutomatic);
    if (steps.length) return steps.slice(Math.max(0, own)).map(() => ({ move: "undo" }));
    if (isSettled(state) && canUndo(state)) return [{ move: "undo" }];
    return { text: t("There is no move to undo."), awaitsServer: true };
  });
}

/** @param {State} state */
export function redo(state) {
  take(state, () =>
    canRedo(state) ? state.undone.slice(-1).map((move) => ({ move })) : { text: t("There is no move to redo.") },
  );
}

/**
 * Move a card to a pile or, with no pile, to its best place. Any foundation stands for the card's own.
 * @param {State} state
 * @param {Spot} from
 * @param {string} [to]
 * @param {boolean} [orBeneath] If the card does not fit on a tableau pile but one beneath it does, move that one.
 */
export function moveCard(state, from, to, orBeneath = false) {
  const pressed = cardAt(state.shown.position, from);
  take(state, () => {
    const { position } = state.shown;
    const found = pressed ? findCard(position, pressed) : from;
    if (!found || found.index >= position.piles[found.pile].up.length) return null;
    const spot = (orBeneath && to && runThatFits(position, found, to)) || found;
    const card = cardAt(position, spot);
    const pile = card && to && isFoundation(to) ? homeOf(state.lookup, card) : (to ?? bestTarget(position, spot));
    if (pile === spot.pile) return null;
    if (card && pile && targetsOf(position, spot).includes(pile)) return [{ move: moveText(card, pile) }];
    return { text: whyNot(position, spot, pile), spot, awaitsServer: awaitsFace(state) };
  });
}

/** Whether a card has turned up that the server has yet to name. */
export const awaitsFace = (/** @type {State} */ { shown }) =>
  Object.values(shown.position.piles).some(({ up }) => up.includes(null));

/** Send every safe card to its foundation, those that this uncovers too. Undo takes them back together. */
export function sendSafeCards(/** @type {State} */ state) {
  /** @type {(isAutomatic: boolean, text: string) => Input} */
  const sendOne = (isAutomatic, text) => () => {
    const move = safeMove(state.shown.position, []);
    return move ? [{ move, isAutomatic }] : { text, awaitsServer: awaitsFace(state) };
  };
  const [first, rest] = [sendOne(false, t("No card can safely go to a foundation now.")), sendOne(true, "")];
  first.next = rest.next = rest;
  take(state, first);
}

/** @type {(state: State, move: Unsent) => void} Make a move that was worked out for the position on show. */
export function play(state, move) {
  const version = versionOf(state);
  take(state, () => (versionOf(state) === version ? [move] : null));
}

/** @type {(state: State, input: Input) => void} */
function take(state, input) {
  state.queue.sync();
  update(state, { inputs: [...state.inputs, input] });
}

/** @param {State} state */
function runNextInput(state) {
  const [input, ...inputs] = state.inputs;
  if (!input) return;
  const unknown = { text: t("The table is waiting for the server to answer."), awaitsServer: true };
  /** @type {ReturnType<Input>} */
  const outcome = !isPlaying(state) ? null : state.shown.isCertain ? input() : unknown;
  // An input waits only for a prompt reply. One that acted after a long wait would no longer be meant.
  if (!Array.isArray(outcome) && outcome?.awaitsServer && !isSettled(state) && !state.delay) return;
  update(state, { inputs: Array.isArray(outcome) && input.next ? [input.next, ...inputs] : inputs });
  if (Array.isArray(outcome)) make(state, outcome);
  else if (outcome?.text) tell(state, outcome.text, { isRefusal: true, spot: outcome.spot });
}

/** @type {(state: State, moves: Unsent[]) => void} One move, or several undos. */
function make(state, moves) {
  const [{ move, isAutomatic }] = moves;
  const takenBack = move === "undo" ? state.shown.steps.at(-moves.length)?.move : undefined;
  let undone = ownMove(state) ? state.undone : [];
  if (takenBack) undone = [...undone, takenBack];
  else if (!isAutomatic) undone = undone.at(-1) === move ? undone.slice(0, -1) : [];
  enqueue(state, moves);
  const step = move !== "undo" && state.shown.steps.at(-1);
  const undoWords = takenBack ? t("Undone: {move}.", { move: describeMove(state.lookup, takenBack) }) : t("Undone.");
  const words = step ? describeStep(state.shown.position, step) : undoWords;
  update(state, { undone, lastMove: { move, version: versionOf(state), words } });
}

/** Auto-play follows a move made here, never an undo, and leaves alone a card that the player took back down. */
function autoPlay(/** @type {State} */ state) {
  if ((ownMove(state)?.move ?? "undo") === "undo" || state.inputs.length || state.request || isPaused(state)) return;
  const { position, steps } = state.shown;
  const takenDown = steps.flatMap(({ from, move }) => (isFoundation(from) && readMove(state.lookup, move)?.card) || []);
  const move = safeMove(position, takenDown);
  if (move) play(state, { move, isAutomatic: true });
}
