/** A daily's leaderboard, for everyone or for a group. */

import { queryChoice } from "../../lib/choice.js";
import { el } from "../../lib/dom.js";
import { badge, emptyState, note } from "../../lib/elements.js";
import { formatNumber, formatTimeAmong } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { after } from "../../lib/lifetime.js";
import { t } from "../../lib/messages.js";
import { component, redraw } from "../../lib/patch.js";
import { follow } from "../parts/live.js";
import { botsLink, leagueChoice, leagueTabs } from "./dailies.js";
import { PAGE_ROWS, Ranking, rankingPanel, rankingTable, rowsOf } from "./ranking.js";

/** @import {Scope} from "./dailies.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @import {BoardRow, Leaderboard} from "../../lib/api-types.js" */
/** @typedef {Omit<BoardRow, "rank" | "player">} Figures */

/** The more players a board has, the longer its readers wait before they fetch it again. */
const REFETCH_MS = { least: 300, perPlayer: 10, most: 10_000 };

/** @type {Record<string, string>} */
export const ORDERS = { score: t("Score"), time: t("Time"), moves: t("Moves") };
/** @type {Record<string, string>} */
const CAPTIONS = { score: t("Results by score"), time: t("Results by time"), moves: t("Results by moves") };
const NOBODY = {
  people: { open: t("Nobody has finished yet"), closed: t("Nobody played this deal") },
  members: { open: t("No member has finished yet"), closed: t("No member played this deal") },
  bots: { open: t("No bot has finished yet"), closed: t("No bot played this deal") },
};

/**
 * @param {string} name Of the game's player.
 * @param {string} address Where it is watched.
 * @param {string} path Where the API has it.
 */
export function gameLinks(name, address, path) {
  const watch = { href: address, title: t("Watch") };
  const download = { href: `/api/v1${path}/record`, download: true, title: t("Download"), class: "extra" };
  return [
    el("a", { ...watch, "aria-label": t("Watch the game of {name}", { name }) }, icon("play")),
    el("a", { ...download, "aria-label": t("Download the game of {name}", { name }) }, icon("download")),
  ];
}

/**
 * @param {string} order
 * @param {Figures[]} [rows] Those on show, which may need telling apart.
 * @returns {Column<Figures>[]}
 */
export function resultColumns(order, rows = []) {
  const timesOf = (/** @type {number} */ cards) => rows.flatMap((row) => (row.cards === cards ? row.elapsed_ms : []));
  /** @type {Record<string, (row: Figures) => string>} */
  const measures = {
    score: (row) => formatNumber(row.score),
    time: (row) => formatTimeAmong(row.elapsed_ms, timesOf(row.cards)),
    moves: (row) => formatNumber(row.moves),
  };
  const undos = [icon("undo"), el("span", {}, t("Undos"))];
  return [
    { title: t("Cards"), look: "number", cell: (row) => (row.won ? badge(t("Won"), "good") : row.cards) },
    ...Object.entries(measures).map(([by, cell]) => ({
      title: ORDERS[by],
      look: by === order ? "number ordered" : "number extra",
      cell,
    })),
    { title: undos, look: "number undos", cell: (row) => formatNumber(row.undos) },
  ];
}

export const undosChoice = () => queryChoice("undos", t("Undos"), { any: t("All games"), none: t("No undo") }, "any");

export const noneWithoutUndo = () => emptyState(t("No game without undo"), t("Choose “All games” to see any others."));

/**
 * @param {string} order
 * @param {string | null} closed A daily, as "date/rules", once it has closed and its games can be watched.
 * @param {Leaderboard} page
 */
function columnsFor(order, closed, page) {
  const links = (/** @type {BoardRow} */ { player: { id, name } }) =>
    gameLinks(name, `/review?daily=${closed}&player=${id}`, `/dailies/${closed}/games/${id}`);
  const games = { title: t("Game"), untitled: true, look: "links", cell: links };
  return [...resultColumns(order, rowsOf(page)), ...(closed ? [games] : [])];
}

/**
 * @param {Scope & {day: () => {date: string, isClosed: boolean}}} scope
 * @param {AbortSignal} signal
 */
export function dailyBoard({ rules, player, groupId, dependsOn, day }, signal) {
  const [by, league] = [queryChoice("by", t("Order"), ORDERS, "score"), leagueChoice(player)];
  const undos = undosChoice();
  const contest = () => `${day().date}/${rules.value}`;
  const source = () => ({
    path: `${groupId ? `/groups/${groupId}` : ""}/dailies/${contest()}/leaderboard`,
    query: `by=${by.value}&league=${league.value}&undos=${undos.value}`,
  });
  /** @type {Ranking<Leaderboard>} */
  const ranking = new Ranking(source, { signal, dependsOn });
  return { rules, by, league, undos, player, groupId, day, contest, ranking };
}

/** @typedef {ReturnType<typeof dailyBoard>} DailyBoard */

/**
 * A snapshot is the top of the public board, and may know no viewer. It is shown only if it holds all that this
 * viewer needs. Otherwise the board is fetched, so that its rows and the player's rank are always of one moment.
 * @param {DailyBoard} board
 * @param {AbortSignal} signal
 */
function followBoard({ ranking, player, groupId, day, contest }, signal) {
  const connection = { isLive: false };
  let refetch = AbortSignal.abort();
  const onSnapshot = (/** @type {Leaderboard} */ top) => {
    const [shown, me] = [ranking.value, top.me ?? top.items.find((row) => row.player.id === player?.id) ?? null];
    if (shown && !groupId && ranking.isFirstPage && ranking.isCurrent && (me || !shown.me))
      return ranking.set({ ...top, me });
    const wait = Math.min(REFETCH_MS.most, REFETCH_MS.least + REFETCH_MS.perPlayer * top.total);
    // The spread keeps a crowd from asking all at once.
    if (refetch.aborted) refetch = after(wait * (0.5 + Math.random() / 2), () => ranking.refresh(), signal).signal;
  };
  const onConnection = (/** @type {unknown} */ error) => ((connection.isLive = error === null), redraw());
  const query = `${ranking.source().query}&limit=${PAGE_ROWS}`;
  follow({ path: `/dailies/${contest()}/leaderboard`, query, onSnapshot, onConnection }, signal);
  signal.addEventListener("abort", () => day().isClosed && ranking.refresh()); // the close ends the last games
  return connection;
}

/** The board is followed for as long as this is in the page. */
const liveBadge = (/** @type {DailyBoard} */ board) =>
  component(
    `${board.contest()} ${board.ranking.source().query}`,
    (signal) => followBoard(board, signal),
    ({ isLive }) => el("span", { class: "badge good live", hidden: !isLive }, t("Live")),
  );

/**
 * @param {DailyBoard} board
 * @param {Child} [heading] Shown under the title.
 */
export function leaderboardPanel(board, heading) {
  const { ranking, rules, by, league, undos, groupId } = board;
  const [label, { isClosed }, isCounting] = [t("Leaderboard"), board.day(), ranking.value?.counting];
  const title = [el("h2", {}, label), (!isClosed || isCounting) && liveBadge(board)];
  const controls = [
    heading,
    el("div", { class: "toolbar" }, rules.view(), by.view(), undos.view(), leagueTabs(league)),
    isCounting && el("p", { role: "status" }, t("The last games are still being counted, so ranks may change.")),
  ];
  const footer = note(t("Most cards on the foundations comes first, then the chosen order, then time."));
  return rankingPanel(ranking, { label, title, controls, footer: [footer, botsLink(league)] }, (page) => {
    if (page.total)
      return rankingTable(CAPTIONS[by.value], columnsFor(by.value, isClosed ? board.contest() : null, page), page);
    if (undos.value === "none") return noneWithoutUndo();
    const nobody = NOBODY[league.value === "bots" ? "bots" : groupId ? "members" : "people"];
    return isClosed
      ? emptyState(nobody.closed, t("The board is closed."))
      : emptyState(nobody.open, t("Results appear here as they come in."));
  });
}
