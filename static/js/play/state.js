/**
 * The table's one state, described in types.d.ts, and its one change event. Input and replies call `update`.
 * The page is a view of the state. What reacts to it listens with the state's signal, and so ends with its game.
 */

import { serverNow } from "../lib/api.js";
import { contestOf } from "../lib/contest.js";
import { renewableSignal } from "../lib/lifetime.js";
import { queueOf, RESIGN } from "../lib/outbox.js";
import { own } from "../lib/storage.js";
import { isWon, positionOf } from "../table/position.js";

/** @import {GameView, Lookup} from "../table/types.js" */
/** @import {Remark, State} from "./types.js" */

export const PAUSED_AT = "pausedAt";
const TIME_PENALTY = { points: 2, everyMs: 10_000 };

/** @type {State | null} Null until the first game is open. */
export let current = null;

const events = new EventTarget();
let nextSignal = renewableSignal();
/** Aborted when the first game opens. */
export let beforeGames = nextSignal();
let [isDispatching, hasChanged] = [false, false];

/** Clear the table for a new opening of the page. Its games end with that opening's signal. */
export function clearTable(/** @type {AbortSignal} */ signal) {
  current = null;
  nextSignal = renewableSignal(signal);
  beforeGames = nextSignal();
}

/** @type {(game: GameView, lookup: Lookup, name: string, signal: AbortSignal) => State} */
const createState = (game, lookup, name, signal) => ({
  signal,
  lookup,
  name,
  queue: queueOf(game),
  contest: contestOf(game),
  key: null,
  game,
  confirmed: game,
  receivedAt: 0,
  steps: [],
  unsent: [],
  confirmedAt: performance.now(),
  shown: { position: positionOf(lookup, game), steps: [], isCertain: true, canFinish: false },
  isSending: false,
  delay: null,
  loss: null,
  pausedAt: own.recall(PAUSED_AT),
  stoppedAt: null,
  inputs: [],
  lastMove: null,
  undone: [],
  held: null,
  cursor: { pile: "stock", covering: 0 },
  request: null,
  ending: null,
  finishing: null,
  remark: null,
});

/** @type {(game: GameView, lookup: Lookup, name: string) => State} End the game on the table, and put another there. */
export const nextState = (game, lookup, name) => (current = createState(game, lookup, name, nextSignal()));

/**
 * Change the state and fire the change event. What a listener changes is announced once all have had their turn.
 * @param {State} state
 * @param {Partial<State>} [changes] None if only the time or a setting has changed.
 */
export function update(state, changes) {
  Object.assign(state, changes);
  hasChanged = true;
  if (isDispatching) return;
  isDispatching = true;
  while (hasChanged) {
    hasChanged = false;
    events.dispatchEvent(new Event("change"));
  }
  isDispatching = false;
}

/**
 * Call back now, and after every change.
 * @param {() => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onChange(listener, signal) {
  events.addEventListener("change", listener, { signal });
  listener();
}

/**
 * Call back now, and whenever a value differs from what it was.
 * @template T
 * @param {() => T} read
 * @param {(value: T, before: T | undefined) => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function watch(read, listener, signal) {
  /** @type {T | undefined} */
  let last;
  onChange(() => {
    const [value, before] = [read(), last];
    last = value;
    if (value !== before) listener(value, before);
  }, signal);
}

/** @type {(state: State, text: string, more?: Partial<Remark>) => void} */
export const tell = (state, text, more) => update(state, { remark: { text, ...more } });

/** The version that the table shows. */
export const versionOf = (/** @type {State} */ { confirmed, unsent }) =>
  confirmed.version + unsent.length - Number(unsent.at(-1)?.move === RESIGN);

/** Whether the player has made a move. Until then a casual game does not count. */
export const isBegun = (/** @type {State} */ state) => versionOf(state) > state.game.opening_moves;

/** Whether `state.game` takes in every move shown. */
export const isSettled = (/** @type {State} */ state) => state.game.version === versionOf(state);

/** Whether the browser dealt the game, and so knows all its cards. */
export const isOffline = (/** @type {Pick<State, "game">} */ { game }) => game.origin === "offline";

export const isPlaying = (/** @type {State} */ { game, shown }) => game.status === "playing" && !isWon(shown.position);

/** The game and the position on show, in one value. */
export const placeOf = (/** @type {State} */ state) => `${state.game.id} ${versionOf(state)}`;

/** Whether the player has paused, and the cards are covered. */
export const isPaused = (/** @type {State} */ state) => isPlaying(state) && state.pausedAt === placeOf(state);

/** The server said that no useful move is left, and none has been taken back since. */
export const isStuck = (/** @type {State} */ state) =>
  isPlaying(state) && state.game.stuck && !state.unsent.some(({ move }) => move === "undo");

export const isEmbargoed = (/** @type {State} */ { game }) =>
  game.embargo_until !== null && serverNow() < Date.parse(game.embargo_until);

/** @param {State} state */
export function elapsedMs({ game, confirmedAt, stoppedAt }) {
  const isRunning = game.status === "playing" && !game.paused && game.clock_started !== false;
  return game.elapsed_ms + (isRunning ? Math.max(0, (stoppedAt ?? performance.now()) - confirmedAt) : 0);
}

/** The score as the server would give it now: a timed one falls between replies too. */
export function scoreOf(/** @type {State} */ state) {
  const { score, rules, elapsed_ms } = state.game;
  const periods = Math.floor(elapsedMs(state) / TIME_PENALTY.everyMs) - Math.floor(elapsed_ms / TIME_PENALTY.everyMs);
  return rules.timed && rules.scoring === "standard" ? Math.max(0, score - periods * TIME_PENALTY.points) : score;
}
