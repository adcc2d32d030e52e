/** The band of totals on a record and on a profile. */

import { el } from "../../lib/dom.js";
import { figures } from "../../lib/elements.js";
import { formatNumber, formatPercent } from "../../lib/format.js";
import { inContext, t } from "../../lib/messages.js";

/** @import {Streak, Totals} from "../../lib/api-types.js" */

/** @type {(totals: Totals, streak: Streak) => HTMLElement | null} */
export function totalsBand({ played, won }, streak) {
  if (!played) return null;
  const all = figures([
    [inContext("a count of games", "Finished"), formatNumber(played)],
    [inContext("a count of games", "Won"), formatNumber(won)],
    [t("Win rate"), formatPercent(won / played)],
    [t("Daily streak"), formatNumber(streak.current)],
    [t("Longest streak"), formatNumber(streak.longest)],
  ]);
  return el("section", { class: "totals felt", "aria-label": t("Totals") }, all);
}
