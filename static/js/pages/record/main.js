/** The page of a player's own record. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { figures, linkButton, pageHead } from "../../lib/elements.js";
import { fill, slot } from "../../old/fill.js";
import { formatNumber, formatPercent } from "../../lib/format.js";
import { inContext, t } from "../../lib/messages.js";
import { signInAddress, timeZoneSet } from "../../lib/player.js";
import { loadCatalogue } from "../../table/rulebook.js";
import { loadRating, ratingPanel } from "../matches/ratings.js";
import { userText } from "../parts/names.js";
import { messagePage, startPage, watch } from "../../old/page.js";
import { calendarPanel } from "./calendar.js";
import { historyPanel } from "./history.js";
import { progressPanel } from "./progress.js";
import { ruleSetsPanel } from "./rule-sets.js";
import { vegasPanel } from "./vegas.js";

/** @import {Page} from "../../old/page.js" */
/** @import {PlayerRecord, RatingHistory} from "../../lib/api-types.js" */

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

/** @type {Page["open"]} */
async function open(player, signal) {
  if (!player) {
    const links = [linkButton("/", t("Play a game"), "primary"), linkButton(signInAddress(), t("Sign in"))];
    return messagePage(
      t("Your record starts with your first game"),
      t("Wins, best times, streaks and replays will all be kept here. No sign-up is needed."),
      el("div", { class: "row" }, links),
    );
  }
  await timeZoneSet;
  const loadRecord = () => get("/players/me/record");
  const [first, presets, rating] = await Promise.all([loadRecord(), loadCatalogue(), loadRating()]);
  const [calendar, history] = [calendarPanel(signal), historyPanel(player.id, presets, signal)];
  const [content, rated] = [slot(), slot()];
  const showRating = (/** @type {RatingHistory} */ view) => fill(rated, ratingPanel(view));
  showRating(rating);
  watch(rating, loadRating, showRating, { signal });
  const show = (/** @type {PlayerRecord} */ record) =>
    fill(
      content,
      totals(record),
      el("div", { class: "columns" }, calendar.element, vegasPanel(record.vegas)),
      ruleSetsPanel(record.rule_sets, presets),
    );
  show(first);
  watch(first, loadRecord, show, { signal });
  await Promise.all([calendar.open(), history.open()]);
  // It may take the coach a while, so the page does not wait.
  const progress = progressPanel(signal);
  progress.open();
  const keep = player.guest && linkButton("/account", t("Keep it with an account"));
  return [pageHead(t("My record"), userText(player.name), keep), content, progress.element, rated, history.element];
}

startPage(open, { title: t("Your record cannot be shown"), label: t("Try again") });
