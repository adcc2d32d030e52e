/** The page of a player's own record. */

import { el } from "../../lib/dom.js";
import { figures, linkButton, pageHead } from "../../lib/elements.js";
import { formatNumber, formatPercent } from "../../lib/format.js";
import { inContext, t } from "../../lib/messages.js";
import { loadSubject, messagePage, startPage } from "../../lib/page.js";
import { signInAddress, timeZoneSet } from "../../lib/player.js";
import { loadCatalogue } from "../../table/rulebook.js";
import { loadRating, ratingPanel } from "../matches/ratings.js";
import { userText } from "../parts/names.js";
import { calendarPanel, calendarState } from "./calendar.js";
import { historyList, historyPanel } from "./history.js";
import { progressPanels } from "./progress.js";
import { ruleSetsPanel } from "./rule-sets.js";
import { vegasPanel } from "./vegas.js";

/** @import {PlayerRecord, Profile} from "../../lib/api-types.js" */

/** @param {PlayerRecord} record */
function totals({ rule_sets, streak }) {
  const sum = (/** @type {"played" | "won"} */ count) => rule_sets.reduce((total, row) => total + row[count], 0);
  const [played, won] = [sum("played"), sum("won")];
  const all = figures([
    [inContext("a count of games", "Finished"), formatNumber(played)],
    [inContext("a count of games", "Won"), formatNumber(won)],
    [t("Win rate"), played ? formatPercent(won / played) : "–"],
    [t("Daily streak"), formatNumber(streak.current)],
    [t("Longest streak"), formatNumber(streak.longest)],
  ]);
  return el("section", { class: "totals felt", "aria-label": t("Totals") }, all);
}

/**
 * @param {Profile | null} player
 * @param {AbortSignal} signal
 */
async function load(player, signal) {
  if (!player) return null;
  await timeZoneSet;
  const [calendar, history] = [calendarState(signal), historyList(player.id, signal)];
  const [record, rating, presets] = await Promise.all([
    loadSubject("/players/me/record", { signal }),
    loadSubject("", { ask: loadRating, signal }),
    loadCatalogue(),
    calendar.attempts.refresh(),
    history.refresh(),
  ]);
  return { player, record, rating, presets, calendar, history };
}

function welcome() {
  const links = [linkButton("/", t("Play a game"), "primary"), linkButton(signInAddress(), t("Sign in"))];
  return messagePage(
    t("Your record starts with your first game"),
    t("Wins, best times, streaks and replays will all be kept here. No sign-up is needed."),
    el("div", { class: "row" }, links),
  );
}

/** @param {Awaited<ReturnType<typeof load>>} state */
function view(state) {
  if (!state) return welcome();
  const { player, presets } = state;
  /** @type {PlayerRecord} */
  const record = state.record.value;
  return [
    pageHead(
      t("My record"),
      userText(player.name),
      player.guest && linkButton("/account", t("Keep it with an account")),
    ),
    totals(record),
    el("div", { class: "columns" }, calendarPanel(state.calendar), vegasPanel(record.vegas)),
    ruleSetsPanel(record.rule_sets, presets),
    progressPanels(),
    ratingPanel(state.rating.value),
    historyPanel(state.history, presets),
  ];
}

startPage({ load, view, refusal: { title: t("Your record cannot be shown"), label: t("Try again") } });
