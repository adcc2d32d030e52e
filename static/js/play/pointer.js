/** Mouse, touch and pen: taps, and drags with forgiving drops. */

import { isFoundation } from "../table/position.js";
import { centreOf } from "../table/sprite.js";

/** @import {Point, Sprite} from "../table/sprite.js" */
/** @import {Spot} from "../table/types.js" */
/** @import {Hand} from "./hand.js" */
/** @typedef {{id: number, pile: string, spot: Spot | null, start: Point, sprites: Sprite[], isEcho: boolean}} Press */

const DRAG_FROM_PX = 5;
/** A drag shorter than this share of a card's width is a tap by a moving finger. */
const SLIP = 0.18;
/** A card dropped beside a pile that takes it counts if they overlap by this share of the card. */
const LEAST_OVERLAP = 0.15;
const DOUBLE_CLICK_MS = 300;

export class Pointer {
  /** @type {Press | null} */
  #press = null;
  #hand;
  #board;
  #lastTapAt = -Infinity;

  /** @param {Hand} hand */
  constructor(hand) {
    this.#hand = hand;
    this.#board = hand.board;
    const { element } = hand.board;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", () => this.#press && this.#cancel());
    element.addEventListener("mousedown", (event) => this.#noteEcho(event));
    element.addEventListener("click", (event) => event.detail === 0 && this.#activate(event));
    element.addEventListener("contextmenu", (event) => this.#press && event.preventDefault());
  }

  /** End a drag whose cards have left the hand, as when another tab moves them. */
  refresh() {
    if (this.#press?.sprites.length && !this.#hand.held) this.#cancel();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const onlyClosesMenu = document.querySelector(":popover-open") !== null;
    if (event.button !== 0 || onlyClosesMenu || !this.#hand.session.isPlaying) return;
    const start = pointOf(event);
    const pile = this.#board.pileAt(start);
    // The stock answers at once, and to any finger: two thumbs can take turns on it.
    if (pile === "stock" && !this.#press?.sprites.length) return this.#hand.tap(pile, null);
    if (!event.isPrimary && this.#press) return;
    if (this.#press) this.#cancel();
    if (!pile) return this.#hand.hold(null);
    this.#press = {
      id: event.pointerId,
      pile,
      spot: this.#board.spotAt(pile, start),
      start,
      sprites: [],
      isEcho: false,
    };
    if (event.isTrusted) this.#board.element.setPointerCapture(event.pointerId);
  }

  /**
   * People double-click to send a card home. The first click has done it; the second must not play the card beneath.
   * @param {MouseEvent} event
   */
  #noteEcho(event) {
    if (this.#press) this.#press.isEcho = event.detail === 2 && event.timeStamp - this.#lastTapAt < DOUBLE_CLICK_MS;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId || !press.spot) return;
    const { x, y } = offsetOf(event, press);
    if (!press.sprites.length) {
      if (Math.hypot(x, y) < DRAG_FROM_PX) return;
      press.sprites = this.#board.spritesFrom(press.spot);
      this.#hand.hold(press.spot);
      this.#board.element.classList.add("dragging");
    }
    for (const { element } of press.sprites) {
      element.classList.add("dragged");
      element.style.translate = `${x}px ${y}px`;
    }
    const pile = this.#dropPile(event, press);
    this.#board.mark(
      "aimed",
      null,
      this.#hand.targets.filter((target) => target === pile),
    );
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#move(event);
    const { x, y } = offsetOf(event, press);
    const isTap = Math.hypot(x, y) < Math.max(DRAG_FROM_PX, SLIP * this.#board.layout.cardWidth);
    const pile = this.#dropPile(event, press);
    this.#letGo();
    if (isTap) {
      if (press.sprites.length) this.#hand.hold(null);
      if (!press.isEcho) this.#hand.tap(press.pile, press.spot);
      this.#lastTapAt = event.timeStamp;
    } else if (pile && press.sprites.length) {
      this.#hand.putOn(pile);
    } else {
      this.#hand.hold(null);
    }
  }

  /**
   * A click with no pointer behind it comes from assistive technology, and names its element.
   * @param {MouseEvent} event
   */
  #activate({ target }) {
    const pile = Object.keys(this.#board.piles).find(
      (id) => target instanceof Node && this.#board.piles[id].contains(target),
    );
    if (!pile) return;
    const cards = this.#board.spritesFrom({ pile, index: 0 });
    const named = cards.findIndex(({ element }) => element === target);
    this.#hand.tap(pile, cards.length ? { pile, index: named < 0 ? cards.length - 1 : named } : null);
  }

  #cancel() {
    this.#letGo();
    this.#hand.hold(null);
  }

  /** The cards glide home, unless a move sends them on from here. */
  #letGo() {
    for (const sprite of this.#press?.sprites ?? []) {
      const from = sprite.seenAt();
      sprite.element.style.translate = "";
      sprite.element.classList.remove("dragged");
      const home = centreOf(sprite.element);
      sprite.glide({ x: from.x - home.x, y: from.y - home.y });
    }
    this.#press = null;
    this.#board.element.classList.remove("dragging");
    this.#board.mark("aimed", null);
  }

  /**
   * The pile under the pointer if it takes the card; else one that does and that the card overlaps most.
   * Any foundation stands for the card's own.
   * @param {PointerEvent} event
   * @param {Press} press
   */
  #dropPile(event, { sprites }) {
    const under = this.#board.pileAt(pointOf(event));
    const { targets } = this.#hand;
    const home = targets.find(isFoundation);
    if (under && isFoundation(under)) return home ?? under;
    if (!sprites.length || (under && targets.includes(under))) return under;
    const card = sprites[0].element.getBoundingClientRect();
    const share = (/** @type {string} */ pile) => overlap(card, this.#board.piles[pile].getBoundingClientRect());
    const takers = Object.keys(this.#board.piles).filter((pile) =>
      isFoundation(pile) ? home : targets.includes(pile),
    );
    const [nearest] = takers.filter((pile) => share(pile) >= LEAST_OVERLAP).sort((a, b) => share(b) - share(a));
    return nearest && isFoundation(nearest) ? home : (nearest ?? under);
  }
}

/** @param {PointerEvent} event */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/**
 * @param {PointerEvent} event
 * @param {Press} press
 */
const offsetOf = (event, { start }) => ({ x: event.clientX - start.x, y: event.clientY - start.y });

/**
 * The share of one box that lies in another.
 * @param {DOMRect} box
 * @param {DOMRect} other
 */
function overlap(box, other) {
  const width = Math.min(box.right, other.right) - Math.max(box.left, other.left);
  const height = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
  return (Math.max(0, width) * Math.max(0, height)) / (box.width * box.height);
}
