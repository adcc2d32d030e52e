/** The page of the standings. */

import { el } from "../lib/dom.js";
import { figures, linkButton, note, pageHead, panel, split } from "../lib/elements.js";
import { fill, slot } from "../old/fill.js";
import { formatNumber } from "../lib/format.js";
import { inContext, t } from "../lib/messages.js";
import { POINTS_RULE, rulesChoice } from "./boards/dailies.js";
import { leaderCards } from "./boards/podium.js";
import { ownPlace } from "./boards/ranking.js";
import { standingsPanel } from "./boards/standings.js";
import { startPage } from "../old/page.js";

/** @import {Page} from "../old/page.js" */
/** @import {Standings} from "../lib/api-types.js" */

/** @param {Standings} standings */
function ownStanding(standings) {
  const { me } = standings;
  if (!me)
    return [
      note(t("You have no points here. Finish a daily to get some.")),
      linkButton("/daily", t("Go to the daily")),
    ];
  return [
    ownPlace(standings),
    figures([
      [t("Points"), formatNumber(me.points)],
      [inContext("a count of games", "Played"), formatNumber(me.played)],
      [inContext("a count of games", "Won"), formatNumber(me.won)],
    ]),
  ];
}

/** @type {Page["open"]} */
async function open(player, signal) {
  const podium = el("ol", { class: "leaders leading felt", "aria-label": t("Leaders") });
  const own = slot();
  const ownPanel = panel(t("Your standing"), own);
  const onShow = (/** @type {Standings | null} */ standings) => {
    ownPanel.hidden = !standings;
    podium.hidden ||= !standings;
    if (!standings) return;
    fill(own, ownStanding(standings));
    if (standings.items[0]?.rank > 1) return; // only the first page has the leaders
    podium.hidden = false;
    fill(podium, leaderCards(standings.items));
  };
  const standings = standingsPanel({ rules: await rulesChoice(player), player, onShow }, signal);
  await standings.open();
  const rule = panel(
    t("How points work"),
    el("p", {}, POINTS_RULE),
    note(t("A week is the dailies dated Monday to Sunday.")),
  );
  return [pageHead(t("Points from the dailies"), t("Standings")), split([standings.element], [podium, ownPanel, rule])];
}

startPage(open, { title: t("The standings cannot be shown"), label: t("Try again") });
