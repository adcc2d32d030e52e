/** Where the cards lie, and how a move changes that before the server has answered. */

import { shuffled } from "./shuffle.js";

/** @import {Card, History, Move, Position, Slot, Spot, Step, Lookup, TableView} from "./types.js" */

export const isTableau = (/** @type {string} */ pile) => pile[0] === "t";
export const isFoundation = (/** @type {string} */ pile) => pile[0] === "f";
export const pileNumber = (/** @type {string} */ pile) => Number(pile.slice(1));

/**
 * "t1", "t2" and so on.
 * @param {string} letter
 * @param {number} count
 */
export function pileIds(letter, count) {
  return Array.from({ length: count }, (_, index) => `${letter}${index + 1}`);
}

/**
 * @param {Lookup} lookup
 * @param {Card} card
 */
export const homeOf = (lookup, card) => `f${lookup.faces[card].suit + 1}`;

/**
 * @param {Lookup} lookup
 * @param {TableView & {points?: number}} view
 * @returns {Position}
 */
export function positionOf(lookup, view) {
  /** @type {Position["piles"]} */
  const piles = { stock: { down: view.stock.toReversed(), up: [] } };
  if (lookup.draws_to === "waste") piles.waste = { down: [], up: view.waste };
  view.reserves?.forEach((up, index) => (piles[`r${index + 1}`] = { down: [], up }));
  view.foundations.forEach((up, index) => (piles[`f${index + 1}`] = { down: [], up }));
  view.tableau.forEach(({ down, up }, index) => (piles[`t${index + 1}`] = { down, up }));
  return { lookup, piles, pass: view.pass, baseRank: view.base_rank, points: view.points ?? 0 };
}

/**
 * @param {Position} position
 * @param {Spot} spot
 * @returns {Slot}
 */
export const cardAt = (position, { pile, index }) => position.piles[pile].up[index] ?? null;

/**
 * The index is -1 in a pile with no face-up card.
 * @param {Position} position
 * @param {string} pile
 * @returns {Spot}
 */
export const topOf = (position, pile) => ({ pile, index: position.piles[pile].up.length - 1 });

/**
 * @param {Position} position
 * @param {Card} card
 * @returns {Spot | null} Null unless the card is face up.
 */
export function findCard(position, card) {
  const found = Object.entries(position.piles).find(([, { up }]) => up.includes(card));
  return found ? { pile: found[0], index: found[1].up.indexOf(card) } : null;
}

/** @param {Position} position */
export function cardsHome(position) {
  return Object.entries(position.piles).flatMap(([pile, { up }]) => (isFoundation(pile) ? up : []));
}

export const packSize = (/** @type {Lookup} */ lookup) => Object.keys(lookup.faces).length;

export const isWon = (/** @type {Position} */ position) => cardsHome(position).length === packSize(position.lookup);

/** How many cards of the tableau are face down. */
export const faceDownCount = (/** @type {Position} */ { piles }) =>
  Object.entries(piles).reduce((count, [pile, { down }]) => count + (isTableau(pile) ? down.length : 0), 0);

/**
 * @param {Card} card
 * @param {string} pile
 */
export const moveText = (card, pile) => `${card}-${isFoundation(pile) ? "f" : pile}`;

/**
 * The card that a move takes and the pile that it goes to; null for draw, recycle and undo.
 * @param {Lookup} lookup
 * @param {Move} move
 */
export function readMove(lookup, move) {
  const [card, target] = move.split("-");
  return target ? { card, pile: target === "f" ? homeOf(lookup, card) : target } : null;
}

/**
 * What a move will do. It checks no rule.
 * @param {History} history
 * @param {Move} move
 * @returns {History | null} Null if only the server can tell, as for an undo past the known steps.
 */
export function predict({ position: before, steps }, move) {
  const position = { ...before, piles: { ...before.piles } };
  for (const [pile, { down, up }] of Object.entries(before.piles))
    position.piles[pile] = { down: [...down], up: [...up] };
  if (move === "undo") {
    const last = steps.at(-1);
    if (!last) return null;
    reverse(position, last);
    return { position, steps: steps.slice(0, -1) };
  }
  const change = move === "draw" ? draw : move === "recycle" ? recycle : moveCard;
  const step = change(position, move);
  if (!step) return null;
  const { baseRank, points, lookup } = before;
  position.points = Math.max(0, points + pointsFor(lookup, move, step));
  return { position, steps: [...steps, { ...step, move, baseRank, points }] };
}

/** @type {(lookup: Lookup, move: Move, step: Pick<Step, "from" | "to" | "turned">) => number} */
function pointsFor({ scores }, move, { from, to, turned }) {
  if (move === "draw") return 0;
  if (move === "recycle") return scores.recycle;
  const toTableau = isTableau(from) ? 0 : isFoundation(from) ? scores.off_foundation : scores.to_tableau;
  return (isFoundation(to[0]) ? scores.to_foundation : toTableau) + (turned ? scores.card_turned : 0);
}

/** @typedef {(position: Position, move: Move) => Omit<Step, "move" | "baseRank" | "points"> | null} Change */

/** @type {Change} */
function draw({ lookup, piles }) {
  const targets = {
    waste: Array(lookup.draw_count).fill("waste"),
    tableau: pileIds("t", lookup.piles),
    reserves: pileIds("r", lookup.reserves),
  };
  const to = targets[lookup.draws_to].slice(0, piles.stock.down.length);
  for (const pile of to) piles[pile].up.push(...piles.stock.down.splice(-1));
  return { from: "stock", to };
}

/** @type {Change} */
function recycle(position) {
  const waste = position.piles.waste.up.splice(0);
  const inOrder = position.lookup.recycle_keeps_order;
  position.pass += 1;
  const named = waste.filter((card) => card !== null);
  // The shuffle follows from the order of the waste, so one card that still waits for its face hides them all.
  const reordered = () =>
    named.length < waste.length ? waste.map(() => null) : shuffled(named, `${named.join(" ")}:${position.pass}`);
  position.piles.stock.down.unshift(...(inOrder ? waste : reordered()).toReversed());
  return { from: "waste", to: waste.map(() => "stock"), waste: inOrder ? undefined : waste };
}

/** @type {Change} */
function moveCard(position, move) {
  const { lookup } = position;
  const parts = readMove(lookup, move);
  const spot = parts && findCard(position, parts.card);
  if (!spot || !(parts.pile in position.piles)) return null;
  const source = position.piles[spot.pile];
  const cards = source.up.splice(spot.index);
  position.piles[parts.pile].up.push(...cards);
  const turned = !source.up.length && source.down.length > 0;
  if (turned) source.up = source.down.splice(-1);
  const { rank } = lookup.faces[parts.card];
  if (isFoundation(parts.pile) && rank in lookup.bases) position.baseRank ??= rank;
  return { from: spot.pile, to: cards.map(() => parts.pile), turned };
}

/**
 * @param {Position} position
 * @param {Step} step
 */
function reverse(position, { move, from, to, turned, waste, baseRank, points }) {
  const { piles } = position;
  Object.assign(position, { baseRank, points });
  if (move === "draw") {
    for (const pile of to.toReversed()) piles.stock.down.push(...piles[pile].up.splice(-1));
  } else if (move === "recycle") {
    const cards = piles.stock.down.splice(0, to.length).reverse();
    piles.waste.up = waste?.slice() ?? cards;
    position.pass -= 1;
  } else {
    if (turned) piles[from].down.push(...piles[from].up.splice(0));
    piles[from].up.push(...piles[to[0]].up.splice(-to.length));
  }
}
