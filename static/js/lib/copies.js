/**
 * This browser's copies of games, with their unsent moves. All its tabs share them.
 *
 * localStorage has no lock, so a copy is never rewritten: a change is stored under a new key, and then the copy that it
 * came from is forgotten. If two tabs change a game at the same instant, both copies are kept, and are sent in turn.
 */

import { forget, keysStarting, recall, remember } from "./storage.js";

/** @import {GameView, Move, Step} from "../table/types.js" */
/** @import {Copy} from "../play/types.js" */

export const COPIES = "game.";
const KEPT_GAMES = 6;
const KEPT_STEPS = 300;

/** @returns {Copy[]} Those of one game, or of all. */
const storedCopies = (id = "") => keysStarting(COPIES + id).flatMap((key) => recall(key) ?? []);

/**
 * @param {Omit<Copy, "key">} copy
 * @param {string | null} replaced The key of the copy that it came from.
 * @returns {string | null} Its key, or null if the browser will not store it.
 */
export function storeCopy({ game, steps, unsent, receivedAt }, replaced) {
  const key = `${COPIES}${game.id}.${Math.random().toString(36).slice(2)}`;
  const isStored = remember(key, { key, game, steps: steps.slice(-KEPT_STEPS), unsent, receivedAt });
  if (replaced) forget(replaced);
  return isStored ? key : null;
}

/** @type {(a: Copy, b: Copy) => number} Unsent moves first; then the game that is furthest on; then the latest news. */
function compare(a, b) {
  const measures = (/** @type {Copy} */ { game, unsent, receivedAt }) => [
    Number(unsent.length > 0),
    game.version + unsent.length,
    Number(game.status !== "playing"),
    receivedAt,
  ];
  const [ofA, ofB] = [a, b].map(measures);
  return ofB.map((measure, at) => measure - ofA[at]).find(Boolean) ?? String(a.key).localeCompare(String(b.key));
}

/** @type {(copy: Copy, other: Copy) => boolean} Whether a copy holds no unsent move that the other lacks. */
const addsNothing = ({ game, unsent }, other) =>
  unsent.every(({ move }, at) => game.version === other.game.version && move === other.unsent[at]?.move);

/**
 * The copy of a game to go on from. Any that adds nothing to it is forgotten.
 * @param {string} id
 * @param {Copy} [own] What this tab holds.
 * @returns {Copy | undefined}
 */
export function leadingCopy(id, own) {
  const keys = keysStarting(COPIES + id);
  if (own && keys.every((key) => key === own.key)) return own;
  // Unsent moves whose stored copy has gone were taken over by another tab.
  const copies = [...(own && (!own.key || !own.unsent.length) ? [own] : []), ...storedCopies(id)];
  const [leading = own, ...others] = copies.sort(compare);
  for (const other of others) {
    if (leading && other.key && other.key !== leading.key && addsNothing(other, leading)) forget(other.key);
  }
  return leading;
}

/** Forget all but the latest few games, and give those that still have moves to send, which are never forgotten. */
export function tidyCopies() {
  const copies = storedCopies().sort((a, b) => b.receivedAt - a.receivedAt);
  for (const { key, unsent } of copies.slice(KEPT_GAMES)) {
    if (key && !unsent.length) forget(key);
  }
  return copies.filter(({ unsent }) => unsent.length).map(({ game }) => game);
}

/** Release 0.1.0 kept all its games under one key. */
export function upgradeCopies() {
  /** @type {[string, {game: GameView, steps: Step[], pending: Move[]}][]} */
  const games = recall("games") ?? [];
  const stored = games.map(([, { game, steps, pending }]) =>
    storeCopy({ game, steps, unsent: pending.map((move) => ({ move })), receivedAt: Date.now() }, null),
  );
  if (stored.every(Boolean)) forget("games");
}
