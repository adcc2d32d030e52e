/** The page of one date's dailies. */

import { ApiError, get } from "../../lib/api.js";
import { queryValue } from "../../lib/choice.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { DAY_MS } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { linkButton, pageHead, split } from "../../lib/elements.js";
import { formatDate, formatTimeOfDay } from "../../lib/format.js";
import { after } from "../../lib/lifetime.js";
import { t } from "../../lib/messages.js";
import { loadSubject, startPage } from "../../lib/page.js";
import { countdown, today, whenServerReaches } from "../../lib/time.js";
import { calendarPanel, calendarState } from "../boards/calendar.js";
import { rulesChoice } from "../boards/dailies.js";
import { dailyBoard, leaderboardPanel } from "../boards/leaderboard.js";
import { archiveList, archivePanel } from "./archive.js";
import { commitmentPanel } from "./commitment.js";
import { dealCard, phaseOf } from "./deal.js";
import { histogramsPanel } from "./histograms.js";
import { resultPanel } from "./result.js";

/** @import {DailyView, Profile} from "../../lib/api-types.js" */
/** @import {Deal} from "./deal.js" */

const CLOSE_CHECK_MS = 1000;
const CLOCK_RULE = t(
  "Everyone gets the same winnable deal, and one attempt on the board. The clock starts when you begin, and never pauses.",
);

/** Once the page is open it keeps to its date, and offers the next day's deals when they come. */
let date = queryValue("date") || "today";

/**
 * A server that was down for a while may have only one of a past date's dailies.
 * @returns {Promise<Deal[]>}
 */
async function loadDeals() {
  const asked = await Promise.allSettled(
    Object.keys(DAILY_RULES).map((rules) => get(`/dailies/${encodeURIComponent(date)}/${rules}`)),
  );
  const dailies = asked.flatMap((reply) => (reply.status === "fulfilled" ? [reply.value] : []));
  const refusals = asked.flatMap((reply) => (reply.status === "rejected" ? [reply.reason] : []));
  const refusal = refusals.find((error) => !(error instanceof ApiError && error.status === 404 && dailies.length));
  if (refusal) throw refusal;
  return Promise.all(
    dailies.map(async (daily) => ({ daily, game: daily.game_id && (await get(`/games/${daily.game_id}`)) })),
  );
}

/**
 * When this date's dailies next open, stop taking new attempts, or close.
 * @param {DailyView} daily
 */
function nextChange(daily) {
  const opensAt = Date.parse(daily.opens_at);
  const changes = {
    ahead: { words: t("Opens in"), at: opensAt },
    open: { words: t("Next deals in"), at: opensAt + DAY_MS },
    closing: { words: t("Closes in"), at: Date.parse(daily.closes_at) },
    closed: null,
  };
  return changes[phaseOf(daily)];
}

/** @param {DailyView} daily */
function heading(daily) {
  const [change, toToday] = [nextChange(daily), linkButton("/daily", t("Play today's daily"), "gold")];
  const clock =
    change && el("p", { class: "clock" }, el("span", { class: "eyebrow" }, change.words), " ", countdown(change.at));
  const day = formatDate(daily.date, { dateStyle: "full" });
  const time = formatTimeOfDay(daily.closes_at);
  const newDaily = t("A new daily is open. Games already begun still count here until {time}.", { time });
  return [
    pageHead(day, t("The daily deal"), clock ?? toToday),
    phaseOf(daily) === "closing" && el("p", { class: "notice offer", role: "status" }, newDaily, toToday),
  ];
}

/** @param {Deal[]} deals */
function dealCards(deals) {
  const [{ daily }] = deals;
  const time = formatTimeOfDay(Date.parse(daily.opens_at) + DAY_MS);
  const turnover = t("New deals come at {time} your time.", { time });
  const rule = daily.date >= today() && el("p", { class: "muted clock-rule" }, CLOCK_RULE, " ", turnover);
  return el("div", { class: "stack" }, el("div", { class: "columns" }, deals.map(dealCard)), rule);
}

/**
 * @param {Profile | null} player
 * @param {AbortSignal} signal
 */
async function load(player, signal) {
  const deals = await loadSubject("", { ask: loadDeals, signal });
  const [{ daily }] = deals.value;
  date = daily.date;
  const latest = deals.value.findLast(({ game }) => game || deals.value.length === 1);
  const rules = await rulesChoice(player, "", latest?.daily.rules);
  const isClosed = () => deals.value.every((deal) => phaseOf(deal.daily) === "closed");
  const board = dailyBoard({ rules, player, day: () => ({ date, isClosed: isClosed() }) }, signal);
  const archive = archiveList(rules, player, signal);
  const calendar = player && !player.banned ? calendarState(signal, date) : null;
  await Promise.all([board.ranking.refresh(), archive.refresh(), calendar?.month.refresh()]);

  // Only the close brings news from the server. At midnight it is busy enough without every open tab asking.
  const awaitSeeds = () => void (isClosed() || deals.refresh().then(() => after(CLOSE_CHECK_MS, awaitSeeds, signal)));
  whenServerReaches(Date.parse(daily.closes_at), awaitSeeds, signal);
  return { deals, board, archive, calendar };
}

/** @param {Awaited<ReturnType<typeof load>>} state */
function view({ deals: { value: deals }, board, archive, calendar }) {
  const [results, rules] = [board.ranking.value, board.rules.value];
  const chosen = deals.find(({ daily }) => daily.rules === rules)?.daily;
  return [
    heading(deals[0].daily),
    dealCards(deals),
    split(leaderboardPanel(board), [resultPanel(board), results && histogramsPanel(results), commitmentPanel(chosen)]),
    el("div", { class: "columns" }, calendar && calendarPanel(calendar), archivePanel(archive, rules, date)),
  ];
}

startPage({ load, view, refusal: { title: t("No daily to show"), label: t("Go to today's daily") } });
