/** The three leaders of a ranking, dealt as an Ace, a Two and a Three. */

import { el } from "../../lib/dom.js";
import { formatNumber } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { playerName, shownAs } from "../parts/names.js";

/** @import {PlayerBadge} from "../../lib/api-types.js" */
/** @typedef {{rank: number, player: PlayerBadge, label?: string, points: number}} Leader */

const CARDS = ["A", "2", "3"];

/**
 * A place that nobody holds lies face down.
 * @param {Leader | undefined} row
 */
function leaderCard(row) {
  if (!row) return el("li", {}, el("div", { class: "leader-card unclaimed" }), t("Unclaimed"));
  const corner = el("span", { class: "corner", "aria-hidden": "true" }, CARDS[row.rank - 1]);
  const points = [el("strong", {}, formatNumber(row.points)), el("small", {}, t("points"))];
  const card = el("div", { class: `leader-card ${row.rank === 1 ? "first" : ""}` }, corner, points);
  return el("li", { value: row.rank }, card, playerName(shownAs(row)));
}

/** @type {(label: string, rows: Leader[], look?: string) => HTMLElement} */
export function podium(label, rows, look = "felt") {
  const cards = CARDS.map((_, index) => leaderCard(rows[index]));
  return el("ol", { class: `leaders ${look}`, "aria-label": label }, cards);
}
