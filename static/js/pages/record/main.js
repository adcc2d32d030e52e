/** The page of a player's own record. */

import { el } from "../../lib/dom.js";
import { figures, linkButton, note, pageHead, panel } from "../../lib/elements.js";
import { formatNumber } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { loadSubject, messagePage, startPage } from "../../lib/page.js";
import { signInAddress, timeZoneSet } from "../../lib/player.js";
import { celebration } from "../../lib/trophies.js";
import { loadCatalogue } from "../../table/rulebook.js";
import { loadRating, ratingPanel } from "../matches/ratings.js";
import { profileAddress, userText } from "../parts/names.js";
import { calendarPanel, calendarState } from "../boards/calendar.js";
import { historyList, historyPanel } from "./history.js";
import { progressPanels } from "./progress.js";
import { gamesPanel, gamesState } from "./games.js";
import { sharedGamesPanel } from "./shared.js";
import { totalsBand } from "./totals.js";
import { trophiesPanel } from "./trophies.js";
import { vegasPanel } from "./vegas.js";

/** @import {PlayerRecord, Profile, PuzzleRecord} from "../../lib/api-types.js" */

/** @param {PlayerRecord} record */
function totals({ games, streak }) {
  const sum = (/** @type {"played" | "won"} */ count) => games.reduce((total, row) => total + row[count], 0);
  return totalsBand({ played: sum("played"), won: sum("won") }, streak);
}

/** @param {PuzzleRecord} puzzles */
function puzzlesPanel({ rating, provisional, tried, solved }) {
  const all = figures([
    [t("Puzzle rating"), formatNumber(rating, { useGrouping: false })],
    [t("Solved"), `${formatNumber(solved)}/${formatNumber(tried)}`],
  ]);
  const doubt = provisional && note(t("It rests on few puzzles, and can still move a long way."));
  return tried > 0 && panel(t("Puzzles"), all, doubt);
}

/**
 * @param {Profile | null} player
 * @param {AbortSignal} signal
 */
async function load(player, signal) {
  if (!player) return null;
  await timeZoneSet;
  const [calendar, history] = [calendarState(signal), historyList(player.id, signal)];
  const [record, trophies, puzzles, rating, presets] = await Promise.all([
    loadSubject("/players/me/record", { signal }),
    loadSubject("/players/me/trophies", { signal }),
    loadSubject("/players/me/puzzles", { signal }),
    loadSubject("", { ask: loadRating, signal }),
    loadCatalogue(),
    calendar.month.refresh(),
    history.refresh(),
  ]);
  const [games, news] = [gamesState(record.value), celebration(loadCatalogue, { signal })];
  return { player, record, trophies, puzzles, rating, presets, calendar, history, games, news };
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
  const others = [vegasPanel(record.vegas), puzzlesPanel(state.puzzles.value)];
  return [
    pageHead(
      t("My record"),
      userText(player.name),
      el(
        "div",
        { class: "row" },
        linkButton(profileAddress(player.id), t("What others see")),
        player.guest && linkButton("/account", t("Keep it with an account")),
      ),
    ),
    state.news(),
    totals(record),
    gamesPanel(record, state.games, presets),
    el("div", { class: "columns" }, calendarPanel(state.calendar), trophiesPanel(state.trophies.value.items, presets)),
    others.some(Boolean) && el("div", { class: "columns" }, others),
    progressPanels(),
    ratingPanel(state.rating.value),
    historyPanel(state.history, presets),
    sharedGamesPanel(),
  ];
}

startPage({ load, view, refusal: { title: t("Your record cannot be shown"), label: t("Try again") } });
