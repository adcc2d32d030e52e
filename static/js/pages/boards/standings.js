/** The standings of a week, a month or all time, for everyone or for a group. */

import { DAY_MS } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { emptyState, linkButton } from "../../lib/elements.js";
import { formatDuration, formatNumber } from "../../lib/format.js";
import { renewableSignal } from "../../lib/lifetime.js";
import { inContext, t } from "../../lib/messages.js";
import { today, whenServerReaches } from "../../lib/time.js";
import { Choice, queryValue, setQueryValue, stepper } from "../../old/choice.js";
import { repeatWhileVisible } from "../../lib/freshness.js";
import { leagueChoice } from "./dailies.js";
import { KINDS, kindOf, periodName, periodTitle, readPeriod, stepPeriod } from "./periods.js";
import { choiceBar, rankingPanel, rankingTable } from "./ranking.js";

/** @import {Column} from "../parts/data-table.js" */
/** @import {Profile, StandingRow, Standings} from "../../lib/api-types.js" */

const REFRESH_MS = 30_000;

/** @type {Column<StandingRow>[]} */
const COLUMNS = [
  { title: inContext("a count of games", "Played"), look: "number extra", cell: (row) => formatNumber(row.played) },
  { title: inContext("a count of games", "Won"), look: "number", cell: (row) => formatNumber(row.won) },
  { title: t("Time"), look: "number extra", cell: (row) => formatDuration(row.elapsed_ms) },
  { title: t("Points"), look: "number ordered", cell: (row) => formatNumber(row.points) },
];

/**
 * @param {object} options
 * @param {Choice} options.rules
 * @param {Profile | null} options.player
 * @param {string} [options.groupId]
 * @param {(standings: Standings | null) => void} [options.onShow]
 * @param {AbortSignal} signal
 */
export function standingsPanel({ rules, player, groupId, onShow }, signal) {
  let period = readPeriod(queryValue("period"), today());
  const [kind, league] = [new Choice(t("Period"), KINDS, kindOf(period)), leagueChoice(player)];
  const [title, nextMidnight] = [el("h2"), renewableSignal(signal)];
  const current = () => readPeriod(kind.value, today());
  const periods = stepper([t("Earlier"), t("Later")], (direction) => goTo(stepPeriod(period, direction)));

  const draw = (/** @type {Standings} */ standings) => {
    if (standings.total) return rankingTable(periodName(period), COLUMNS, standings);
    if (period !== current()) return emptyState(t("No points in this period"), t("Nobody here finished a daily then."));
    const play = linkButton(`/play?daily=${rules.value}`, t("Play today's daily"), "primary");
    return emptyState(t("No points yet"), t("The first finished daily takes the lead."), play);
  };
  const scope = groupId ? `/groups/${groupId}` : "";
  const panel = rankingPanel(
    {
      label: t("Standings"),
      title: [title],
      controls: [choiceBar([rules, kind, league]), periods.element],
      source: () => ({ path: `${scope}/standings/${rules.value}/${period}`, query: `league=${league.value}` }),
      draw,
      onShow,
    },
    signal,
  );

  const showPeriod = () => {
    title.textContent = periodTitle(period, today());
    periods.show(periodName(period), true, period < current());
    periods.element.hidden = period === "all";
    whenServerReaches(Date.parse(today()) + DAY_MS, showPeriod, nextMidnight()); // "This week" may then be "Last week"
  };
  const open = () => {
    showPeriod();
    return panel.open();
  };
  const goTo = (/** @type {string} */ chosen) => {
    period = chosen;
    setQueryValue("period", period === current() ? kind.value : period);
    open();
  };
  kind.addEventListener("change", () => goTo(current()));
  for (const choice of [rules, league]) choice.addEventListener("change", open, { signal });
  repeatWhileVisible(REFRESH_MS, panel.refresh, signal);
  return { element: panel.element, open, refresh: panel.refresh };
}
