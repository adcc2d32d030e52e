/** What cards are called, and the rank and sign that each one shows. */

import { inContext, t } from "../lib/messages.js";

/** @import {Card, Lookup} from "../table/types.js" */

/** @type {Record<string, string>} */
const RANK_WORDS = { A: t("Ace"), J: t("Jack"), N: t("Knight"), Q: t("Queen"), K: t("King") };
/** @type {Record<string, string>} */
export const RANK_LETTERS = {
  A: inContext("letter of the Ace", "A"),
  J: inContext("letter of the Jack", "J"),
  N: inContext("letter of the Knight", "N"),
  Q: inContext("letter of the Queen", "Q"),
  K: inContext("letter of the King", "K"),
};
const FRENCH_WORDS = { C: t("clubs"), D: t("diamonds"), H: t("hearts"), S: t("spades") };
/** @type {Record<string, string>} */
const SIGN_WORDS = { ...FRENCH_WORDS, star: t("trumps"), sun: t("suns"), moon: t("moons") };
const FRENCH_SIGNS = Object.keys(FRENCH_WORDS);
const EXTRA_SIGNS = { either: "star", red: "sun", black: "moon" };

export const TRUMP_TITLES = [
  ...[t("Fool"), t("Magician"), t("Priestess"), t("Empress"), t("Emperor"), t("Hierophant"), t("Lovers"), t("Chariot")],
  ...[t("Justice"), t("Hermit"), t("Fortune"), t("Strength"), t("Hanged Man"), t("Death"), t("Temperance")],
  ...[t("Devil"), t("Tower"), t("Star"), t("Moon"), t("Sun"), t("Judgement"), t("World")],
];

/** @type {Record<string, string[]>} Each move names every card on show. */
const knownNames = {};

export const trumpNumber = (/** @type {Card} */ card) => (card[0] === "M" ? Number(card.slice(1)) : null);

/**
 * The sign of a foundation's suit: C, D, H, S, or star, sun or moon for the suits of a Tarot pack.
 * @type {(lookup: Lookup, suit: number) => string}
 */
export const suitSign = (lookup, suit) => FRENCH_SIGNS[suit] ?? EXTRA_SIGNS[lookup.faces[lookup.suits[suit][0]].colour];

/** @type {(lookup: Lookup, suit: number) => string} */
export const suitName = (lookup, suit) => SIGN_WORDS[suitSign(lookup, suit)];

/**
 * A card's rank, the mark that stands for it in the page's language, and its sign.
 * In Tarot Evens, trumps and Knights stand for cards of two extra suits.
 * @param {Lookup} lookup
 * @param {Card} card
 */
export function indexOf(lookup, card) {
  const { suit, rank, colour } = lookup.faces[card];
  const borrowed = suit >= FRENCH_SIGNS.length && colour !== "either";
  const letter = colour === "either" ? String(rank) : (borrowed ? lookup.suits[0][rank - 1] : card)[0];
  const shown = letter === "T" ? "10" : letter;
  return { rank: shown, mark: RANK_LETTERS[shown] ?? shown, sign: suitSign(lookup, suit) };
}

/** @param {string} rank As `indexOf` gives it. */
export const rankWord = (rank) => RANK_WORDS[rank] ?? rank;

/**
 * What a card's corner reads, as a label and as it goes inside a sentence. Each rank has its own key, since its
 * article may differ.
 * @param {Lookup} lookup
 * @param {Card} card
 */
function namesOf(lookup, card) {
  const { rank, sign } = indexOf(lookup, card);
  return (knownNames[rank + sign] ??= sign === "star" ? trumpNames(Number(rank)) : suitedNames(rank, sign));
}

/** @param {number} number */
const trumpNames = (number) => (number ? Array(2).fill(t("trump {number}", { number })) : [t("Fool"), t("the Fool")]);

/** @type {(rank: string, sign: string) => string[]} */
function suitedNames(rank, sign) {
  const [number, suit] = [rankWord(rank), SIGN_WORDS[sign]];
  const inSentence = {
    A: t("the Ace of {suit}", { suit }),
    J: t("the Jack of {suit}", { suit }),
    N: t("the Knight of {suit}", { suit }),
    Q: t("the Queen of {suit}", { suit }),
    K: t("the King of {suit}", { suit }),
  }[rank];
  return [t("{rank} of {suit}", { rank: number, suit }), inSentence ?? t("the {number} of {suit}", { number, suit })];
}

/** "Queen of hearts", "trump 7". @type {(lookup: Lookup, card: Card) => string} */
export const cardName = (lookup, card) => namesOf(lookup, card)[0];

/** "the Queen of hearts", "trump 7". @type {(lookup: Lookup, card: Card) => string} */
export const theCard = (lookup, card) => namesOf(lookup, card)[1];

/** "a Queen", "a red Queen" and "a black Queen". */
export function anyOfRank(/** @type {string} */ number) {
  const plain = number === "8" ? t("an 8") : t("a {number}", { number });
  const [either, red, black] = {
    A: [t("an Ace"), t("a red Ace"), t("a black Ace")],
    J: [t("a Jack"), t("a red Jack"), t("a black Jack")],
    N: [t("a Knight"), t("a red Knight"), t("a black Knight")],
    Q: [t("a Queen"), t("a red Queen"), t("a black Queen")],
    K: [t("a King"), t("a red King"), t("a black King")],
  }[number] ?? [plain, t("a red {number}", { number }), t("a black {number}", { number })];
  return { either, red, black };
}
