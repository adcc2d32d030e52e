/** Ratings from quick races: a player's own, what one race did to it, and the top list. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { badge, note, panel } from "../../lib/elements.js";
import { formatMoment, formatNumber } from "../../lib/format.js";
import { after } from "../../lib/lifetime.js";
import { matchAddress, phaseOf } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";
import { component, redraw } from "../../lib/patch.js";
import { phrase } from "../../lib/phrase.js";
import { lineChart } from "../parts/charts.js";
import { dataTable } from "../parts/data-table.js";
import { playerName, rankMark } from "../parts/names.js";
import { REPORT_COLUMN } from "../parts/report.js";
import { awaitsRating, raceResult } from "./rounds.js";

/** @import {MatchView, Profile, ProfileRating as Rated, RatedPlayer, RatingChange, RatingHistory, RatingPoint} from "../../lib/api-types.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @import {Remote} from "../../lib/remote.js" */

const RATING_CHECK_MS = 1500;
const RATING_CHECKS = 20;
const RACES_LISTED = 5;

export const ESTABLISHING = t(
  "A race against another person is rated once you each have an account, ten rated races, and wins against the house on five different days.",
);
const UNRATED = {
  rules: t("This race is unrated: only plain Draw 1 and Draw 3 are rated."),
  newcomer: t("This race is unrated: one of you has not raced the house enough, or has no account."),
  repeat: t("This race is unrated: you two have had three rated races in 30 days."),
  other_race: t("This race is unrated: a racer is still in another rated race."),
  no_show: t("This race is unrated: a racer left or stayed away before their first move."),
  absences: t("This race is unrated: a racer has left three races unplayed in 24 hours."),
};

/** Whether a race is rated and, if a quick one is not, why. Until there is a rival, it may depend on who comes. */
export function ratedText(/** @type {MatchView} */ { rated, unrated_reason, size, min_players }) {
  if (unrated_reason) return UNRATED[unrated_reason];
  return rated && (size < min_players ? ESTABLISHING : t("This race is rated."));
}

/** @returns {Promise<RatingHistory>} */
export const loadRating = () => get("/players/me/rating");

const plain = (/** @type {number} */ rating) => formatNumber(rating, { useGrouping: false });
const signed = (/** @type {number} */ change) => formatNumber(change, { signDisplay: "exceptZero" });
const provisionalMark = (/** @type {Rated} */ { provisional }) => provisional && [" ", badge(t("provisional"))];

/** @param {Rated} view */
export function ratingLine(view) {
  const words = plural("<b>{rating}</b> after {count} race", "<b>{rating}</b> after {count} races", view.races, {
    rating: plain(view.rating),
  });
  return el("p", { class: "headline" }, phrase(words, { b: el("strong") }), provisionalMark(view));
}

/** What a quick race did to the player's rating, which the server works out a moment after it is decided. */
export function ratingNews(/** @type {MatchView} */ match) {
  const { id, rated, unrated_reason, status, seated } = match;
  const notice = (/** @type {string} */ text) => el("p", { class: "notice", role: "status" }, text);
  if (!seated || ["lobby", "countdown"].includes(phaseOf(match))) return null;
  if (unrated_reason) return notice(UNRATED[unrated_reason]);
  if (awaitsRating(match)) return notice(t("Your rival is still playing. Your rating moves when the race ends."));
  if (!rated || raceResult(match) === null) return null;
  const start = (/** @type {AbortSignal} */ signal) => {
    /** @type {{rating?: RatingHistory, point?: RatingPoint}} */
    const found = {};
    const check = async (checks = 1) => {
      found.rating = await loadRating().catch(() => undefined);
      found.point = found.rating?.history.find(({ match_id }) => match_id === id);
      if (found.point) redraw();
      else if (checks < RATING_CHECKS) after(RATING_CHECK_MS, () => check(checks + 1), signal);
    };
    check();
    return found;
  };
  return component(`rating ${status}`, start, ({ rating, point }) => {
    const words =
      point && t("Your rating: {rating} ({change})", { rating: plain(point.rating), change: signed(point.change) });
    return el("p", { class: "notice good", role: "status" }, words && rating && [words, provisionalMark(rating)]);
  });
}

/** @param {RatingChange & {match_id?: string}} point A profile does not lead to the races. */
const raceLine = ({ at, rating, change, match_id }) =>
  el(
    "li",
    {},
    el(match_id ? "a" : "span", { href: match_id && matchAddress(match_id) }, formatMoment(at)),
    badge(signed(change), change > 0 ? "good" : ""),
    el("strong", {}, plain(rating)),
  );

/** For a record or a profile. */
export function ratingPanel(/** @type {Rated} */ view) {
  const { history } = view;
  if (history.length === 0) return null;
  const ratings = [history[0].rating - history[0].change, ...history.map(({ rating }) => rating)];
  const description = plural(
    "Over the last {count} race the rating went from {first} to {last}.",
    "Over the last {count} races the rating went from {first} to {last}.",
    history.length,
    { first: plain(ratings[0]), last: plain(view.rating) },
  );
  const latest = el("ul", { class: "lines close" }, history.slice(-RACES_LISTED).reverse().map(raceLine));
  return panel(
    t("Rating"),
    ratingLine(view),
    el("div", { class: "columns" }, history.length > 1 && lineChart(description, ratings, ratings[0]), latest),
    view.provisional && note(t("A provisional rating rests on few races, and can still move a long way.")),
  );
}

/** @type {(top: Remote<{items: RatedPlayer[]}>, player: Profile | null) => HTMLElement} */
export function topListPanel(top, player) {
  const title = t("Top ratings");
  /** @type {Column<RatedPlayer>[]} */
  const columns = [
    { title: t("Rank"), untitled: true, cell: (row) => rankMark(row.rank) },
    { title: t("Player"), look: "name", cell: (row) => playerName(row.player, row.provisional && t("provisional")) },
    { title: t("Rating"), look: "number ordered", cell: (row) => plain(row.rating) },
    REPORT_COLUMN,
  ];
  const rows = top.value?.items ?? [];
  const key = (/** @type {RatedPlayer} */ row) => row.player.id;
  const table = dataTable({ caption: title, columns, key, isMine: (row) => key(row) === player?.id }, rows);
  return el(
    "section",
    { class: "panel stack board-panel", "aria-label": title },
    el("h2", {}, title),
    top.notice(),
    rows.length > 0 && el("div", { class: "top-list", tabindex: 0, role: "group", "aria-label": title }, table),
    note(t("Players with an account are listed, by their quick races.")),
  );
}
