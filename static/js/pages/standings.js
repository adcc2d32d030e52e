/** The page of the standings. */

import { el } from "../lib/dom.js";
import { figures, linkButton, note, pageHead, panel, split } from "../lib/elements.js";
import { formatNumber } from "../lib/format.js";
import { inContext, t } from "../lib/messages.js";
import { startPage } from "../lib/page.js";
import { POINTS_RULE, rulesChoice } from "./boards/dailies.js";
import { podium } from "./boards/podium.js";
import { ownPlace } from "./boards/ranking.js";
import { standingsBoard, standingsPanel } from "./boards/standings.js";

/** @import {StandingsBoard} from "./boards/standings.js" */
/** @import {Profile, Standings} from "../lib/api-types.js" */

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

/** @type {(player: Profile | null, signal: AbortSignal) => Promise<StandingsBoard>} */
async function load(player, signal) {
  const board = standingsBoard({ rules: await rulesChoice(player), player }, signal);
  await board.ranking.refresh();
  return board;
}

/** @param {StandingsBoard} board */
function view(board) {
  const { value, leaders } = board.ranking;
  const side = [
    leaders && podium(t("Leaders"), leaders, "felt leading"),
    value && panel(t("Your standing"), ownStanding(value)),
    panel(t("How points work"), el("p", {}, POINTS_RULE), note(t("A week is the dailies dated Monday to Sunday."))),
  ];
  return [pageHead(t("Points from the dailies"), t("Standings")), split(standingsPanel(board), side)];
}

startPage({ load, view, refusal: { title: t("The standings cannot be shown"), label: t("Try again") } });
