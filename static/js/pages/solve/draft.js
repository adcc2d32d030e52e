/** A table that is being laid out card by card. Whether play could lead to it is for the server to say. */

/** @import {Card, Lookup, Slot} from "../../table/types.js" */

/**
 * Somewhere that cards are put, in order: bottom card first, but the stock as it is drawn.
 * @typedef {object} Place
 * @property {string} id
 * @property {"down" | "up" | "reserve" | "waste" | "stock" | "home"} kind
 * @property {number} number Of its pile or reserve.
 * @property {number} room The most cards that it takes.
 */

/** @typedef {{lookup: Lookup, isFresh: boolean, places: Place[]}} Plan A fresh deal fills each place exactly. */

/**
 * @typedef {object} Draft
 * @property {Record<string, Slot[]>} cards By place. A null is the gap left by a card that was taken back.
 * @property {string} at The place that the next card goes to.
 * @property {string[]} [returns] Where `at` was before each card that was taken back and is not yet replaced.
 * @property {number} pass
 */

/**
 * The places of a rule set, in the order in which they are asked for.
 * @type {(lookup: Lookup, isFresh: boolean) => Plan}
 */
export function planOf(lookup, isFresh) {
  /** @type {(kind: Place["kind"], room: number, number?: number) => Place} */
  const place = (kind, room, number = 0) => ({ id: kind + (number || ""), kind, number, room });
  const pack = lookup.suits.flat().length;
  const piles = lookup.pile_sizes.flatMap((size, index) => {
    const down = lookup.all_face_up ? 0 : size - 1;
    return [place("down", down, index + 1), place("up", isFresh ? size - down : pack, index + 1)];
  });
  const reserves = Array.from({ length: lookup.reserves }, (_, index) =>
    place("reserve", isFresh ? 1 : pack, index + 1),
  );
  const dealtHome = lookup.base === "dealt" ? 1 : 0;
  const stock = lookup.pile_sizes.reduce((left, size) => left - size, pack - lookup.reserves - dealtHome);
  const others = isFresh
    ? [place("home", dealtHome), place("stock", stock)]
    : [place("waste", lookup.draws_to === "waste" ? stock : 0), place("stock", stock), place("home", pack)];
  return { lookup, isFresh, places: [...piles, ...reserves, ...others].filter(({ room }) => room) };
}

/** @type {(plan: Plan) => Draft} */
export const emptyDraft = ({ places }) => ({ cards: {}, at: places[0].id, pass: 1 });

/** @type {(draft: Draft, id: string) => Card[]} */
export const cardsIn = (draft, id) => (draft.cards[id] ?? []).filter((card) => card !== null);

/** @type {(plan: Plan, draft: Draft) => Card[]} */
export function unplaced({ lookup }, draft) {
  const placed = new Set(Object.values(draft.cards).flat());
  return lookup.suits.flat().filter((card) => !placed.has(card));
}

/** @type {(plan: Plan, draft: Draft) => Place} */
export const currentPlace = ({ places }, { at }) => places.find(({ id }) => id === at) ?? places[0];

/** @type {(draft: Draft, place: Place) => boolean} */
export const hasRoom = (draft, { id, room }) => cardsIn(draft, id).length < room;

/** Where in the current place the next card goes. */
export const nextIndex = (/** @type {Draft} */ { cards, at }) => [...(cards[at] ?? []), null].indexOf(null);

/**
 * Put a card in the current place, and move on once that is full. On a foundation, a card brings those beneath it.
 * @type {(plan: Plan, draft: Draft, card: Card) => Draft}
 */
export function put(plan, draft, card) {
  const [place, left] = [currentPlace(plan, draft), unplaced(plan, draft)];
  if (!left.includes(card) || !hasRoom(draft, place)) return draft;
  const cards = place.kind === "home" ? upTo(plan, draft, card).filter((each) => left.includes(each)) : [card];
  const returns = [...(draft.returns ?? [])];
  const added = { ...cards.reduce(add, draft), at: returns.pop() ?? draft.at, returns };
  const next = hasRoom(added, currentPlace(plan, added)) ? added : moveOn(plan, added);
  return plan.isFresh ? withLastCard(plan, next) : next;
}

/** @type {(draft: Draft, at: string) => Draft} */
export const goTo = (draft, at) => ({ ...draft, at, returns: [] });

/**
 * Take a card off the table. The next one goes into its gap, and the one after to where it would have gone.
 * @type {(draft: Draft, id: string, card: Card) => Draft}
 */
export function takeBack(draft, id, card) {
  const slots = draft.cards[id].map((each) => (each === card ? null : each));
  const cards = { ...draft.cards, [id]: slots.slice(0, slots.findLastIndex(Boolean) + 1) };
  return { ...draft, cards, at: id, returns: [...(draft.returns ?? []), draft.at] };
}

/**
 * Go to the next place that has room. The foundations come last, and so take the cards that are left if those fit.
 * @type {(plan: Plan, draft: Draft) => Draft}
 */
export function moveOn(plan, draft) {
  const after = plan.places.indexOf(currentPlace(plan, draft)) + 1;
  const next = [...plan.places.slice(after), ...plan.places].find((place) => hasRoom(draft, place));
  if (!next) return draft;
  const [moved, left] = [goTo(draft, next.id), unplaced(plan, draft)];
  const home = [...cardsIn(draft, "home"), ...left];
  const isBaseKnown = plan.lookup.base === "lowest" || home.length > left.length;
  const fits = (/** @type {Card} */ card) => upTo(plan, draft, card).every((each) => home.includes(each));
  return next.kind === "home" && !plan.isFresh && isBaseKnown && left.every(fits) ? left.reduce(add, moved) : moved;
}

/**
 * The table in the labelled form that the server reads.
 * @type {(plan: Plan, draft: Draft) => string}
 */
export function draftText({ places }, draft) {
  const labels = { up: "Pile", reserve: "Reserve", waste: "Waste", stock: "Stock", home: "Foundations" };
  const lines = places.flatMap(({ id, kind, number }) => {
    if (kind === "down") return [];
    const down = kind === "up" ? cardsIn(draft, `down${number}`).map((card) => `<${card}>`) : [];
    return [[number ? `${labels[kind]} ${number}:` : `${labels[kind]}:`, ...down, ...cardsIn(draft, id)].join(" ")];
  });
  return [...lines, `Pass: ${draft.pass}`].join("\n");
}

/** @type {(draft: Draft, card: Card) => Draft} */
function add(draft, card) {
  const slots = (draft.cards[draft.at] ?? []).toSpliced(nextIndex(draft), 1, card);
  return { ...draft, cards: { ...draft.cards, [draft.at]: slots } };
}

/** @type {(plan: Plan, draft: Draft) => Draft} In a fresh deal, the last card has only one place to go. */
function withLastCard(plan, draft) {
  const left = unplaced(plan, draft);
  return left.length === 1 ? add(draft, left[0]) : draft;
}

/**
 * A card's foundation, from its base up to that card. Where the base is not fixed, the first card home sets it.
 * @type {(plan: Plan, draft: Draft, card: Card) => Card[]}
 */
function upTo({ lookup }, draft, card) {
  const suit = lookup.suits[lookup.faces[card].suit];
  const base = lookup.base === "lowest" ? 0 : lookup.faces[cardsIn(draft, "home")[0] ?? card].rank - 1;
  const order = [...suit.slice(base), ...suit.slice(0, base)];
  return order.slice(0, order.indexOf(card) + 1);
}
