/** A match's results: the standings deal by deal, and the board of each deal. */

import { stepper } from "../../lib/choice.js";
import { el } from "../../lib/dom.js";
import { emptyState, note } from "../../lib/elements.js";
import { formatNumber } from "../../lib/format.js";
import { isPlayed, watchAddress } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";
import { component } from "../../lib/patch.js";
import { phrase } from "../../lib/phrase.js";
import { Remote } from "../../lib/remote.js";
import { gameLinks, resultColumns } from "../boards/leaderboard.js";
import { podium } from "../boards/podium.js";
import { Ranking, rankingPanel, rankingTable } from "../boards/ranking.js";
import { dealName } from "./deals.js";
import { sideBySide } from "./side-by-side.js";

/** @import {DealBoard, DealRow, DealView, MatchStanding, MatchStandings, MatchView} from "../../lib/api-types.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @import {FollowedMatch} from "./follow.js" */
/** @typedef {{standings: Ranking<MatchStandings>, board: Ranking<DealBoard>, chosen?: number}} Results */

/** The deals that have results to show. A round in play has its lanes instead. */
const dealsWithResults = (/** @type {MatchView} */ { pace, deals }) =>
  deals.filter(({ status }) => status === "finished" || (status === "running" && pace === "own_time"));

/** What the results depend on. It changes seldom, so that a crowd does not fetch them on each move. */
function resultsBasis(/** @type {MatchView} */ match) {
  const deals = dealsWithResults(match).map(({ status, finishers, game_status }) => [status, finishers, game_status]);
  const named = match.players.length < match.size ? [match.me] : match.players;
  return [match.status, deals, named.map((entrant) => entrant?.label).sort()].join();
}

/**
 * A view of the top of the standings. They are fetched afresh for each round, and for the end of the match.
 * @param {FollowedMatch} followed
 * @param {number} limit
 * @param {(standings: MatchStandings) => import("../../lib/dom.js").Child} view
 */
export function withLeaders(followed, limit, view) {
  const { match, path } = followed;
  /** @type {(signal: AbortSignal) => Remote<MatchStandings>} */
  const start = (signal) =>
    new Remote(`${path}/standings?limit=${limit}`, { signal, dependsOn: () => resultsBasis(followed.match) });
  return component(`leaders ${match.status} ${dealsWithResults(match).length}`, start, (top) =>
    el("div", { class: "contents" }, top.notice(), top.value && view(top.value)),
  );
}

/** @type {(match: MatchView, deal: DealView) => Column<MatchStanding>} */
function pointsColumn(match, deal) {
  const place = match.deals.indexOf(deal);
  const cell = (/** @type {MatchStanding} */ { deals }) => {
    const points = deals[place] ?? null;
    if (points === null) return "–";
    const ahead = deals.filter((other, index) => other !== null && (other - points || place - index) > 0);
    const counts = match.best === null || ahead.length < match.best;
    return counts ? points : el("span", { class: "muted" }, t("({points})", { points }));
  };
  return { title: formatNumber(deal.number), look: "number", cell };
}

/** @type {(match: MatchView, standings: MatchStandings) => HTMLElement} */
function standingsTable(match, standings) {
  if (!standings.total) return emptyState(t("No points yet"), t("Results appear here as they come in."));
  /** @type {Column<MatchStanding>[]} */
  const columns = [
    { title: t("Total"), look: "number ordered", cell: (row) => formatNumber(row.points) },
    ...match.deals.filter(({ status }) => status !== "waiting").map((deal) => pointsColumn(match, deal)),
  ];
  const caption = t("Points, deal by deal");
  const attributes = { class: "deal-by-deal", tabindex: 0, role: "group", "aria-label": caption };
  return el("div", attributes, rankingTable(caption, columns, standings));
}

/** @type {(match: MatchView, results: Results) => HTMLElement} */
function standingsPanel(match, { standings }) {
  const counted =
    match.best !== null &&
    plural(
      "Your best {count} deal counts, and the rest stand in brackets.",
      "Your best {count} deals count, and the rest stand in brackets.",
      match.best,
    );
  const rule = t("A deal gives up to 100 points, by how many players you beat. Its points can change until it closes.");
  const footer = note(rule, counted && [" ", counted]);
  return rankingPanel(standings, { label: t("Standings"), footer }, (page) => standingsTable(match, page));
}

/** @type {(followed: FollowedMatch, deal: DealView, board: DealBoard) => HTMLElement} */
function dealBoard({ match, path }, deal, board) {
  if (!board.total)
    return deal.status === "finished"
      ? emptyState(t("Nobody played this deal"), t("The board is closed."))
      : emptyState(t("Nobody has finished yet"), t("Results appear here as they come in."));
  if (match.run_by === "maker") return sideBySide(match, board);
  const links = (/** @type {DealRow} */ { player: { id, deleted }, label }) =>
    !deleted && gameLinks(label, watchAddress(match, deal.number, id), `${path}/deals/${deal.number}/games/${id}`);
  /** @type {Column<DealRow>[]} */
  const columns = [...resultColumns(match.by), { title: t("Points"), look: "number", cell: (row) => row.points }];
  const isClosed = deal.status === "finished";
  if (isClosed) columns.push({ title: t("Game"), untitled: true, look: "links", cell: links });
  const secret = !isClosed && note(t("Once this deal has closed, its games can be watched."));
  return el("div", { class: "stack" }, rankingTable(t("Results"), columns, board), secret);
}

/** The deal whose board is shown: the player's latest, until they choose another. */
function shownDeal(/** @type {MatchView} */ match, /** @type {Results} */ { chosen }) {
  const deals = dealsWithResults(match);
  const usual = deals.findLast((deal) => isPlayed(deal) || deal.status === "finished") ?? deals[0];
  return deals.find(({ number }) => number === chosen) ?? usual;
}

/** @type {(followed: FollowedMatch, results: Results) => HTMLElement} */
function dealPanel(followed, results) {
  const { match } = followed;
  const [deals, deal] = [dealsWithResults(match), shownDeal(match, results)];
  const stepTo = (/** @type {DealView | undefined} */ other) =>
    other !== undefined && (() => (results.chosen = other.number));
  const [earlier, later] = [-1, 1].map((step) => stepTo(deals[deals.indexOf(deal) + step]));
  const controls =
    match.deals.length > 1 && stepper(dealName(deal), [t("Earlier deal"), earlier], [t("Later deal"), later]);
  return rankingPanel(results.board, { label: t("Results"), controls }, (board) => dealBoard(followed, deal, board));
}

/** @param {MatchStandings | DealBoard} ranking */
function placeText({ me, total }) {
  if (!me?.points || total === 1) return null;
  const place = plural(
    "You are <b>number {rank}</b> of {count} player.",
    "You are <b>number {rank}</b> of {count} players.",
    total,
    { rank: formatNumber(me.rank) },
  );
  return phrase(place, { b: el("strong") });
}

/** @type {(followed: FollowedMatch, signal: AbortSignal) => Results} */
function startResults(followed, signal) {
  const options = { signal, dependsOn: () => resultsBasis(followed.match) };
  const source = (/** @type {string} */ rest) => ({ path: followed.path + rest, query: "" });
  /** @type {Results} */
  const results = {
    standings: new Ranking(() => source("/standings"), options),
    board: new Ranking(() => source(`/deals/${shownDeal(followed.match, results).number}/leaderboard`), options),
  };
  return results;
}

/** The panels of results, from when there are any, under a podium once the match is over. */
export function resultsSection(/** @type {FollowedMatch} */ followed) {
  const { match } = followed;
  const [hasTotals, hasPlaces] = [match.deals.length > 1, match.run_by !== "maker"];
  const leaders = (/** @type {MatchStandings} */ { items }) => items.length > 0 && podium(t("Podium"), items);
  const view = (/** @type {Results} */ results) => {
    const { value } = hasTotals ? results.standings : results.board;
    return el(
      "div",
      { class: "contents" },
      hasPlaces && match.status === "finished" && withLeaders(followed, 3, leaders),
      el("p", { class: "notice", role: "status" }, hasPlaces && value && placeText(value)),
      hasTotals && standingsPanel(match, results),
      dealPanel(followed, results),
    );
  };
  return dealsWithResults(match).length > 0 && component("results", (signal) => startResults(followed, signal), view);
}
