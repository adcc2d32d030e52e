/** What may move where, looked up in the tables that the server made for the rule set. */

import { cardAt, cardsHome, homeOf, isFoundation, isTableau, moveText, pileNumber, topOf } from "./position.js";

/** @import {Card, Move, Position, Spot, Tables} from "./types.js" */

/**
 * @param {Tables} tables
 * @param {Position} position
 */
export const baseOf = (tables, position) => tables.bases[position.baseRank ?? "none"];

/**
 * Whether the next card sent to a foundation sets the base rank.
 * @param {Tables} tables
 * @param {Position} position
 */
export const baseIsOpen = (tables, position) => position.baseRank === null && Object.keys(tables.bases).length > 1;

/**
 * What a click on the stock does.
 * @param {Tables} tables
 * @param {Position} position
 * @returns {Move | null}
 */
export function stockMove(tables, { piles, pass }) {
  const left = piles.stock.down.length;
  if (left < tables.recycles_below && piles.waste?.up.length && pass < (tables.passes ?? Infinity)) return "recycle";
  return left ? "draw" : null;
}

/**
 * Whether a card, with those on it, may go to a tableau pile that has room for it.
 * @param {Tables} tables
 * @param {Position} position
 * @param {Spot} spot
 */
export function canLift(tables, position, { pile, index }) {
  const run = position.piles[pile].up.slice(index);
  if (!isTableau(pile)) return run.length === 1 && (tables.take_back || !isFoundation(pile));
  if (index > 0 && !tables.split_runs) return false;
  return run.slice(1).every((card, depth) => card && tables.carries[run[depth] ?? ""]?.includes(card));
}

/**
 * The cards that may be put on a pile.
 * @param {Tables} tables
 * @param {Position} position
 * @param {string} pile
 * @returns {Card[]}
 */
export function wantedOn(tables, position, pile) {
  const top = position.piles[pile].up.at(-1);
  const base = baseOf(tables, position);
  if (top === null) return [];
  if (isTableau(pile)) return top ? tables.takes[top] : base.fills_space;
  if (!isFoundation(pile)) return [];
  return (top ? [tables.next_home[top]] : base.starts).filter((card) => card && homeOf(tables, card) === pile);
}

/**
 * Every pile that a card may go to.
 * @param {Tables} tables
 * @param {Position} position
 * @param {Spot} spot
 */
export function targetsOf(tables, position, spot) {
  const card = cardAt(position, spot);
  if (!card) return [];
  const isTop = spot.index === topOf(position, spot.pile).index;
  const lifts = canLift(tables, position, spot);
  return Object.keys(position.piles).filter(
    (pile) =>
      pile !== spot.pile && (isFoundation(pile) ? isTop : lifts) && wantedOn(tables, position, pile).includes(card),
  );
}

/**
 * The card, at a spot or beneath it, that may go to a pile.
 * @param {Tables} tables
 * @param {Position} position
 * @param {Spot} spot
 * @param {string} target
 */
export function runThatFits(tables, position, { pile, index }, target) {
  const spots = Array.from({ length: index + 1 }, (_, at) => ({ pile, index: at }));
  return spots.findLast((spot) => targetsOf(tables, position, spot).includes(target));
}

/**
 * Where a tap sends a card: its foundation, else a pile with cards, else a space. Piles are tried
 * from the card's own rightwards, so tapping again tries the next. A tap never sets the base rank.
 * @param {Tables} tables
 * @param {Position} position
 * @param {Spot} spot
 * @returns {string | undefined}
 */
export function bestTarget(tables, position, spot) {
  const targets = targetsOf(tables, position, spot);
  const from = isTableau(spot.pile) ? pileNumber(spot.pile) : 0;
  const distance = (/** @type {string} */ pile) => (pileNumber(pile) - from - 1 + tables.piles) % tables.piles;
  const piles = targets.filter(isTableau).sort((a, b) => distance(a) - distance(b));
  const home = baseIsOpen(tables, position) ? undefined : targets.find(isFoundation);
  return home ?? piles.find((pile) => position.piles[pile].up.length) ?? piles[0];
}

/**
 * A move to a foundation that cannot cost the game.
 * @param {Tables} tables
 * @param {Position} position
 * @param {Card[]} spared Cards to leave where they are.
 * @returns {Move | null}
 */
export function safeMove(tables, position, spared) {
  const home = cardsHome(position);
  for (const pile of Object.keys(position.piles)) {
    const spot = topOf(position, pile);
    const card = cardAt(position, spot);
    if (!card || spared.includes(card) || (pile === "waste" && !tables.safe_from_waste)) continue;
    const isSafe = baseOf(tables, position).safe_after[card]?.every((other) => home.includes(other));
    if (isSafe && targetsOf(tables, position, spot).some(isFoundation)) return moveText(card, "f");
  }
  return null;
}
