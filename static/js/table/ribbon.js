/** Under thoughtful rules: the waste and the stock laid out in a row, in the order in which they are drawn. */

import { signIcon } from "../cards/face.js";
import { cardName, indexOf } from "../cards/names.js";
import { el, fill } from "../lib/dom.js";

/** @import {Position, Slot, Tables} from "./types.js" */

/**
 * @param {HTMLElement} ribbon
 * @param {Tables} tables
 * @param {Position} position
 */
export function showRibbon(ribbon, tables, { piles }) {
  /** @type {(card: Slot, kind: string) => HTMLElement | null} */
  const chip = (card, kind) => {
    if (!card) return null;
    const { rank, sign } = indexOf(tables, card);
    const label = `${cardName(tables, card)}${kind === "drawn" ? ", in the waste" : ""}`;
    return el("span", { class: `chip ink-${sign} ${kind}`, role: "img", "aria-label": label }, rank, signIcon(sign));
  };
  const endsDraw = (/** @type {number} */ index) => tables.draw_count > 1 && (index + 1) % tables.draw_count === 0;
  fill(
    ribbon,
    piles.waste?.up.map((card) => chip(card, "drawn")),
    piles.stock.down.toReversed().map((card, index) => chip(card, endsDraw(index) ? "ends-draw" : "")),
  );
}
