/** What the server would say of a game whose cards the browser knows: the deal, the score, the finish and the win. */

import { baseIsOpen, cardMoves, stockMove, wantedOn } from "./lookup.js";
import { cardsHome, faceDownCount, homeOf, isFoundation, isWon, moveText, pileIds, predict } from "./position.js";
import { shuffled } from "./shuffle.js";

/** @import {Card, GameView, Lookup, Move, Position} from "./types.js" */

/** A shuffled stock may take many passes to show the card that is wanted. */
const MOST_IDLE_PASSES = 200;

/** @type {(lookup: Lookup, seed: string) => Card[]} */
export const deckOf = (lookup, seed) => shuffled(lookup.suits.flat(), seed);

/** @type {(lookup: Lookup, deck: Card[]) => Position} */
export function dealt(lookup, deck) {
  const left = deck.toReversed();
  const take = () => left.splice(-1);
  /** @type {Card[][]} */
  const columns = lookup.pile_sizes.map(() => []);
  for (let row = 0; row < Math.max(...lookup.pile_sizes); row++)
    columns.forEach((cards, at) => row < lookup.pile_sizes[at] && cards.push(...take()));
  const home = lookup.base === "dealt" ? take() : [];
  /** @type {Position["piles"]} */
  const piles = { stock: { down: left, up: [] } };
  if (lookup.draws_to === "waste") piles.waste = { down: [], up: [] };
  for (const pile of pileIds("r", lookup.reserves)) piles[pile] = { down: [], up: take() };
  for (const pile of pileIds("f", lookup.suits.length))
    piles[pile] = { down: [], up: home.filter((card) => homeOf(lookup, card) === pile) };
  const firstUp = lookup.all_face_up ? 0 : -1;
  columns.forEach((cards, at) => (piles[`t${at + 1}`] = { down: cards.slice(0, firstUp), up: cards.slice(firstUp) }));
  return { lookup, piles, pass: 1, baseRank: home.length ? lookup.faces[home[0]].rank : null, points: 0 };
}

/**
 * Send home whatever can go, and turn the stock only when nothing can.
 * @param {Position} start
 * @returns {Move[] | null} Null if a card is face down, or if that does not win.
 */
export function finishingMoves(start) {
  if (faceDownCount(start) || baseIsOpen(start)) return null;
  const homes = Object.keys(start.piles).filter(isFoundation);
  const moves = [];
  for (let [position, idlePasses] = [start, 0]; !isWon(position);) {
    const { lookup, piles } = position;
    const wanted = homes.flatMap((pile) => wantedOn(position, pile));
    const card = wanted.find((each) => Object.values(piles).some(({ up }) => up.at(-1) === each));
    const mayShow = !piles.waste || wanted.some((each) => [...piles.waste.up, ...piles.stock.down].includes(each));
    const move = card ? moveText(card, "f") : mayShow && stockMove(position);
    idlePasses = card ? 0 : idlePasses + Number(move === "recycle");
    const orders = !lookup.recycle_keeps_order ? MOST_IDLE_PASSES : lookup.recycles_below > 1 ? cardsToTurn(piles) : 1;
    const next = move && idlePasses <= orders && predict({ position, steps: [] }, move);
    if (!move || !next) return null;
    moves.push(move);
    position = next.position;
  }
  return moves;
}

/** Going under the stock, the waste comes round to an order that it has had in a pass for each card at most. */
const cardsToTurn = (/** @type {Position["piles"]} */ { stock, waste }) => stock.down.length + (waste?.up.length ?? 0);

/** @type {(position: Position, game: Pick<GameView, "rules" | "undos" | "elapsed_ms">) => number} */
function scoreOf(position, { rules, undos, elapsed_ms }) {
  const { scores } = position.lookup;
  if (rules.scoring === "none") return 0;
  if (rules.scoring === "vegas") return scores.vegas_stake + scores.vegas_card * cardsHome(position).length;
  const seconds = rules.timed ? Math.floor(elapsed_ms / 1000) : 0;
  const total = position.points + scores.undo * undos + scores.ten_seconds * Math.floor(seconds / 10);
  const hasBonus = seconds >= scores.shortest_bonus_seconds && isWon(position);
  return Math.max(0, total) + (hasBonus ? scores.bonus_factor * Math.floor(scores.bonus_dividend / seconds) : 0);
}

/**
 * The fields of a game that follow from its position.
 * @param {Position} position
 * @param {Pick<GameView, "rules" | "version" | "undos" | "elapsed_ms">} game
 * @param {boolean} isResigned
 */
export function judge(position, game, isResigned) {
  const { lookup, piles, pass, baseRank, points } = position;
  /** @type {(letter: string, count: number) => {down: Card[], up: Card[]}[]} No card is unknown here. */
  const all = (letter, count) => pileIds(letter, count).map((pile) => /** @type {any} */ (piles[pile]));
  /** @type {GameView["status"]} */
  const status = isWon(position) ? "won" : isResigned ? "resigned" : "playing";
  const canUndo = lookup.undo && game.version > 2 * game.undos;
  const moves = status === "playing" ? [...cardMoves(position), stockMove(position) ?? "", canUndo ? "undo" : ""] : [];
  return {
    status,
    tableau: all("t", lookup.piles),
    foundations: all("f", lookup.suits.length).map(({ up }) => up),
    reserves: all("r", lookup.reserves).map(({ up }) => up),
    stock: piles.stock.down.toReversed(),
    waste: /** @type {Card[]} */ (piles.waste?.up ?? []),
    pass,
    base_rank: baseRank,
    points,
    score: scoreOf(position, game),
    legal_moves: moves.filter(Boolean).sort(),
    can_finish: status === "playing" && finishingMoves(position) !== null,
  };
}
