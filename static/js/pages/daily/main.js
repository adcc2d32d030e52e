/** The page of one date's dailies. */

import { ApiError, get } from "../../lib/api.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { DAY_MS } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { linkButton, pageHead, split } from "../../lib/elements.js";
import { fill, slot } from "../../old/fill.js";
import { formatDate, formatTimeOfDay } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { countdown, today, whenServerReaches } from "../../lib/time.js";
import { rulesChoice } from "../boards/dailies.js";
import { leaderboardPanel } from "../boards/leaderboard.js";
import { queryValue } from "../../old/choice.js";
import { openPage, startPage, watch } from "../../old/page.js";
import { archivePanel } from "./archive.js";
import { commitmentPanel } from "./commitment.js";
import { dealCard, phaseOf } from "./deal.js";
import { histogramsPanel } from "./histograms.js";
import { resultPanel } from "./result.js";

/** @import {Page} from "../../old/page.js" */
/** @import {DailyView, Leaderboard} from "../../lib/api-types.js" */
/** @import {Deal} from "./deal.js" */

const CLOCK_RULE = t(
  "Everyone gets the same winnable deal, and one attempt. The clock starts when you begin, and never pauses.",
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
  const day = `${formatDate(daily.date, { weekday: "long" })} ${formatDate(daily.date)}`;
  const time = formatTimeOfDay(daily.closes_at);
  const newDaily = t("A new daily is open. Games already begun still count here until {time}.", { time });
  return [
    pageHead(day, t("The daily deal"), clock ?? toToday),
    phaseOf(daily) === "closing" && el("p", { class: "notice offer", role: "status" }, newDaily, toToday),
  ];
}

/** @param {Deal[]} deals */
const summaryOf = (deals) => deals.map(({ daily, game }) => [daily.grade, daily.seed, daily.house, game?.status]);

/**
 * The deals, shown afresh at midnight, at the close, and after play in another tab.
 * @param {Deal[]} deals
 * @param {AbortSignal} signal
 */
function dealsSection(deals, signal) {
  const [{ daily }] = deals;
  const element = slot();
  const show = () => {
    const time = formatTimeOfDay(Date.parse(daily.opens_at) + DAY_MS);
    const turnover = t("New deals come at {time} your time.", { time });
    const rule = daily.date >= today() && el("p", { class: "muted clock-rule" }, CLOCK_RULE, " ", turnover);
    const cards = el("div", { class: "columns" }, deals.map(dealCard));
    fill(element, heading(daily), el("div", { class: "stack" }, cards, rule));
    // Only the close brings news from the server. At midnight it is busy enough without every open tab asking.
    const change = nextChange(daily);
    if (change) whenServerReaches(change.at, phaseOf(daily) === "closing" ? openPage : show, signal);
  };
  // The reply also sets the page's clock right, after the device has slept.
  watch(
    summaryOf(deals),
    () => loadDeals().then(summaryOf),
    () => openPage(),
    { signal },
  );
  show();
  return element;
}

/** @type {Page["open"]} */
async function open(player, signal) {
  const deals = await loadDeals();
  const [{ daily }] = deals;
  date = daily.date;
  const onlyOne = deals.length === 1 ? daily : undefined;
  const rules = await rulesChoice(player, "", (deals.findLast(({ game }) => game)?.daily ?? onlyOne)?.rules);

  const [histograms, commitment] = [slot(), slot()];
  const result = resultPanel(player, () => board.refresh());
  /** @type {(results: Leaderboard | null, order: string) => void} */
  const onShow = (results, order) => {
    result.show(results, `/dailies/${date}/${rules.value}/share?by=${order}`);
    fill(histograms, results && histogramsPanel(results));
  };
  const board = leaderboardPanel({ rules, player, onShow }, signal);
  const archive = archivePanel(date, rules, player, signal);
  const showCommitment = () =>
    fill(commitment, commitmentPanel(deals.find((deal) => deal.daily.rules === rules.value)?.daily));
  rules.addEventListener("change", showCommitment);
  showCommitment();

  await Promise.all([board.open({ date, isClosed: phaseOf(daily) === "closed" }), archive.open()]);
  return [
    dealsSection(deals, signal),
    split([board.element], [result.element, histograms, commitment]),
    archive.element,
  ];
}

startPage(open, { title: t("No daily to show"), label: t("Go to today's daily") });
