/** How a result compares with the others, with par, and with the house's best player. */

import { el } from "./dom.js";
import { highlight } from "./elements.js";
import { formatNumber } from "./format.js";
import { plural, t } from "./messages.js";
import { phrase } from "./phrase.js";

/** @import {DailyView, HouseResult} from "./api-types.js" */

/** @type {(rank: number, total: number) => import("./dom.js").Child} */
export function placeText(rank, total) {
  const words = plural(
    "You are <b>number {rank}</b> of {count} player.",
    "You are <b>number {rank}</b> of {count} players.",
    total,
    { rank: formatNumber(rank) },
  );
  return phrase(words, { b: el("strong") });
}

/**
 * @param {{moves: number}} par
 * @param {number | null} moves Those of the player's win, if it was one.
 */
export function parText({ moves: par }, moves) {
  if (moves === null)
    return plural(
      "Par, the shortest win known, is {count} move.",
      "Par, the shortest win known, is {count} moves.",
      par,
    );
  if (moves === par) return t("You matched par: no shorter win is known.");
  if (moves < par)
    return plural("You beat par ({par}) by {count} move.", "You beat par ({par}) by {count} moves.", par - moves, {
      par,
    });
  return plural(
    "{count} move over par. The shortest win known takes {par}.",
    "{count} moves over par. The shortest win known takes {par}.",
    moves - par,
    { par },
  );
}

/** @param {HouseResult} house */
const houseText = ({ won, moves, cards }) =>
  won
    ? plural("The house's best player won in {count} move.", "The house's best player won in {count} moves.", moves)
    : plural(
        "The house's best player lost, with {count} card on the foundations.",
        "The house's best player lost, with {count} cards on the foundations.",
        cards,
      );

/**
 * List items for what the server has let out so far. After the close, each leads to its moves.
 * @param {DailyView} daily
 * @param {number | null} moves Those of the player's win, if it was one.
 */
export function dailyTargets({ date, rules, par, house }, moves) {
  const watch = (/** @type {string} */ line) => [
    " ",
    el("a", { href: `/review?daily=${date}/${rules}&line=${line}` }, t("Watch")),
  ];
  return [
    par && highlight("flag", parText(par, moves), par.line && watch("par")),
    house && highlight("hint", houseText(house), house.line && watch("house")),
  ];
}
