/** The table shows its game's queue in the outbox: the confirmed position, and then the unsent moves. */

import { isSignedOut } from "../lib/api.js";
import { COPIES, LOSS } from "../lib/copies.js";
import { every } from "../lib/lifetime.js";
import { withoutResign } from "../lib/outbox.js";
import { own } from "../lib/storage.js";
import { deckOf, finishingMoves, judge } from "../table/engine.js";
import { positionOf, predict } from "../table/position.js";
import { elapsedMs, isOffline, tell, update } from "./state.js";

/** @import {GameView, History, Lookup} from "../table/types.js" */
/** @import {Copy, State, Unsent} from "./types.js" */

/** How long a tab leaves another's moves to it. That tab may have been closed. */
const TAKE_OVER_MS = 2000;

/** Take up what earlier pages and other tabs left unsent, and keep up with those tabs. */
export function openQueue(/** @type {State} */ state) {
  const { game, queue, signal } = state;
  queue.adopt(game);
  queue.onChange = ({ loss, refusal } = {}) => {
    if (loss) update(state, { loss, inputs: [], lastMove: null });
    show(state);
    if (refusal) tell(state, refusal.message, { isRefusal: true });
  };
  show(state);
  const readLoss = () => update(state, { loss: own.recall(LOSS) });
  readLoss();
  own.onStored(LOSS, readLoss, signal);
  // The outbox has dealt with another game.
  addEventListener("stale", () => own.recall(LOSS) && readLoss(), { signal });
  own.onStored(COPIES + game.id, () => queue.sync(), signal);
  every(TAKE_OVER_MS, () => isSignedOut(queue.delay) || queue.flush(), signal);
  queue.flush();
}

/** @type {(state: State, moves: Unsent[]) => void} */
export function enqueue(state, moves) {
  const time = isOffline(state) && { elapsedMs: Math.round(elapsedMs(state)) };
  /** @type {History | null} */
  let history = state.shown.isCertain ? state.shown : null;
  const withStep = (/** @type {Unsent} */ { move, isAutomatic }) => {
    history &&= predict(history, move);
    const step = move !== "undo" && history?.steps.at(-1);
    return { move, isAutomatic, ...time, ...(step && { step: { ...step, isAutomatic } }) };
  };
  state.queue.add(moves.map(withStep));
}

/** @param {State} state */
export function dismissLoss(state) {
  own.remember(LOSS, null);
  update(state, { loss: null });
}

/** @type {(lookup: Lookup, copy: Copy) => Pick<State, "game" | "shown">} A game with its unsent moves. */
export function playedOut(lookup, copy) {
  const history = played(lookup, copy);
  const isOpen = history.isCertain && copy.game.status === "playing";
  const game = isOffline(copy) && isOpen ? judged(copy, history) : copy.game;
  const isAhead = game === copy.game && copy.unsent.length > 0;
  const canFinish = isAhead ? isOpen && Boolean(finishingMoves(history.position)?.length) : game.can_finish;
  return { game, shown: { ...history, canFinish } };
}

/** @type {(lookup: Lookup, copy: Copy) => History & {isCertain: boolean}} */
function played(lookup, { game, steps, unsent }) {
  /** @type {History} */
  let history = { position: positionOf(lookup, game), steps };
  for (const { move, isAutomatic } of withoutResign(unsent)) {
    const next = predict(history, move);
    if (!next) return { position: history.position, steps: [], isCertain: false };
    if (isAutomatic) Object.assign(next.steps[next.steps.length - 1], { isAutomatic });
    history = next;
  }
  return { ...history, isCertain: true };
}

/** @param {State} state */
function show(state) {
  const { copy, delay, sending } = state.queue;
  const progress = { delay, isSending: sending !== null };
  if (copy.unsent === state.unsent && copy.receivedAt === state.receivedAt && copy.game === state.confirmed)
    return update(state, progress);
  const { game, shown } = playedOut(state.lookup, copy);
  // The device's clock may be set while the page is open, so it is read only as the news arrives.
  // An offline game's clock goes on from its last move, however long ago that was.
  const age = isOffline(copy) ? 0 : Math.max(0, Date.now() - copy.receivedAt);
  const isNews = isOffline(copy) ? game.version !== state.game.version : copy.receivedAt !== state.receivedAt;
  const confirmedAt = isNews ? performance.now() - age : state.confirmedAt;
  update(state, { ...copy, ...progress, game, confirmed: copy.game, confirmedAt, shown });
}

/** @type {(copy: Copy, shown: History) => GameView} An offline game as the server will have it after its unsent moves. */
function judged({ game, unsent }, { position }) {
  const moves = withoutResign(unsent);
  const version = game.version + moves.length;
  const undos = game.undos + moves.filter(({ move }) => move === "undo").length;
  const counted = { ...game, version, undos, elapsed_ms: moves.at(-1)?.elapsedMs ?? game.elapsed_ms };
  const verdict = judge(position, counted, moves.length < unsent.length);
  const deck = verdict.status === "playing" ? null : deckOf(position.lookup, game.seed ?? "").join(" ");
  return {
    ...counted,
    ...verdict,
    deck,
    clock_started: version > 0,
    paused: false,
    stuck: game.stuck && !unsent.length,
  };
}
