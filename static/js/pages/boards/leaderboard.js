/** A daily's leaderboard, for everyone or for a group. */

import { el } from "../../lib/dom.js";
import { badge, emptyState, note } from "../../lib/elements.js";
import { formatDuration, formatNumber } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { after, renewableSignal } from "../../lib/lifetime.js";
import { t } from "../../lib/messages.js";
import { queryChoice } from "../../old/choice.js";
import { follow } from "../parts/live.js";
import { leagueChoice } from "./dailies.js";
import { PAGE_ROWS, choiceBar, rankingPanel, rankingTable } from "./ranking.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Choice} from "../../old/choice.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @import {BoardRow, Leaderboard, Profile} from "../../lib/api-types.js" */

/** The more players a board has, the longer its readers wait before they fetch it again. */
const REFETCH_MS = { least: 300, perPlayer: 10, most: 10_000 };

/** @type {Record<string, string>} */
export const ORDERS = { score: t("Score"), time: t("Time"), moves: t("Moves") };
/** @type {Record<string, string>} */
const CAPTIONS = { score: t("Results by score"), time: t("Results by time"), moves: t("Results by moves") };
/** @type {Record<string, (row: BoardRow) => string>} */
const MEASURES = {
  score: (row) => formatNumber(row.score),
  time: (row) => formatDuration(row.elapsed_ms),
  moves: (row) => formatNumber(row.moves),
};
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
 * @returns {Column<BoardRow>[]}
 */
export const resultColumns = (order) => [
  { title: t("Cards"), look: "number", cell: (row) => (row.won ? badge(t("Won"), "good") : row.cards) },
  ...Object.entries(MEASURES).map(([by, cell]) => ({
    title: ORDERS[by],
    look: by === order ? "number ordered" : "number extra",
    cell,
  })),
];

/**
 * @param {string} order
 * @param {string | null} closed A daily, as "date/rules", once it has closed and its games can be watched.
 */
function columnsFor(order, closed) {
  const links = (/** @type {BoardRow} */ { player: { id, name } }) =>
    gameLinks(name, `/review?daily=${closed}&player=${id}`, `/dailies/${closed}/games/${id}`);
  const games = { title: t("Game"), untitled: true, look: "links", cell: links };
  return [...resultColumns(order), ...(closed ? [games] : [])];
}

/**
 * @param {object} options
 * @param {Choice} options.rules
 * @param {Profile | null} options.player
 * @param {string} [options.groupId]
 * @param {Child} [options.heading] Shown under the title.
 * @param {(board: Leaderboard | null, order: string) => void} [options.onShow]
 * @param {AbortSignal} signal
 */
export function leaderboardPanel({ rules, player, groupId, heading, onShow }, signal) {
  const [by, league] = [queryChoice("by", t("Order"), ORDERS, "score"), leagueChoice(player)];
  let day = { date: "", isClosed: false };
  const contest = () => `${day.date}/${rules.value}`;
  const publicPath = () => `/dailies/${contest()}/leaderboard`;
  const query = () => `by=${by.value}&league=${league.value}`;
  const live = el("span", { class: "badge good live", hidden: true }, t("Live"));
  const counting = el(
    "p",
    { role: "status", hidden: true },
    t("The last games are still being counted, so ranks may change."),
  );
  const nextBoard = renewableSignal(signal);
  /** @type {Leaderboard | null} */
  let shown = null;

  const draw = (/** @type {Leaderboard} */ board) => {
    if (board.total)
      return rankingTable(CAPTIONS[by.value], columnsFor(by.value, day.isClosed ? contest() : null), board);
    const nobody = NOBODY[league.value === "bots" ? "bots" : groupId ? "members" : "people"];
    return day.isClosed
      ? emptyState(nobody.closed, t("The board is closed."))
      : emptyState(nobody.open, t("Results appear here as they come in."));
  };
  const source = () => ({ path: (groupId ? `/groups/${groupId}` : "") + publicPath(), query: query() });
  const keep = (/** @type {Leaderboard | null} */ board) => {
    shown = board;
    counting.hidden = !board?.counting;
    onShow?.(board, by.value);
  };
  const [title, controls] = [
    [el("h2", {}, t("Leaderboard")), live],
    [heading, choiceBar([rules, by, league]), counting],
  ];
  const panel = rankingPanel({ label: t("Leaderboard"), title, controls, source, draw, onShow: keep }, signal);
  panel.element.append(note(t("Most cards on the foundations comes first, then the chosen order, then time.")));

  /**
   * A snapshot is the top of the public board, and may know no viewer. It is shown only if it holds all that this
   * viewer needs. Otherwise the board is fetched, so that its rows and the player's rank are always of one moment.
   */
  const keepLive = (/** @type {AbortSignal} */ following) => {
    let [previous, isRefetchDue] = ["", false];
    const refetch = () => {
      isRefetchDue = false;
      panel.refresh();
    };
    const onSnapshot = (/** @type {Leaderboard} */ top) => {
      const me = top.me ?? top.items.find((row) => row.player.id === player?.id) ?? null;
      if (shown && !groupId && panel.isFirstPage() && (me || !shown.me)) return panel.answer({ ...top, me });
      const rows = JSON.stringify([top.total, top.counting, top.items]);
      if (isRefetchDue || (rows === previous && shown)) return;
      [previous, isRefetchDue] = [rows, true];
      const wait = Math.min(REFETCH_MS.most, REFETCH_MS.least + REFETCH_MS.perPlayer * top.total);
      after(wait * (0.5 + Math.random() / 2), refetch, following); // the spread keeps a crowd from asking all at once
    };
    const onConnection = (/** @type {unknown} */ error) => (live.hidden = error !== null);
    follow({ path: publicPath(), query: `${query()}&limit=${PAGE_ROWS}`, onSnapshot, onConnection }, following);
  };
  const open = async (chosen = day) => {
    const following = nextBoard();
    [day, live.hidden] = [chosen, true];
    await panel.open();
    if (!day.isClosed || shown?.counting) keepLive(following);
  };
  for (const choice of [rules, by, league]) choice.addEventListener("change", () => open(), { signal });
  return { element: panel.element, open, refresh: panel.refresh };
}
