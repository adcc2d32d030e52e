/**
 * One card on the screen. Its element is always at the card's true place, where it can be clicked;
 * only the body inside it is animated, so no input has to wait for a card to land.
 */

import { drawFace } from "../cards/face.js";
import { cardName } from "../cards/names.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { prefersReducedMotion, settings } from "../lib/settings.js";

/** @import {Slot, Lookup} from "./types.js" */

const GLIDE_MS = 230;
const FLIP_MS = 220;
const EASE_OUT = "cubic-bezier(.2, .7, .25, 1)";

/** @typedef {{x: number, y: number}} Point */

export class Sprite {
  /** @type {Slot} Known for a face-down card that has been seen, but then kept out of the page. */
  card = null;
  pile = "stock";
  /** Its index in its pile, face-down cards included. */
  depth = 0;
  x = 0;
  y = 0;
  isUp = false;
  #back = el("div", { class: "back" });
  body = el("div", { class: "body" }, this.#back);
  element = el("div", { class: "card" }, this.body);
  #look = "";
  #drawn = "";
  /** @type {Animation | undefined} */
  #gliding;

  /**
   * @param {Lookup} lookup
   * @param {{isUp: boolean, isPeeked: boolean, isBuried: boolean, compact: boolean}} look
   */
  setLook(lookup, { isUp, isPeeked, isBuried, compact }) {
    const { element } = this;
    const shown = isUp || isPeeked ? this.card : null;
    const look = [shown, isUp, isPeeked, isBuried, compact, settings.face].join();
    if (look === this.#look) return;
    this.#look = look;
    this.isUp = isUp;
    element.classList.toggle("down", !isUp && !isPeeked);
    element.classList.toggle("peeked", isPeeked);
    element.classList.toggle("buried", isBuried);
    element.classList.toggle("turning", isUp && !shown);
    const name = shown && !isBuried ? cardName(lookup, shown) : null;
    const label = name && (isUp ? name : t("{card}, face down", { card: name }));
    const attributes = { "data-card": isUp && shown, role: name && "img", "aria-label": label };
    for (const [attribute, value] of Object.entries(attributes)) {
      if (value) element.setAttribute(attribute, value);
      else element.removeAttribute(attribute);
    }
    const drawing = shown ? `${shown} ${compact} ${settings.face}` : "";
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    this.body.querySelector(".face")?.remove();
    if (shown) this.body.prepend(drawFace(lookup, shown, compact));
  }

  /** Where the card appears just now, perhaps in mid-flight. */
  seenAt() {
    return centreOf(this.body);
  }

  /**
   * Slide to the card's true place.
   * @param {Point} offset How far from it to start.
   * @param {{delay?: number, isRaised?: boolean, turn?: number}} [options] A raised card passes over all others.
   *   `turn` is in degrees.
   */
  glide({ x, y }, { delay = 0, isRaised = true, turn = 0 } = {}) {
    const wasRaised = this.element.classList.contains("flying");
    this.#gliding?.cancel();
    if (prefersReducedMotion()) return;
    this.element.classList.toggle("flying", isRaised || wasRaised);
    const timing = { duration: GLIDE_MS, delay, easing: EASE_OUT, fill: /** @type {const} */ ("backwards") };
    const path = [
      { translate: `${x}px ${y}px`, rotate: "0deg" },
      { offset: 0.5, rotate: `${turn}deg` },
      { translate: "0 0", rotate: "0deg" },
    ];
    this.#gliding = this.body.animate(turn ? path : { translate: [`${x}px ${y}px`, "0 0"] }, timing);
    this.#gliding.onfinish = () => this.element.classList.remove("flying");
  }

  /** Show the card turning over to the side that `setLook` gave it. */
  flip(delay = 0) {
    if (prefersReducedMotion()) return;
    const timing = { duration: FLIP_MS, delay, fill: /** @type {const} */ ("backwards") };
    const [before, after] = this.isUp ? [1, 0] : [0, 1];
    this.body.animate({ scale: ["1 1", "0 1.06", "1 1"], easing: ["ease-in", "ease-out"] }, timing);
    this.#back.animate({ opacity: [before, before, after, after], offset: [0, 0.5, 0.5, 1] }, timing);
  }

  shake() {
    if (!prefersReducedMotion()) this.body.animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, 260);
  }
}

/**
 * @param {Element} element
 * @returns {Point}
 */
export function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
