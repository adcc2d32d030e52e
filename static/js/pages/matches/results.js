/** A match's results: the standings deal by deal, and the board of each deal. */

import { el } from "../../lib/dom.js";
import { emptyState, note } from "../../lib/elements.js";
import { fill, slot } from "../../old/fill.js";
import { formatNumber } from "../../lib/format.js";
import { isPlayed, watchAddress } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { gameLinks, resultColumns } from "../boards/leaderboard.js";
import { leaderCards } from "../boards/podium.js";
import { rankingPanel, rankingTable } from "../boards/ranking.js";
import { stepper } from "../../old/choice.js";
import { dealName } from "./deals.js";
import { sideBySide } from "./side-by-side.js";

/** @import {DealBoard, DealRow, DealView, MatchStanding, MatchStandings, MatchView} from "../../lib/api-types.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @import {FollowedMatch} from "./follow.js" */
/** @typedef {(ranking: MatchStandings | DealBoard | null) => void} OnShow */
/** @typedef {{element: HTMLElement, open: () => Promise<void>, refresh: () => Promise<void>}} ResultsPanel */

/** The deals that have results to show. A round in play has its lanes instead. */
const dealsWithResults = (/** @type {MatchView} */ { pace, deals }) =>
  deals.filter(({ status }) => status === "finished" || (status === "running" && pace === "own_time"));

/**
 * Call back whenever the results may have changed. That is seldom, so that a crowd does not fetch them on each move.
 * @param {FollowedMatch} followed
 * @param {(match: MatchView) => unknown} callback
 */
export function onNewResults(followed, callback) {
  let known = "";
  followed.onChange((match) => {
    const deals = dealsWithResults(match).map(({ status, finishers, game_status }) => [status, finishers, game_status]);
    const named = match.players.length < match.size ? [match.me] : match.players;
    const key = JSON.stringify([match.status, deals, named.map((entrant) => entrant?.label).sort()]);
    if (key === known) return;
    known = key;
    callback(match);
  });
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

/** @type {(followed: FollowedMatch, onShow: OnShow) => ResultsPanel} */
function standingsPanel(followed, onShow) {
  const draw = (/** @type {MatchStandings} */ standings) => {
    const { match } = followed;
    if (!standings.total) return emptyState(t("No points yet"), t("Results appear here as they come in."));
    /** @type {Column<MatchStanding>[]} */
    const columns = [
      { title: t("Total"), look: "number ordered", cell: (row) => formatNumber(row.points) },
      ...match.deals.filter(({ status }) => status !== "waiting").map((deal) => pointsColumn(match, deal)),
    ];
    const caption = t("Points, deal by deal");
    const attributes = { class: "deal-by-deal", tabindex: 0, role: "group", "aria-label": caption };
    return el("div", attributes, rankingTable(caption, columns, standings));
  };
  const source = () => ({ path: `${followed.path}/standings`, query: "" });
  const label = t("Standings");
  const title = [el("h2", {}, label)];
  const standings = rankingPanel({ label, title, controls: [], source, draw, onShow }, followed.signal);
  const { best } = followed.match;
  const counted =
    best !== null &&
    plural(
      "Your best {count} deal counts, and the rest stand in brackets.",
      "Your best {count} deals count, and the rest stand in brackets.",
      best,
    );
  const rule = t("A deal gives up to 100 points, by how many players you beat. Its points can change until it closes.");
  standings.element.append(note(rule, counted && [" ", counted]));
  return standings;
}

/** @type {(followed: FollowedMatch, deal: DealView, board: DealBoard) => HTMLElement} */
function dealBoard({ match, path }, deal, board) {
  if (!board.total)
    return deal.status === "finished"
      ? emptyState(t("Nobody played this deal"), t("The board is closed."))
      : emptyState(t("Nobody has finished yet"), t("Results appear here as they come in."));
  if (match.kind === "challenge") return sideBySide(match, board);
  const links = (/** @type {DealRow} */ { player: { id, deleted }, label }) =>
    !deleted && gameLinks(label, watchAddress(match, deal.number, id), `${path}/deals/${deal.number}/games/${id}`);
  /** @type {Column<DealRow>[]} */
  const columns = [...resultColumns(match.by), { title: t("Points"), look: "number", cell: (row) => row.points }];
  const isClosed = deal.status === "finished";
  if (isClosed) columns.push({ title: t("Game"), untitled: true, look: "links", cell: links });
  const secret = !isClosed && note(t("Once this deal has closed, its games can be watched."));
  return el("div", { class: "stack" }, rankingTable(t("Results"), columns, board), secret);
}

/** One deal's board, with steps to the others. It shows the player's latest deal until they choose another. */
function dealPanel(/** @type {FollowedMatch} */ followed, /** @type {OnShow | undefined} */ onShow) {
  let [number, isChosen] = [0, false];
  const deal = () => followed.match.deals.find((each) => each.number === number) ?? followed.match.deals[0];
  const steps = stepper([t("Earlier deal"), t("Later deal")], (step) => {
    const deals = dealsWithResults(followed.match);
    isChosen = true;
    turnTo(deals[deals.indexOf(deal()) + step].number);
  });
  const source = () => ({ path: `${followed.path}/deals/${number}/leaderboard`, query: "" });
  const draw = (/** @type {DealBoard} */ board) => dealBoard(followed, deal(), board);
  const label = t("Results");
  const [title, controls] = [[el("h2", {}, label)], [followed.match.deals.length > 1 && steps.element]];
  const board = rankingPanel({ label, title, controls, source, draw, onShow }, followed.signal);
  const turnTo = (/** @type {number} */ wanted) => {
    number = wanted;
    const deals = dealsWithResults(followed.match);
    steps.show(dealName(deal()), deal() !== deals[0], deal() !== deals.at(-1));
    return board.open();
  };
  const open = () => {
    const deals = dealsWithResults(followed.match);
    const usual = deals.findLast((each) => isPlayed(each) || each.status === "finished") ?? deals[0];
    return turnTo(isChosen ? number : usual.number);
  };
  return { element: board.element, open, refresh: board.refresh };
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

/** The panels of results, from when there are any, under a podium once the match is over. */
export function resultsSection(/** @type {FollowedMatch} */ followed) {
  const element = slot();
  const podium = el("ol", { class: "leaders felt", "aria-label": t("Podium"), hidden: true });
  const ownPlace = el("p", { class: "notice", role: "status" });
  /** @type {OnShow} */
  const showLeaders = (ranking) => {
    const { status, kind } = followed.match;
    fill(ownPlace, kind !== "challenge" && ranking && placeText(ranking));
    if (ranking && ranking.items[0]?.rank > 1) return; // only the first page has the leaders
    podium.hidden = !ranking?.total || status !== "finished" || kind === "challenge";
    fill(podium, ranking && leaderCards(ranking.items));
  };
  const makePanels = () =>
    followed.match.deals.length > 1
      ? [standingsPanel(followed, showLeaders), dealPanel(followed, undefined)]
      : [dealPanel(followed, showLeaders)];
  /** @type {ResultsPanel[]} */
  let panels = [];
  let stages = "";
  onNewResults(followed, (match) => {
    if (dealsWithResults(match).length === 0) return;
    if (panels.length === 0) {
      panels = makePanels();
      fill(element, podium, ownPlace, ...panels.map((each) => each.element));
    }
    const before = stages;
    stages = match.deals.map(({ status, game_status }) => `${status} ${game_status}`).join();
    // Someone else's result must not turn the page that the player is reading.
    for (const each of panels) each[stages === before ? "refresh" : "open"]();
  });
  return element;
}
