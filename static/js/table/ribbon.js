/** Under thoughtful rules and in a review: the seen cards of the waste and the stock laid out in a row, in the order in which they are drawn. */

import { signIcon } from "../cards/face.js";
import { cardName, indexOf } from "../cards/names.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/messages.js";

/** @import {Position, Slot} from "./types.js" */

/**
 * @param {Position} position
 * @param {string[]} meant The cards to point out.
 */
export function ribbon({ lookup, piles }, meant) {
  /** @type {(card: Slot, kind: string) => HTMLElement | null} */
  const chip = (card, kind) => {
    if (!card) return null;
    const { mark, sign } = indexOf(lookup, card);
    const name = cardName(lookup, card);
    const label = kind === "drawn" ? t("{card}, in the waste", { card: name }) : name;
    const look = `chip ink-${sign} ${kind} ${meant.includes(card) ? "meant" : ""}`;
    return el("span", { class: look, role: "img", "aria-label": label }, mark, signIcon(sign));
  };
  const endsDraw = (/** @type {number} */ index) => lookup.draw_count > 1 && (index + 1) % lookup.draw_count === 0;
  return el(
    "div",
    { id: "ribbon", class: "ribbon", role: "group", "aria-label": t("The waste and the stock, in order") },
    piles.waste?.up.map((card) => chip(card, "drawn")),
    piles.stock.down.toReversed().map((card, index) => chip(card, endsDraw(index) ? "ends-draw" : "")),
  );
}
