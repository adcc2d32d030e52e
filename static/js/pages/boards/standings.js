/** The standings of a week, a month or all time, for everyone or for a group. */

import { queryValue, setQueryValue, stepper, tabRow } from "../../lib/choice.js";
import { el } from "../../lib/dom.js";
import { emptyState, linkButton } from "../../lib/elements.js";
import { formatNumber, formatTimeAmong } from "../../lib/format.js";
import { inContext, t } from "../../lib/messages.js";
import { redrawEachMidnight, today } from "../../lib/time.js";
import { botsLink, leagueChoice, leagueTabs } from "./dailies.js";
import { KINDS, kindOf, periodName, periodTitle, readPeriod, stepPeriod } from "./periods.js";
import { Ranking, rankingPanel, rankingTable, rowsOf } from "./ranking.js";

/** @import {Scope} from "./dailies.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @import {StandingRow, Standings} from "../../lib/api-types.js" */

const REFRESH_MS = 30_000;

/** @type {(row: StandingRow, rows: StandingRow[]) => string} */
const timeOf = ({ elapsed_ms, points }, rows) =>
  formatTimeAmong(
    elapsed_ms,
    rows.flatMap((other) => (other.points === points ? other.elapsed_ms : [])),
  );

/** @type {(rows: StandingRow[]) => Column<StandingRow>[]} */
const columnsFor = (rows) => [
  { title: inContext("a count of games", "Played"), look: "number extra", cell: (row) => formatNumber(row.played) },
  { title: inContext("a count of games", "Won"), look: "number", cell: (row) => formatNumber(row.won) },
  { title: t("Time"), look: "number extra", cell: (row) => timeOf(row, rows) },
  { title: t("Points"), look: "number ordered", cell: (row) => formatNumber(row.points) },
];

/**
 * @param {Scope} scope
 * @param {AbortSignal} signal
 */
export function standingsBoard({ rules, player, groupId, dependsOn }, signal) {
  const [period, league] = [{ value: readPeriod(queryValue("period"), today()) }, leagueChoice(player)];
  const source = () => ({
    path: `${groupId ? `/groups/${groupId}` : ""}/standings/${rules.value}/${period.value}`,
    query: `league=${league.value}`,
  });
  /** @type {Ranking<Standings>} */
  const ranking = new Ranking(source, { signal, dependsOn, everyMs: REFRESH_MS });
  redrawEachMidnight(signal); // "This week" may then be "Last week"
  return { rules, period, league, ranking };
}

/** @typedef {ReturnType<typeof standingsBoard>} StandingsBoard */

/**
 * @param {StandingsBoard} board
 * @param {Child} [footer]
 */
export function standingsPanel({ rules, period, league, ranking }, footer) {
  const [shown, kind] = [period.value, kindOf(period.value)];
  const current = readPeriod(kind, today());
  /** @param {string} chosen A period, or a kind for its current one. */
  const goTo = (chosen) => {
    period.value = readPeriod(chosen, today());
    setQueryValue("period", chosen === current ? kind : chosen);
  };
  const step = (/** @type {number} */ steps) => () => goTo(stepPeriod(shown, steps));
  const controls = [
    el("div", { class: "toolbar" }, rules.view(), tabRow(t("Period"), KINDS, kind, goTo), leagueTabs(league)),
    kind !== "all" && stepper(periodName(shown), [t("Earlier"), step(-1)], [t("Later"), shown < current && step(1)]),
  ];
  const title = el("h2", {}, periodTitle(shown, today()));
  return rankingPanel(
    ranking,
    { label: t("Standings"), title, controls, footer: [footer, botsLink(league)] },
    (page) => {
      if (page.total) return rankingTable(periodName(shown), columnsFor(rowsOf(page)), page);
      if (shown !== current) return emptyState(t("No points in this period"), t("Nobody here finished a daily then."));
      const play = linkButton(`/play?daily=${rules.value}`, t("Play today's daily"), "primary");
      return emptyState(t("No points yet"), t("The first finished daily takes the lead."), play);
    },
  );
}
