/** What cards are called, and the rank and sign that each one shows. */

/** @import {Card, Tables} from "../table/types.js" */

/** @type {Record<string, string>} */
const RANK_WORDS = { A: "Ace", T: "10", J: "Jack", N: "Knight", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SIGN_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades", star: "trumps", sun: "suns", moon: "moons" };
const EXTRA_SIGNS = { either: "star", red: "sun", black: "moon" };
const FRENCH_SIGNS = "CDHS";

const TRUMP_TITLES = (
  "Fool Magician Priestess Empress Emperor Hierophant Lovers Chariot Justice Hermit Fortune Strength " +
  "Hanged_Man Death Temperance Devil Tower Star Moon Sun Judgement World"
).split(" ");

/**
 * @param {Card} card
 * @returns {number | null}
 */
export const trumpNumber = (card) => (card[0] === "M" ? Number(card.slice(1)) : null);

/** @param {number} number */
export const trumpTitle = (number) => TRUMP_TITLES[number].replace("_", " ");

/**
 * The sign of a foundation's suit: C, D, H, S, or star, sun or moon for the suits of a Tarot pack.
 * @param {Tables} tables
 * @param {number} suit
 */
export function suitSign(tables, suit) {
  return FRENCH_SIGNS[suit] ?? EXTRA_SIGNS[tables.faces[tables.suits[suit][0]].colour];
}

/**
 * @param {Tables} tables
 * @param {number} suit
 */
export const suitName = (tables, suit) => SIGN_WORDS[suitSign(tables, suit)];

/**
 * What a card plays as. `borrowed` marks a trump or Knight that stands for a card of an extra suit.
 * @param {Tables} tables
 * @param {Card} card
 */
export function indexOf(tables, card) {
  const { suit, rank, colour } = tables.faces[card];
  const borrowed = suit >= FRENCH_SIGNS.length && colour !== "either";
  const letter = colour === "either" ? String(rank) : (borrowed ? tables.suits[0][rank - 1] : card)[0];
  return { rank: letter === "T" ? "10" : letter, sign: suitSign(tables, suit), borrowed };
}

/** @param {string} rank As `indexOf` gives it. */
export const rankWord = (rank) => RANK_WORDS[rank] ?? rank;

/**
 * "Queen of hearts", "trump 7", or "trump 12 (2 of moons)".
 * @param {Tables} tables
 * @param {Card} card
 */
export function cardName(tables, card) {
  const trump = trumpNumber(card);
  const own = trump === null ? `${rankWord(card[0])} of ${SIGN_WORDS[card[1]]}` : trump ? `trump ${trump}` : "Fool";
  const { rank, sign, borrowed } = indexOf(tables, card);
  return borrowed ? `${own} (${rankWord(rank)} of ${SIGN_WORDS[sign]})` : own;
}

/**
 * The name as it goes inside a sentence: "the Queen of hearts", "trump 7".
 * @param {Tables} tables
 * @param {Card} card
 */
export function theCard(tables, card) {
  return `${trumpNumber(card) ? "" : "the "}${cardName(tables, card)}`;
}
