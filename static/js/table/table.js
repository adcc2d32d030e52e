/** The cards on the felt. It draws the position that it is given, and knows nothing of the game behind it. */

import { loadFace } from "../cards/art.js";
import { signIcon } from "../cards/face.js";
import { indexOf, suitSign } from "../cards/names.js";
import { el } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/messages.js";
import { island, nodesOf, redraw } from "../lib/patch.js";
import { onSettings, settings } from "../lib/settings.js";
import { layOut, spread } from "./layout.js";
import { baseIsOpen, stockMove, wantedOn } from "./lookup.js";
import { findCard, isFoundation, isTableau, packSize, pileNumber, readMove } from "./position.js";
import { ribbon } from "./ribbon.js";
import { Sprite } from "./sprite.js";
import { describePile, passText } from "./words.js";

/** @import {Layout} from "./layout.js" */
/** @import {Point} from "./sprite.js" */
/** @import {Move, Position, Slot, Spot} from "./types.js" */
/** @typedef {{isUp: boolean, isBuried: boolean, isOutOfSight: boolean, strip: number}} Cover The strip that shows is in card widths. */
/** @typedef {{pile: string, depth: number, card: Slot} & Cover & Point} Place */

const DEAL_MS = 620;
const DRAW_STAGGER_MS = 35;
const LONGEST_STAGGER_MS = 210;
/** A card buried under this many is neither painted nor animated. A draw has at most one fewer in flight. */
const SIGHT_DEPTH = 8;
/** A strip thinner than this share of a card's width would show little but the white edge of its back. */
const THIN_STRIP = 0.1;

export class Table {
  /** @type {Sprite[]} */
  #sprites = [];
  /** @type {string[]} */
  #meant = [];
  /** @type {Record<string, HTMLElement>} */
  piles = {};

  /**
   * A view gives it a place with `cards` and `ribbon`. It follows that place's size until the signal is aborted.
   * @param {Position} position
   * @param {{thoughtful: boolean, hasRibbon?: boolean, playable: boolean, signal: AbortSignal}} options
   */
  constructor(position, { thoughtful, hasRibbon = thoughtful, playable, signal }) {
    this.position = position;
    this.thoughtful = thoughtful;
    this.hasRibbon = hasRibbon;
    this.playable = playable;
    for (const pile of Object.keys(position.piles)) {
      const role = playable && pile === "stock" ? "button" : "group";
      const attributes = { class: "pile", "data-pile": pile, role, tabindex: playable && 0 };
      this.piles[pile] = el("div", attributes, el("div", { class: "slot", "aria-hidden": "true" }));
    }
    this.stockCount = el("span", { class: "stock-count", "aria-hidden": "true" });
    this.piles.stock.append(this.stockCount);
    const role = playable ? "application" : "group";
    this.element = el("div", { class: "piles", role, "aria-label": t("Cards") }, Object.values(this.piles));
    this.element.addEventListener("mount", () => this.refit());
    this.layout = this.#measure();
    this.#draw(false);
    const sizes = new ResizeObserver(() => this.refit());
    sizes.observe(this.element);
    signal.addEventListener("abort", () => sizes.disconnect());
    // If a new face cannot be fetched, the cards keep the one that they have until they move.
    onSettings(
      () =>
        loadFace().then(
          () => this.refit(),
          () => {},
        ),
      signal,
    );
  }

  /** The cards, which fill a positioned parent. */
  cards = () => island(this.element);

  /** The waste and the stock in a row, if this table shows them. */
  ribbon = () => this.hasRibbon && ribbon(this.position, this.#meant);

  /** Lay the cards out again, for a new size or new settings. */
  refit() {
    this.layout = this.#measure();
    this.#draw(false);
  }

  /**
   * Move the cards to a new position.
   * @param {Position} position
   */
  show(position) {
    this.position = position;
    this.#draw(true);
  }

  /** Show the cards arriving from the stock, row by row. */
  deal() {
    const dealt = this.#sprites.filter(({ pile }) => pile !== "stock").sort((a, b) => a.depth - b.depth || a.x - b.x);
    const { stock } = this.layout.boxes;
    dealt.forEach((sprite, order) => {
      const delay = (order * DEAL_MS) / dealt.length;
      sprite.glide({ x: stock.x - sprite.x, y: stock.y - sprite.y }, { delay, turn: -25 });
      if (sprite.isUp) sprite.flip(delay + 160);
    });
  }

  /**
   * A face-up card and those on it.
   * @param {Spot} spot
   */
  spritesFrom({ pile, index }) {
    const depth = this.position.piles[pile].down.length + index;
    return this.#sprites.filter((sprite) => sprite.pile === pile && sprite.isUp && sprite.depth >= depth);
  }

  /**
   * The pile at a point of the viewport. Each pile owns half of the gap beside it, and a column reaches the foot.
   * @param {Point} point
   */
  pileAt(point) {
    const { x, y } = this.#within(point);
    const reach = this.layout.gap / 2 + 1;
    const { boxes, foot } = this.layout;
    // The stock and waste come first, and so have their corner of the foot.
    return Object.keys(this.piles).find((pile) => {
      const box = boxes[pile];
      const bottom = isTableau(pile) || (foot && box.y === boxes.stock.y) ? Infinity : box.y + box.height + 4;
      return x >= box.x - reach && x <= box.x + box.width + reach && y >= box.y - 4 && y <= bottom;
    });
  }

  /**
   * The face-up card of a pile that a press at a point picks up.
   * @param {string} pile
   * @param {Point} point
   * @returns {Spot | null}
   */
  spotAt(pile, point) {
    const cards = this.spritesFrom({ pile, index: 0 });
    const { y } = this.#within(point);
    const covers = (/** @type {Sprite} */ sprite) => y >= sprite.y - 0.5 && y <= sprite.y + this.layout.cardHeight + 4;
    const index = isTableau(pile) ? cards.findLastIndex(covers) : cards.length - 1;
    return index < 0 ? null : { pile, index };
  }

  /**
   * Give a class to some cards and to the places where cards would land, and take it from all others.
   * @param {string} name
   * @param {Spot | null} spot
   * @param {string[]} [piles]
   * @param {number} [most] How many cards to mark, from the spot up.
   */
  mark(name, spot, piles = [], most = Infinity) {
    const landing = (/** @type {string} */ pile) =>
      this.#sprites.findLast((sprite) => sprite.pile === pile)?.element ?? this.piles[pile];
    const cards = spot ? this.spritesFrom(spot).slice(0, most) : [];
    /** @type {Element[]} */
    const marked = [...cards.map(({ element }) => element), ...piles.map(landing)];
    for (const element of [...this.element.querySelectorAll(`.${name}`), ...marked])
      element.classList.toggle(name, marked.includes(element));
  }

  /**
   * Point out a move's card and where it would go.
   * @param {Move | null} [move]
   */
  markMove(move) {
    const parts = move ? readMove(this.position.lookup, move) : null;
    this.mark("hinted", parts && findCard(this.position, parts.card));
    this.mark("hinted-target", null, parts ? [parts.pile] : move && move !== "undo" ? ["stock"] : []);
  }

  /**
   * Point out the cards that a sentence names, face up or not, until other cards are given.
   * @param {string[]} cards
   */
  markCards(cards) {
    this.#meant = cards;
    for (const { element, card } of this.#sprites)
      element.classList.toggle("meant", card !== null && cards.includes(card));
    if (this.hasRibbon) redraw();
  }

  /** @param {Point} point */
  #within({ x, y }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }

  /** @returns {Layout} */
  #measure() {
    const { clientWidth, clientHeight } = this.element;
    const layout = layOut(this.position.lookup, clientWidth, clientHeight, {
      mirrored: settings.leftHanded,
      largeIndex: settings.face === "large",
      stockAtThumb: this.playable && settings.stockAtThumb,
    });
    document.body.style.setProperty("--foot", `${layout.foot}px`);
    this.element.style.setProperty("--card-width", `${layout.cardWidth}px`);
    this.element.style.setProperty("--card-height", `${layout.cardHeight}px`);
    for (const [pile, { x, y, width, height }] of Object.entries(layout.boxes)) {
      Object.assign(this.piles[pile].style, {
        left: `${x}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
      });
    }
    return layout;
  }

  /** @returns {Place[]} */
  #places() {
    return Object.entries(this.position.piles).flatMap(([pile, cards]) => {
      const box = this.layout.boxes[pile];
      const offsets = spread(this.layout, pile, cards, this.thoughtful);
      return [...cards.down, ...cards.up].map((card, depth) => {
        const [{ x, y }, ...above] = offsets.slice(depth);
        const isBuried = above[0]?.x === x && above[0].y === y;
        const isOutOfSight = isBuried && above.length >= SIGHT_DEPTH;
        const isUp = depth >= cards.down.length;
        const strip = above[0]?.y > y ? (above[0].y - y) / this.layout.cardWidth : 1;
        return { pile, depth, card, isUp, isBuried, isOutOfSight, strip, x: box.x + x, y: box.y + y };
      });
    });
  }

  /** @param {boolean} animate */
  #draw(animate) {
    const places = this.#places();
    const sprites = pairUp(this.#sprites, places);
    const hasMoved = (/** @type {Sprite} */ { x, y }, /** @type {number} */ at) =>
      x !== places[at].x || y !== places[at].y;
    // All reading comes before any writing, so that the browser lays out once.
    const starts = sprites.map((sprite, at) =>
      animate && hasMoved(sprite, at) ? this.#within(sprite.seenAt()) : null,
    );
    const { cardWidth, cardHeight } = this.layout;
    let drawn = 0;
    places.forEach((place, at) => {
      const sprite = sprites[at];
      const start = starts[at];
      const changesPile = sprite.pile !== place.pile;
      const flips = animate && sprite.isUp !== place.isUp && !this.thoughtful;
      const delay =
        changesPile && sprite.pile === "stock" ? Math.min(DRAW_STAGGER_MS * drawn++, LONGEST_STAGGER_MS) : 0;
      this.#put(sprite, place, place.depth ? sprites[at - 1] : null);
      if (place.isOutOfSight) return;
      if (start) {
        const offset = { x: start.x - place.x - cardWidth / 2, y: start.y - place.y - cardHeight / 2 };
        sprite.glide(offset, { delay, isRaised: changesPile });
      }
      if (flips) sprite.flip(delay);
    });
    this.#sprites = sprites;
    this.#label();
  }

  /**
   * @param {Sprite} sprite
   * @param {Place} place
   * @param {Sprite | null} beneath
   */
  #put(sprite, { pile, depth, card, isUp, isBuried, isOutOfSight, strip, x, y }, beneath) {
    const { element } = sprite;
    const { boxes, compact } = this.layout;
    Object.assign(sprite, { pile, depth, card, x, y });
    Object.assign(element.style, { left: `${x - boxes[pile].x}px`, top: `${y - boxes[pile].y}px` });
    element.style.setProperty("--depth", String(depth + 1));
    element.classList.toggle("out-of-sight", isOutOfSight);
    element.classList.toggle("squeezed", !isUp && strip < THIN_STRIP);
    element.style.setProperty("--strip", strip.toFixed(2));
    const isPeeked = this.thoughtful && !isUp && pile !== "stock"; // the ribbon shows the stock
    sprite.setLook(this.position.lookup, { isUp, isBuried, compact, isPeeked });
    if (element.parentElement !== this.piles[pile])
      (beneath?.element ?? this.piles[pile].firstElementChild)?.after(element);
  }

  #label() {
    const { position } = this;
    this.markCards(this.#meant);
    for (const [pile, element] of Object.entries(this.piles)) {
      const label = describePile(position, pile, this.thoughtful);
      if (element.getAttribute("aria-label") !== label) element.setAttribute("aria-label", label);
      const slot = element.firstElementChild;
      if (slot && !position.piles[pile].up.length) slot.replaceChildren(...nodesOf(this.#slotMarks(pile)));
    }
    const left = position.piles.stock.down.length;
    this.stockCount.replaceChildren(...nodesOf(left > 0 && [left, stockMove(position) === "recycle" && icon("retry")]));
  }

  /**
   * What an empty pile shows of the card that it is waiting for.
   * @param {string} pile
   */
  #slotMarks(pile) {
    const { position } = this;
    const { lookup } = position;
    if (pile === "stock") {
      return [icon(stockMove(position) ? "retry" : "close"), el("small", {}, passText(position))];
    }
    const wanted = wantedOn(position, pile);
    const takesAny = wanted.length === packSize(lookup);
    const named = wanted.find((card) => lookup.faces[card].colour !== "either") ?? wanted[0];
    const rank = named && !takesAny && !baseIsOpen(position) && indexOf(lookup, named).mark;
    return [rank, isFoundation(pile) && signIcon(suitSign(lookup, pileNumber(pile) - 1))];
  }
}

/**
 * The sprite for each place. A card keeps its sprite; a card with no name yet keeps the one in its
 * place, or takes the top one of those that left the stock.
 * @param {Sprite[]} sprites
 * @param {Place[]} places
 */
function pairUp(sprites, places) {
  const free = sprites.toReversed();
  /** @type {((sprite: Sprite, place: Place) => boolean)[]} */
  const tests = [
    (sprite, { card }) => card !== null && sprite.card === card,
    (sprite, { pile, depth }) => sprite.pile === pile && sprite.depth === depth,
    () => true,
  ];
  /** @type {(Sprite | undefined)[]} */
  const found = [];
  for (const test of tests) {
    places.forEach((place, at) => {
      const index = found[at] ? -1 : free.findIndex((sprite) => test(sprite, place));
      if (index >= 0) [found[at]] = free.splice(index, 1);
    });
  }
  return places.map((_, at) => found[at] ?? new Sprite());
}
