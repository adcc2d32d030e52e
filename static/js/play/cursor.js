/** Moving cards by keyboard. The focus is on a pile, and a cursor picks one of its face-up cards. */

import { cardName } from "../cards/names.js";
import { cardAt, isTableau, topOf } from "../table/position.js";
import { announce } from "./notices.js";

/** @import {Spot} from "../table/types.js" */
/** @import {Hand} from "./hand.js" */

export class Cursor {
  #pile = "stock";
  /** How many cards lie on the chosen one. */
  #covering = 0;
  #hand;
  #board;

  /** @param {Hand} hand */
  constructor(hand) {
    this.#hand = hand;
    this.#board = hand.board;
    for (const [pile, element] of Object.entries(this.#board.piles)) {
      element.addEventListener("focus", () => {
        this.#pile = pile;
        this.reset();
      });
    }
  }

  /** Go back to the top card of the pile. */
  reset() {
    this.#covering = 0;
    this.#mark();
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether the key was one of the cursor's.
   */
  press(key) {
    const numbered = /^\d$/.test(key) && `t${Number(key) || 10}`;
    const isInside = this.#board.element.contains(document.activeElement);
    if (key === "Escape") this.#hand.hold(null);
    else if (numbered) this.#jump(numbered);
    else if (key === "w") this.#jumpToWaste();
    else if (key === "f") this.#toFoundation();
    else if (key.startsWith("Arrow")) isInside ? this.#arrow(key) : this.#board.piles[this.#pile].focus();
    else if (key === " " && (isInside || document.activeElement === document.body)) this.#pickOrPut();
    else if (key === "Enter" && isInside) this.#enter();
    else return false;
    return true;
  }

  /** @returns {Spot | null} */
  get #spot() {
    const index = topOf(this.#board.position, this.#pile).index - this.#covering;
    return index < 0 ? null : { pile: this.#pile, index };
  }

  #mark() {
    const spot = this.#spot;
    this.#board.mark("cursor", null, spot ? [] : [this.#pile]);
    if (spot) this.#board.spritesFrom(spot)[0].element.classList.add("cursor");
  }

  /** @param {string} key */
  #arrow(key) {
    const { position, tables, piles, layout } = this.#board;
    const covering = this.#covering + (key === "ArrowUp" ? 1 : -1);
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const order = Object.keys(piles).sort(
        (a, b) => layout.boxes[a].y - layout.boxes[b].y || layout.boxes[a].x - layout.boxes[b].x,
      );
      piles[order[(order.indexOf(this.#pile) + (key === "ArrowRight" ? 1 : order.length - 1)) % order.length]].focus();
    } else if (
      isTableau(this.#pile) &&
      covering >= 0 &&
      covering < position.piles[this.#pile].up.length &&
      !this.#hand.held
    ) {
      this.#covering = covering;
      this.#mark();
      const card = this.#spot && cardAt(position, this.#spot);
      if (card) announce(`${cardName(tables, card)}${covering ? `, with ${covering} on it` : ""}`);
    } else {
      const here = layout.boxes[this.#pile];
      const distance = (/** @type {string} */ pile) =>
        Math.hypot(layout.boxes[pile].x - here.x, layout.boxes[pile].y - here.y);
      const beyond = Object.keys(piles).filter(
        (pile) => (layout.boxes[pile].y - here.y) * (key === "ArrowUp" ? -1 : 1) > 0,
      );
      piles[beyond.sort((a, b) => distance(a) - distance(b))[0]]?.focus();
    }
  }

  /** @param {string} pile */
  #jump(pile) {
    if (!(pile in this.#board.piles)) return;
    this.#board.piles[pile].focus();
    this.#pickOrPut();
  }

  /** In a game with reserves, each press takes the next one. */
  #jumpToWaste() {
    const piles = Object.keys(this.#board.piles).filter((pile) => pile === "waste" || pile[0] === "r");
    const next = piles[(piles.indexOf(this.#hand.held?.pile ?? "") + 1) % piles.length];
    this.#hand.hold(null);
    if (next) this.#jump(next);
  }

  #toFoundation() {
    this.#hand.hold(this.#hand.held ?? this.#spot);
    this.#hand.putOn("f1");
  }

  #pickOrPut() {
    const spot = this.#spot;
    if (this.#pile === "stock") this.#hand.tap("stock", null);
    else if (this.#hand.held) this.#hand.putOn(this.#pile, true);
    else if (spot) this.#hand.pickUp(spot);
  }

  #enter() {
    const spot = this.#spot;
    if (spot && !this.#hand.held) this.#hand.sendOff(spot);
    else this.#pickOrPut();
  }
}
