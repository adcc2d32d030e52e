/** A match's results: the standings deal by deal, and the board of each deal. */

import { stepper } from "../../lib/choice.js";
import { el } from "../../lib/dom.js";
import { emptyState, note } from "../../lib/elements.js";
import { formatNumber } from "../../lib/format.js";
import { selectField } from "../../lib/forms.js";
import { isPlayed, watchAddress } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";
import { component } from "../../lib/patch.js";
import { Remote } from "../../lib/remote.js";
import { placeText } from "../../lib/targets.js";
import { gameLinks, noneWithoutUndo, resultColumns, undosChoice } from "../boards/leaderboard.js";
import { podium } from "../boards/podium.js";
import { Ranking, rankingPanel, rankingTable, rowsOf } from "../boards/ranking.js";
import { dealDay, dealName } from "./deals.js";
import { sideBySide } from "./side-by-side.js";

/** @import {DealBoard, DealRow, DealView, MatchStanding, MatchStandings, MatchView} from "../../lib/api-types.js" */
/** @import {Choice} from "../../lib/choice.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @import {FollowedMatch} from "./follow.js" */
/** @typedef {{standings: Ranking<MatchStandings>, board: Ranking<DealBoard>, undos: Choice, chosen?: number, lastColumn?: number}} Results */

/** A longer match shows this many deals at a time. */
const COLUMNS = 7;

/** The deals that have results to show. A round in play has its lanes instead. */
const dealsWithResults = (/** @type {MatchView} */ { pace, deals }) =>
  deals.filter(({ status }) => status === "finished" || (status === "running" && pace === "own_time"));

/** What the results depend on. It changes seldom, so that a crowd does not fetch them on each move. */
function resultsBasis(/** @type {MatchView} */ match) {
  const deals = dealsWithResults(match).map(({ status, finishers, game_status }) => [status, finishers, game_status]);
  const named = match.players.length < match.size ? [match.me] : match.players;
  return [match.status, match.size, deals, named.map((entrant) => entrant?.label).sort()].join();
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

/**
 * A ranking that scrolls sideways, under names that stay.
 * @type {<Row extends DealRow | MatchStanding>(...table: Parameters<typeof rankingTable<Row>>) => HTMLElement}
 */
const wideTable = (caption, columns, ranking) =>
  el(
    "div",
    { class: "wide-table", tabindex: 0, role: "group", "aria-label": caption },
    rankingTable(caption, columns, ranking),
  );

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
  const title = [formatNumber(deal.number), " ", el("small", {}, dealDay(match, deal))];
  return { title, look: "number", cell };
}

/** The deals that have a column, which are the latest until the player steps away, and the steps to the others. */
function columnsShown(/** @type {MatchView} */ match, /** @type {Results} */ results) {
  const all = match.deals.filter(({ status }) => status !== "waiting");
  if (all.length <= COLUMNS) return { deals: all };
  const end = Math.min(all.length, Math.max(COLUMNS, results.lastColumn ?? usualDeal(match).number + 1));
  const deals = all.slice(end - COLUMNS, end);
  const steps = stepper(
    t("Deals {first} to {last}", { first: deals[0].number, last: deals[COLUMNS - 1].number }),
    [t("Earlier deals"), end > COLUMNS && (() => (results.lastColumn = end - COLUMNS))],
    [t("Later deals"), end < all.length && (() => (results.lastColumn = end + COLUMNS))],
  );
  return { deals, steps };
}

/** @type {(match: MatchView, deals: DealView[], standings: MatchStandings) => HTMLElement} */
function standingsTable(match, deals, standings) {
  if (!standings.total) return emptyState(t("No points yet"), t("Results appear here as they come in."));
  /** @type {Column<MatchStanding>[]} */
  const columns = [
    { title: t("Total"), look: "number ordered", cell: (row) => formatNumber(row.points) },
    ...deals.map((deal) => pointsColumn(match, deal)),
  ];
  return wideTable(t("Points, deal by deal"), columns, standings);
}

/** @type {(match: MatchView, results: Results) => HTMLElement} */
function standingsPanel(match, results) {
  const { deals, steps: controls } = columnsShown(match, results);
  const counted =
    match.best !== null &&
    plural(
      "Your best {count} deal counts, and the rest stand in brackets.",
      "Your best {count} deals count, and the rest stand in brackets.",
      match.best,
    );
  const rule = t("A deal gives up to 100 points, by how many players you beat. Its points can change until it closes.");
  const footer = note(rule, counted && [" ", counted]);
  return rankingPanel(results.standings, { label: t("Standings"), controls, footer }, (page) =>
    standingsTable(match, deals, page),
  );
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
  const columns = resultColumns(match.by, rowsOf(board));
  // Before the undos, so that a phone shows the points without scrolling; in their place where there can be none.
  columns.splice(-1, deal.rules.undo ? 0 : 1, { title: t("Points"), look: "number", cell: (row) => row.points });
  const isClosed = deal.status === "finished";
  if (isClosed) columns.push({ title: t("Game"), untitled: true, look: "links", cell: links });
  const secret = !isClosed && note(t("Once this deal has closed, its games can be watched."));
  return el("div", { class: "stack" }, wideTable(t("Results"), columns, board), secret);
}

/** The latest that is closed, or that the player has played. */
function usualDeal(/** @type {MatchView} */ match) {
  const deals = dealsWithResults(match);
  return deals.findLast((deal) => isPlayed(deal) || deal.status === "finished") ?? deals[0];
}

/** @type {(match: MatchView, results: Results) => DealView} */
const shownDeal = (match, { chosen }) => match.deals.find(({ number }) => number === chosen) ?? usualDeal(match);

/** @type {(followed: FollowedMatch, results: Results) => HTMLElement} */
function dealPanel(followed, results) {
  const { match } = followed;
  const [deals, deal] = [dealsWithResults(match), shownDeal(match, results)];
  const stepTo = (/** @type {DealView | undefined} */ other) =>
    other !== undefined && (() => (results.chosen = other.number));
  const [earlier, later] = [-1, 1].map((step) => stepTo(deals[deals.indexOf(deal) + step]));
  const nameOf = (/** @type {DealView} */ each) => [dealName(each), dealDay(match, each)].filter(Boolean).join(" · ");
  const options = () => deals.map((each) => /** @type {[number, string]} */ ([each.number, nameOf(each)]));
  const controls = [
    deals.length > COLUMNS &&
      selectField(t("Go to a deal"), options(), deal.number, (number) => (results.chosen = number)),
    match.deals.length > 1 && stepper(nameOf(deal), [t("Earlier deal"), earlier], [t("Later deal"), later]),
    (deal.rules.undo || results.undos.value === "none") && results.undos.view(),
  ];
  return rankingPanel(results.board, { label: t("Results"), controls }, (board) =>
    !board.total && deal.finishers && results.undos.value === "none"
      ? noneWithoutUndo()
      : dealBoard(followed, deal, board),
  );
}

/** @type {(followed: FollowedMatch, signal: AbortSignal) => Results} */
function startResults(followed, signal) {
  const options = { signal, dependsOn: () => resultsBasis(followed.match) };
  const source = (/** @type {string} */ rest, query = "") => ({ path: followed.path + rest, query });
  const boardPath = () => `/deals/${shownDeal(followed.match, results).number}/leaderboard`;
  /** @type {Results} */
  const results = {
    standings: new Ranking(() => source("/standings"), options),
    board: new Ranking(() => source(boardPath(), `undos=${results.undos.value}`), options),
    undos: undosChoice(),
  };
  return results;
}

/** The panels of results, from when there are any, under a podium once the match is over. */
export function resultsSection(/** @type {FollowedMatch} */ followed) {
  const { match } = followed;
  const [hasTotals, hasPlaces] = [match.deals.length > 1, match.run_by !== "maker"];
  const leaders = (/** @type {MatchStandings} */ { items }) => items.length > 0 && podium(t("Podium"), items);
  const view = (/** @type {Results} */ results) => {
    const { me, total = 0 } = (hasTotals ? results.standings : results.board).value ?? {};
    const isWhole = hasTotals || results.undos.value === "any";
    const place = hasPlaces && isWhole && total > 1 && me?.points ? placeText(me.rank, total) : null;
    return el(
      "div",
      { class: "contents" },
      hasPlaces && match.status === "finished" && withLeaders(followed, 3, leaders),
      el("p", { class: "notice", role: "status" }, place),
      hasTotals && standingsPanel(match, results),
      dealPanel(followed, results),
    );
  };
  return dealsWithResults(match).length > 0 && component("results", (signal) => startResults(followed, signal), view);
}
