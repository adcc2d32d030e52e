/**
 * Getting moves to the server, each exactly once, or telling the player that they did not arrive.
 *
 * Unsent moves belong to the game: every tab shows them, adds to them and may send them. A request names the version
 * that its moves follow, so the server applies them once however many tabs send them, and however often.
 * An offline game goes the same way, except that each request also names its deal, in case the server lacks it.
 */

import { ApiError, get, isSignedOut, isTransient, post, retrying } from "../lib/api.js";
import { after, every } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { onStored, recall, remember } from "../lib/storage.js";
import { positionOf, predict } from "../table/position.js";
import { deckOf, judge } from "../table/engine.js";
import { COPIES, leadingCopy, storeCopy } from "../lib/copies.js";
import { current, elapsedMs, isOffline, RESIGN, tell, update } from "./state.js";

/** @import {GameView, History, Lookup, Move} from "../table/types.js" */
/** @import {Copy, Loss, State, Unsent} from "./types.js" */

const LARGEST_BATCH = 500;
const KEEP_ALIVE = { keepalive: true };
const SLOW_MS = 2500;
/** How long a tab leaves another's moves to it. That tab may have been closed. */
const TAKE_OVER_MS = 2000;

/** Take up what earlier pages and other tabs left unsent, and keep up with those tabs. */
export function openQueue(/** @type {State} */ state) {
  const { game, signal } = state;
  const copy = leadingCopy(game.id);
  if (copy?.unsent.length) show(state, copy);
  else change(state, { key: copy?.key ?? null, steps: copy?.game.version === game.version ? copy.steps : [] });
  const readLoss = () => update(state, { loss: recall("loss") });
  readLoss();
  onStored("loss", readLoss, signal);
  onStored(COPIES + game.id, () => sync(state), signal);
  every(TAKE_OVER_MS, () => isSignedOut(state.delay) || flush(state), signal);
  flush(state);
}

/** Take over what other tabs have done to the game. Call it before working out a move. */
export function sync(/** @type {State} */ state) {
  const copy = leadingCopy(state.game.id, copyOf(state));
  if (copy && copy.key !== state.key) show(state, copy);
}

/** @type {(state: State, moves: Unsent[]) => void} */
export function enqueue(state, moves) {
  const time = isOffline(state) && { elapsedMs: Math.round(elapsedMs(state)) };
  change(state, { unsent: [...state.unsent, ...moves.map((move) => ({ ...move, ...time }))] });
  flush(state);
}

/**
 * Take a newer copy of the game that came some other way, unless moves are unsent: their reply will bring one.
 * @type {(state: State, game: GameView) => void}
 */
export function adopt(state, game) {
  sync(state);
  const { version, status } = state.confirmed;
  const isOlder = game.version < version || (game.status === "playing" && status !== "playing");
  if (state.unsent.length || isOlder) return;
  change(state, { game, steps: game.version === version ? state.steps : [], receivedAt: Date.now() });
}

/** @type {(state: State, loss: Loss | null) => void} It is stored, so that a closed tab cannot take the news with it. */
export function setLoss(state, loss) {
  remember("loss", loss);
  update(current ?? state, { loss });
}

/** Send the unsent moves, one request at a time, until none is left. If the player is signed out, they are kept. */
export async function flush(/** @type {State} */ state) {
  if (state.isSending || !state.unsent.length) return;
  update(state, { isSending: true });
  const onFailure = (/** @type {ApiError} */ delay) => update(state, { delay });
  const onSlow = () => onFailure(new ApiError(0, { detail: t("The server is slow to answer. Please try again.") }));
  const attempt = () => {
    const slow = after(SLOW_MS, () => state.delay ?? onSlow());
    return sendBatch(state).finally(() => slow.abort());
  };
  try {
    while (state.unsent.length) await retrying(attempt, { onFailure });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    onFailure(error);
  } finally {
    update(state, { isSending: false });
  }
}

/**
 * Send the server some moves. With none, this only gives it an offline game.
 * @type {(game: GameView, batch: Unsent[]) => Promise<GameView>}
 */
export function send(game, batch) {
  const { id, version, rules, seed } = game;
  const moves = withoutResign(batch).map(({ move, elapsedMs: elapsed_ms = 0 }) => ({ move, elapsed_ms }));
  return isOffline({ game })
    ? post("/games/offline", { id, rules, seed, version, moves, resign: moves.length < batch.length }, KEEP_ALIVE)
    : post(`/games/${id}/moves`, { moves: moves.map(({ move }) => move), version }, KEEP_ALIVE);
}

const withoutResign = (/** @type {Unsent[]} */ unsent) => unsent.filter(({ move }) => move !== RESIGN);

/** @param {State} state */
async function sendBatch(state) {
  sync(state);
  const { id, version } = state.confirmed;
  const batch = state.unsent.slice(0, LARGEST_BATCH);
  if (!batch.length) return;
  const moves = withoutResign(batch).map(({ move }) => move);
  /** @type {{game: GameView, made: Move[], refusal?: ApiError}} `made` is the server's log from `version` on. */
  const reply = await send(state.confirmed, batch).then(
    (game) => ({ game, made: moves }),
    (error) => {
      if (isTransient(error) || isSignedOut(error)) throw error;
      const { game, applied = 0 } = error.problem;
      const refusal = error.status === 409 && game ? undefined : error;
      return { game: game ?? state.confirmed, made: moves.slice(0, applied), refusal };
    },
  );
  if (reply.game.version !== version + reply.made.length) {
    // The server is further on: by these very moves if their reply was lost, or else by moves made elsewhere.
    /** @type {{items: {move: Move}[]}} */
    const log = await get(`/games/${id}/moves`);
    reply.made = log.items.slice(version, reply.game.version).map(({ move }) => move);
  }
  sync(state);
  // Otherwise another tab has dealt with these moves meanwhile.
  const sent = batch.map(({ move }) => move);
  if (state.confirmed.version === version && countShared(sent, state.unsent) === sent.length) confirm(state, reply);
}

/** @type {(moves: Move[], unsent: Unsent[]) => number} How many moves the two start with alike. */
function countShared(moves, unsent) {
  const differs = moves.findIndex((move, at) => move !== unsent[at]?.move);
  return differs < 0 ? moves.length : differs;
}

/** @type {(state: State, reply: {game: GameView, made: Move[], refusal?: ApiError}) => void} */
function confirm(state, { game, made, refusal }) {
  const count = countShared(made, state.unsent);
  const isInStep = game.version === state.confirmed.version + count;
  const steps = isInStep ? played(state.lookup, copyOf(state), state.unsent.slice(0, count)).steps : [];
  const later = state.unsent.slice(count);
  // A game that is over needs no giving up.
  const rest = game.status === "playing" ? later : withoutResign(later);
  const cause = refusal ? "refused" : game.status !== "playing" ? "ended" : isInStep ? null : "elsewhere";
  const isLost = cause !== null && rest.length > 0;
  // The news is stored before the moves are forgotten.
  if (isLost) setLoss(state, { gameId: game.id, cause });
  update(state, { delay: null, ...(isLost && { inputs: [], lastMove: null }) });
  change(state, { game, steps, unsent: isLost ? [] : rest, receivedAt: Date.now() });
  if (refusal) tell(state, refusal.message, { isRefusal: true });
}

/**
 * The confirmed position after some more moves.
 * @param {Lookup} lookup
 * @param {Copy} copy
 * @param {Unsent[]} moves
 */
function played(lookup, { game, steps }, moves) {
  /** @type {History} */
  let history = { position: positionOf(lookup, game), steps };
  for (const { move, isAutomatic } of withoutResign(moves)) {
    const next = predict(history, move);
    if (!next) return { position: history.position, steps: [], isCertain: false };
    if (isAutomatic) Object.assign(next.steps[next.steps.length - 1], { isAutomatic });
    history = next;
  }
  return { ...history, isCertain: true };
}

/** @type {(state: State) => Copy} */
const copyOf = ({ key, confirmed, steps, unsent, receivedAt }) => ({ key, game: confirmed, steps, unsent, receivedAt });

/** @type {(state: State, changes: Partial<Copy>) => void} */
function change(state, changes) {
  const copy = { ...copyOf(state), ...changes };
  show(state, { ...copy, key: storeCopy(copy, copy.key) });
}

/** @type {(state: State, copy: Copy) => void} */
function show(state, copy) {
  const shown = played(state.lookup, copy, copy.unsent);
  const game = isOffline(copy) && copy.game.status === "playing" && shown.isCertain ? judged(copy, shown) : copy.game;
  // The device's clock may be set while the page is open, so it is read only as the news arrives.
  // An offline game's clock goes on from its last move, however long ago that was.
  const age = isOffline(copy) ? 0 : Math.max(0, Date.now() - copy.receivedAt);
  const isNews = isOffline(copy) ? game.version !== state.game.version : copy.receivedAt !== state.receivedAt;
  const confirmedAt = isNews ? performance.now() - age : state.confirmedAt;
  const delay = copy.unsent.length ? state.delay : null;
  update(state, { ...copy, game, confirmed: copy.game, confirmedAt, shown, delay });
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
