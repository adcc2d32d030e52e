/** Mouse, touch and pen: taps, right clicks, and drags with forgiving drops. */

import { isMenuOpen } from "../lib/menu.js";
import { isFoundation } from "../table/position.js";
import { centreOf } from "../table/sprite.js";
import { isEcho } from "./echo.js";
import { heldTargets, hold, putOn, tap } from "./hand.js";
import { moveCard, sendSafeCards } from "./moves.js";
import { isPlaying, onChange } from "./state.js";

/** @import {Point, Sprite} from "../table/sprite.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Spot} from "../table/types.js" */
/** @import {State} from "./types.js" */
/** @typedef {{id: number, pile: string, spot: Spot | null, start: Point, sprites: Sprite[]}} Press */

const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];
const DRAG_FROM_PX = 5;
/** A drag shorter than this share of a card's width is a tap by a moving finger. */
const SLIP = 0.18;
/** A card dropped beside a pile that takes it counts if they overlap by this share of the card. */
const LEAST_OVERLAP = 0.15;

/** Its listeners leave the page with the table's element. */
export class Pointer {
  /** @type {Press | null} */
  #press = null;
  #state;
  #table;

  /**
   * @param {State} state
   * @param {Table} table
   */
  constructor(state, table) {
    this.#state = state;
    this.#table = table;
    const { element } = table;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", () => this.#press && this.#cancel());
    element.addEventListener("click", (event) => event.detail === 0 && this.#activate(event));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // A drag ends if its cards leave the hand, as when another tab moves them.
    onChange(() => this.#press?.sprites.length && !state.held && this.#letGo(), state.signal);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (isMenuOpen() || !isPlaying(this.#state)) return;
    const start = pointOf(event);
    const pile = this.#table.pileAt(start);
    if (event.button === RIGHT_BUTTON) return this.#sendHome(pile, start);
    if (event.button !== LEFT_BUTTON) return;
    // The stock answers at once, and to any finger: two thumbs can take turns on it.
    if (pile === "stock" && !this.#press?.sprites.length) return isEcho || tap(this.#state, pile, null);
    if (!event.isPrimary && this.#press) return;
    if (this.#press) this.#cancel();
    if (!pile) return hold(this.#state, null);
    this.#press = {
      id: event.pointerId,
      pile,
      spot: this.#table.spotAt(pile, start),
      start,
      sprites: [],
    };
    if (event.isTrusted) this.#table.element.setPointerCapture(event.pointerId);
  }

  /**
   * The card under a right click goes to its foundation. Anywhere else, all the safe ones do.
   * @param {string | undefined} pile
   * @param {Point} point
   */
  #sendHome(pile, point) {
    const spot = pile && !isFoundation(pile) && this.#table.spotAt(pile, point);
    this.#cancel();
    if (spot) moveCard(this.#state, spot, "f1");
    else sendSafeCards(this.#state);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId || !press.spot) return;
    const { x, y } = offsetOf(event, press);
    if (!press.sprites.length) {
      if (Math.hypot(x, y) < DRAG_FROM_PX) return;
      press.sprites = this.#table.spritesFrom(press.spot);
      hold(this.#state, press.spot);
      this.#table.element.classList.add("dragging");
    }
    for (const { element } of press.sprites) {
      element.classList.add("dragged");
      element.style.translate = `${x}px ${y}px`;
    }
    const pile = this.#dropPile(event, press);
    this.#table.mark(
      "aimed",
      null,
      heldTargets(this.#state).filter((target) => target === pile),
    );
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#move(event);
    const { x, y } = offsetOf(event, press);
    const isTap = Math.hypot(x, y) < Math.max(DRAG_FROM_PX, SLIP * this.#table.layout.cardWidth);
    const pile = this.#dropPile(event, press);
    this.#letGo();
    if (isTap) {
      if (press.sprites.length) hold(this.#state, null);
      if (!isEcho) tap(this.#state, press.pile, press.spot);
    } else if (pile && press.sprites.length) {
      putOn(this.#state, pile);
    } else {
      hold(this.#state, null);
    }
  }

  /**
   * A click with no pointer behind it comes from assistive technology, and names its element.
   * @param {MouseEvent} event
   */
  #activate({ target }) {
    const pile = Object.keys(this.#table.piles).find(
      (id) => target instanceof Node && this.#table.piles[id].contains(target),
    );
    if (!pile) return;
    const cards = this.#table.spritesFrom({ pile, index: 0 });
    const named = cards.findIndex(({ element }) => element === target);
    tap(this.#state, pile, cards.length ? { pile, index: named < 0 ? cards.length - 1 : named } : null);
  }

  #cancel() {
    this.#letGo();
    hold(this.#state, null);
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
    this.#table.element.classList.remove("dragging");
    this.#table.mark("aimed", null);
  }

  /**
   * The pile under the pointer if it takes the card; else one that does and that the card overlaps most.
   * Any foundation stands for the card's own.
   * @param {PointerEvent} event
   * @param {Press} press
   */
  #dropPile(event, { sprites }) {
    const under = this.#table.pileAt(pointOf(event));
    const targets = heldTargets(this.#state);
    const home = targets.find(isFoundation);
    if (under && isFoundation(under)) return home ?? under;
    if (!sprites.length || (under && targets.includes(under))) return under;
    const card = sprites[0].element.getBoundingClientRect();
    const share = (/** @type {string} */ pile) => overlap(card, this.#table.piles[pile].getBoundingClientRect());
    const takers = Object.keys(this.#table.piles).filter((pile) =>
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
