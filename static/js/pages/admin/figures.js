/** How the site is doing. */

import { DAILY_RULES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { badge, figures, note, panel } from "../../lib/elements.js";
import { formatDate, formatNumber } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { barChart } from "../parts/charts.js";
import { details } from "./desk.js";

/** @import {DailyReadiness, SiteFigures} from "../../lib/api-types.js" */

/** @param {DailyReadiness} daily */
function readiness({ rules, dealt, graded }) {
  const state = graded
    ? badge(t("Dealt and graded"), "good")
    : dealt
      ? badge(t("Dealt, not yet graded"))
      : badge(t("Not yet dealt"), "error");
  return el("li", { key: rules }, details(DAILY_RULES[rules]), state);
}

/** @param {SiteFigures} site */
export function figurePanels(site) {
  /** @type {(title: string, measure: "new_players" | "games") => HTMLElement} */
  const chart = (title, measure) =>
    barChart(
      title,
      site.days.map(({ date, [measure]: count }) => ({
        label: formatNumber(new Date(date).getUTCDate()),
        meaning: formatDate(date),
        count,
        isMine: false,
      })),
    );
  return [
    panel(
      t("Players and games"),
      figures([
        [t("Players"), formatNumber(site.players)],
        [t("Reported players"), formatNumber(site.reported_players)],
        [t("Flagged results"), formatNumber(site.open_flags)],
        [t("Games still to check"), formatNumber(site.unchecked_games)],
      ]),
      el(
        "div",
        { class: "columns" },
        chart(t("New players each day"), "new_players"),
        chart(t("Games each day"), "games"),
      ),
      note(t("These days begin at midnight UTC, as the dailies do.")),
    ),
    panel(t("Tomorrow's dailies"), el("ul", { class: "lines close" }, site.tomorrow.map(readiness))),
  ];
}
