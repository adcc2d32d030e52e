/** Piles, moves and refusals in words. */

import { cardName, indexOf, rankWord, suitName, theCard } from "../cards/names.js";
import { capitalise, plural } from "../lib/format.js";
import { baseIsOpen, canLift, stockMove, wantedOn } from "./lookup.js";
import { cardAt, isFoundation, isTableau, pileNumber, readMove, topOf } from "./position.js";

/** @import {Card, Move, Position, Slot, Spot, Step, Tables} from "./types.js" */

const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

/**
 * "pile 3", "hearts foundation".
 * @param {Tables} tables
 * @param {string} pile
 */
export function pileName(tables, pile) {
  if (isFoundation(pile)) return `${suitName(tables, pileNumber(pile) - 1)} foundation`;
  return pileNumber(pile) ? `${isTableau(pile) ? "pile" : "reserve"} ${pileNumber(pile)}` : pile;
}

/**
 * "pass 2 of 3", or nothing where passes are not limited.
 * @param {Tables} tables
 * @param {Position} position
 */
export function passText(tables, position) {
  return tables.passes && tables.draws_to === "waste" ? `pass ${position.pass} of ${tables.passes}` : "";
}

/**
 * A pile as a screen reader says it.
 * @param {Tables} tables
 * @param {Position} position
 * @param {string} pile
 * @param {boolean} thoughtful Whether face-down cards are shown.
 */
export function describePile(tables, position, pile, thoughtful) {
  const { down, up } = position.piles[pile];
  const names = (/** @type {Slot[]} */ cards) =>
    cards.map((card) => (card ? cardName(tables, card) : "a card turning"));
  const parts =
    pile === "stock"
      ? [
          plural(down.length, "card"),
          passText(tables, position),
          stockMove(tables, position) === "recycle" && "turn the waste over",
        ]
      : [
          down.length && `${down.length} face down${thoughtful ? ` (${names(down).join(", ")})` : ""}`,
          ...names(isTableau(pile) ? up : up.slice(-1)),
        ];
  return `${capitalise(pileName(tables, pile))}: ${parts.filter(Boolean).join(", ") || "empty"}`;
}

/**
 * "Draw", "7 of hearts to pile 3".
 * @param {Tables} tables
 * @param {Move} move
 */
export function describeMove(tables, move) {
  const parts = readMove(tables, move);
  if (!parts) return move === "recycle" ? "Turn the waste over" : capitalise(move);
  return `${capitalise(cardName(tables, parts.card))} to ${isFoundation(parts.pile) ? "its foundation" : pileName(tables, parts.pile)}`;
}

/**
 * "Pile 3 shows the 9 of clubs."; nothing while that card is still turning.
 * @param {Tables} tables
 * @param {Position} position
 * @param {string} pile
 */
export function describeTop(tables, position, pile) {
  const top = position.piles[pile].up.at(-1);
  if (top === null) return "";
  return `${capitalise(pileName(tables, pile))} ${top ? `shows ${theCard(tables, top)}` : "is empty"}.`;
}

/**
 * A move just made, and what it uncovered.
 * @param {Tables} tables
 * @param {Position} position The position after it.
 * @param {Step} step
 */
export function describeStep(tables, position, { move, from, to }) {
  const changed = move === "draw" ? [...new Set(to)] : move === "recycle" ? [] : [from];
  return [`${describeMove(tables, move)}.`, ...changed.map((pile) => describeTop(tables, position, pile))]
    .join(" ")
    .trim();
}

/**
 * @param {Tables} tables
 * @param {Position} position
 */
export function whyNoDraw(tables, position) {
  if (!position.piles.waste?.up.length) return "No cards are left to draw.";
  return `The stock is spent: this is ${passText(tables, position)}.`;
}

/**
 * Why a card cannot go to a pile or, with no pile, anywhere.
 * @param {Tables} tables
 * @param {Position} position
 * @param {Spot} spot
 * @param {string} [pile]
 */
export function whyNot(tables, position, spot, pile) {
  const card = cardAt(position, spot);
  if (!card) return "That card will show its face as soon as the server answers.";
  const subject = capitalise(theCard(tables, card));
  if (pile && isFoundation(pile)) {
    if (spot.index < topOf(position, spot.pile).index) return "Only a pile's top card can go to a foundation.";
    return `${subject} must wait: its foundation needs ${listCards(tables, wantedOn(tables, position, pile))} next.`;
  }
  if (pile && !isTableau(pile)) return `Cards cannot be put on ${pileNumber(pile) ? "a reserve" : `the ${pile}`}.`;
  if (!canLift(tables, position, spot)) return whyNoLift(tables, spot);
  if (!pile) return `${subject} has nowhere to go yet.`;
  const wanted = wantedOn(tables, position, pile);
  const top = cardAt(position, topOf(position, pile));
  if (top) {
    const takes = wanted.length ? listCards(tables, wanted) : "no card";
    return `${subject} cannot go on ${theCard(tables, top)}, which takes ${takes}.`;
  }
  if (position.piles[pile].up.length) return "That pile's card will show its face as soon as the server answers.";
  if (baseIsOpen(tables, position)) return "Nothing can fill an empty pile until a foundation has been started.";
  return `Only ${listCards(tables, wanted)} can fill an empty pile.`;
}

/**
 * @param {Tables} tables
 * @param {Spot} spot
 */
function whyNoLift(tables, spot) {
  if (isFoundation(spot.pile)) return "In this game a card cannot come back from a foundation.";
  if (spot.index > 0 && !tables.split_runs) return "In this game all of a pile's face-up cards move together.";
  return "Those cards are not a run that can move together.";
}

/**
 * Cards as briefly as they can be named: "a red 7", "a King or trump 21", "the 7 of clubs".
 * @param {Tables} tables
 * @param {Card[]} cards
 */
function listCards(tables, cards) {
  const { faces } = tables;
  const suited = cards.filter((card) => faces[card].colour !== "either");
  const named = (/** @type {Card[]} */ some) => some.map((card) => theCard(tables, card));
  if (suited.length < 2) return anyOf.format(named(cards));
  const { rank, colour } = faces[suited[0]];
  const peers = Object.values(faces).filter((face) => face.rank === rank && face.colour !== "either");
  const word = rankWord(indexOf(tables, suited[0]).rank);
  const trumps = named(cards.filter((card) => !suited.includes(card)));
  if (suited.length === peers.length) return anyOf.format([`${/^[A8]/.test(word) ? "an" : "a"} ${word}`, ...trumps]);
  const isOneColour = suited.every((card) => faces[card].colour === colour);
  return anyOf.format(isOneColour ? [`a ${colour} ${word}`, ...trumps] : named(cards));
}
