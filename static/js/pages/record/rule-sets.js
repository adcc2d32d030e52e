/** Win rates and bests for each rule set, with each kind of game kept apart. */

import { el } from "../../lib/dom.js";
import { emptyState, linkButton, note, panel } from "../../lib/elements.js";
import { formatDuration, formatNumber, formatPercent } from "../../lib/format.js";
import { inContext, t } from "../../lib/messages.js";
import { houseRules, rulesName } from "../../table/rulebook.js";
import { progressBar } from "../parts/charts.js";
import { dataTable } from "../parts/data-table.js";

/** @import {Presets, RuleSetRecord} from "../../lib/api-types.js" */
/** @import {Column} from "../parts/data-table.js" */

const TITLE = t("By rule set");

/** @type {Record<string, string>} */
export const CATEGORIES = {
  random: t("Random deal"),
  winnable: t("Winnable deal"),
  daily: t("Daily"),
  race: t("Race"),
  match: t("Match"),
  challenge: t("Challenge"),
  chosen: t("Chosen deal"),
  retry: t("Retry"),
  offline: t("Offline game"),
  hinted: t("With hints"),
};

/** @type {Column<RuleSetRecord>[]} */
const COLUMNS = [
  { title: t("Kind of game"), untitled: true, look: "name", cell: (row) => CATEGORIES[row.category] ?? row.category },
  {
    title: inContext("a count of games", "Won"),
    look: "number",
    cell: (row) => `${formatNumber(row.won)}/${formatNumber(row.played)}`,
  },
  {
    title: t("Win rate"),
    look: "number rate extra",
    cell: (row) => [progressBar(row.win_rate), el("span", {}, formatPercent(row.win_rate))],
  },
  {
    title: t("Best time"),
    look: "number",
    cell: (row) => (row.best_time_ms === null ? "–" : formatDuration(row.best_time_ms)),
  },
  {
    title: t("Best score"),
    look: "number",
    cell: (row) => (row.best_score === null || row.rules.scoring === "none" ? "–" : formatNumber(row.best_score)),
  },
];

/**
 * @param {RuleSetRecord[]} records
 * @param {Presets} presets
 */
export function ruleSetsPanel(records, presets) {
  if (records.length === 0) {
    const play = linkButton("/", t("Play a game"), "primary");
    return panel(
      TITLE,
      emptyState(t("No finished games yet"), t("Win rates and bests appear once a game is won or given up."), play),
    );
  }
  const keyOf = (/** @type {RuleSetRecord} */ record) => JSON.stringify(record.rules);
  const order = Object.keys(CATEGORIES);
  const sorted = records.toSorted((a, b) => order.indexOf(a.category) - order.indexOf(b.category));
  const groups = [...new Set(records.map(keyOf))].map((key) => sorted.filter((record) => keyOf(record) === key));
  const heading = (/** @type {RuleSetRecord[]} */ [{ rules }]) => {
    const words = [rulesName(presets, rules), " ", el("small", {}, houseRules(presets, rules))];
    return el("tr", {}, el("th", { scope: "rowgroup", colspan: COLUMNS.length }, words));
  };
  const table = dataTable({ caption: TITLE, columns: COLUMNS, key: (row) => row.category, heading }, ...groups);
  return panel(
    TITLE,
    el("div", { class: "rule-sets" }, table),
    note(
      t(
        "A game that was paused sets no best time. One that is given up, or left for a week, counts as a loss, unless it is a casual game in which you made no move.",
      ),
    ),
  );
}
