/**
 * The browser's copies of a player's games, with their unsent moves. All its tabs share them.
 *
 * localStorage has no lock, so a copy is never rewritten: a change is stored under a new key, and then the copy that it
 * came from is forgotten. If two tabs change a game at the same instant, both copies are kept, and are sent in turn.
 */

import { own } from "./storage.js";

/** @import {Copy} from "../play/types.js" */
/** @import {Store} from "./storage.js" */

export const COPIES = "game.";
/** The latest news of moves that did not arrive, until the player has read it. */
export const LOSS = "loss";
/** Which game each address last opened. */
export const LINKS = "links";
const KEPT_GAMES = 6;
const KEPT_STEPS = 300;

const forget = (/** @type {string} */ key) => own.remember(key, null);

/** @returns {Copy[]} Those of one game, or of all. */
const storedCopies = (id = "") => own.keys(COPIES + id).flatMap((key) => own.recall(key) ?? []);

/**
 * @param {Omit<Copy, "key">} copy
 * @param {string | null} replaced The key of the copy that it came from.
 * @returns {string | null} Its key, or null if the browser will not store it.
 */
export function storeCopy({ game, steps, unsent, receivedAt }, replaced) {
  const key = `${COPIES}${game.id}.${Math.random().toString(36).slice(2)}`;
  const isStored = own.remember(key, { key, game, steps: steps.slice(-KEPT_STEPS), unsent, receivedAt });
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
 * @param {Copy} [held] What this tab holds.
 * @returns {Copy | undefined}
 */
export function leadingCopy(id, held) {
  const keys = own.keys(COPIES + id);
  if (held && keys.every((key) => key === held.key)) return held;
  // Unsent moves whose stored copy has gone were taken over by another tab.
  const copies = [...(held && (!held.key || !held.unsent.length) ? [held] : []), ...storedCopies(id)];
  const [leading = held, ...others] = copies.sort(compare);
  for (const other of others) {
    if (leading && other.key && other.key !== leading.key && addsNothing(other, leading)) forget(other.key);
  }
  return leading;
}

/** Forget all but the latest few games, and give those with moves to send, which are never forgotten, oldest first. */
export function tidyCopies() {
  const copies = storedCopies().sort((a, b) => b.receivedAt - a.receivedAt);
  for (const { key, unsent } of copies.slice(KEPT_GAMES)) {
    if (key && !unsent.length) forget(key);
  }
  return copies.flatMap(({ game, unsent }) => (unsent.length ? game : [])).reverse();
}

/**
 * For a player who has left: only their unsent moves wait for them, and the news of any that were lost.
 * @type {(store: Store, wasCutShort: boolean) => void} If their session was, so does the way back to their game.
 */
export function keepOnlyUnsent(store, wasCutShort) {
  const spared = [LOSS, wasCutShort && LINKS];
  for (const key of store.keys())
    if (!spared.includes(key) && !store.recall(key)?.unsent?.length) store.remember(key, null);
}
