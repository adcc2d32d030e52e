/** One total for each game, of every kind or of one. */

import { queryChoice } from "../../lib/choice.js";
import { GRADES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { figures, note, panel } from "../../lib/elements.js";
import { formatDuration, formatNumber, formatPercent } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { houseRules, rulesName } from "../../table/rulebook.js";
import { lineChart, progressBar } from "../parts/charts.js";

/** @import {GameRecord, PlayerRecord, Presets} from "../../lib/api-types.js" */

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

/** @type {(name: import("../../lib/dom.js").Child, counts: {won: number, played: number}) => HTMLElement[]} */
const winRate = (name, { won, played }) => [
  el("span", { class: "name" }, name),
  el("span", { class: "muted" }, t("{won} of {played} won", { won: formatNumber(won), played: formatNumber(played) })),
  progressBar(won / played),
  el("strong", {}, formatPercent(won / played)),
];

/** @param {GameRecord} game */
function measures(game) {
  const hasWon = game.won > 0;
  /** @type {[string, number | null, (value: number) => string][]} */
  const all = [
    [t("Wins in a row"), hasWon ? game.wins_in_a_row : null, formatNumber],
    [t("Most in a row"), hasWon ? game.most_wins_in_a_row : null, formatNumber],
    [t("Best time"), game.best_time_ms, formatDuration],
    [t("Average time"), game.average_time_ms, formatDuration],
    [t("Fewest moves"), game.fewest_moves, formatNumber],
    [t("Best score"), game.rules.scoring === "none" ? null : game.best_score, formatNumber],
  ];
  return figures(all.flatMap(([label, value, format]) => (value === null ? [] : [[label, format(value)]])));
}

/** @param {GameRecord} game */
function difficulties({ grades }) {
  const rows = grades.map((row) => el("li", { class: "win-rate" }, winRate(GRADES[row.grade], row)));
  return rows.length > 0 && el("div", {}, el("h3", {}, t("By difficulty")), el("ul", { class: "grades" }, rows));
}

/** @param {GameRecord} game */
function trendOf({ trend, won }) {
  if (trend.length < 2 || !won) return null;
  const [first, last] = [trend[0], trend[trend.length - 1]].map(formatPercent);
  const description = t("Your win rate went from {first} to {last}.", { first, last });
  const percentages = trend.map((rate) => Math.round(100 * rate));
  return el("div", {}, el("h3", {}, t("Trend: recent win rate, in %")), lineChart(description, percentages));
}

/** @param {PlayerRecord} record */
export function gamesState({ rule_sets }) {
  const kinds = Object.entries(CATEGORIES).filter(([kind]) => rule_sets.some(({ category }) => category === kind));
  const kind = queryChoice("kind", t("Kind of game"), { all: t("All kinds"), ...Object.fromEntries(kinds) }, "all");
  return { kind, hasKinds: kinds.length > 1, /** @type {Map<string, boolean>} */ opened: new Map() };
}

/** @type {(record: PlayerRecord, state: ReturnType<typeof gamesState>, presets: Presets) => HTMLElement | false} */
export function gamesPanel(record, { kind, hasKinds, opened }, presets) {
  const games =
    kind.value === "all" ? record.games : record.rule_sets.filter(({ category }) => category === kind.value);
  const sections = games.map((game, place) => {
    const key = JSON.stringify(game.rules);
    const name = [rulesName(presets, game.rules), " ", el("small", {}, houseRules(presets, game.rules))];
    const open = opened.get(key) ?? place === 0;
    const onclick = (/** @type {Event} */ event) => (event.preventDefault(), opened.set(key, !open));
    return el(
      "details",
      { key, class: "game", open },
      el("summary", { onclick }, el("span", { class: "win-rate" }, winRate(name, game))),
      el("div", { class: "stack" }, measures(game), el("div", { class: "columns" }, difficulties(game), trendOf(game))),
    );
  });
  const terms = t(
    "A game that was paused sets no best time. One that is given up, or left for a week, counts as a loss, unless it is a casual game in which you made no move.",
  );
  return games.length > 0 && panel(t("By game"), hasKinds && kind.view(), el("div", {}, sections), note(terms));
}
