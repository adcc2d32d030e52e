/** What a leaderboard and the standings share: a panel of ranked rows, with the player's own wherever they are. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { note } from "../../lib/elements.js";
import { formatNumber, formatPercent } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { plural, t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { dataRow, dataTable } from "../parts/data-table.js";
import { playerName, rankMark, shownAs } from "../parts/names.js";
import { pagedList } from "../../old/paged-list.js";
import { REPORT_COLUMN } from "../parts/report.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Choice} from "../../old/choice.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @import {BoardRow, DealBoard, Leaderboard, MatchStanding, MatchStandings, StandingRow, Standings} from "../../lib/api-types.js" */

/** As many as a live snapshot holds, so that one can stand for the first page. */
export const PAGE_ROWS = 25;

/**
 * @template {Leaderboard | DealBoard | Standings | MatchStandings} Ranking
 * @param {object} options
 * @param {string} options.label
 * @param {Child[]} options.title
 * @param {Child[]} options.controls Shown under the title.
 * @param {() => {path: string, query: string}} options.source Where the API has the ranking that is chosen now.
 * @param {(ranking: Ranking) => Child} options.draw
 * @param {(ranking: Ranking | null) => void} [options.onShow] Given null when there is nothing true to show.
 * @param {AbortSignal} signal
 */
export function rankingPanel({ label, title, controls, source, draw, onShow }, signal) {
  const count = el("span", { class: "muted small" });
  const attributes = { class: "button small quiet", download: true, "aria-label": t("Download as CSV") };
  const csv = el("a", attributes, icon("download"), "CSV");
  const showTotal = (/** @type {Ranking | null} */ ranking) => {
    count.textContent = ranking?.total ? plural("{count} player", "{count} players", ranking.total) : "";
    csv.href = `/api/v1${source().path}/csv?${source().query}`;
    csv.hidden = !ranking?.total;
    onShow?.(ranking);
  };
  const list = pagedList(
    PAGE_ROWS,
    (paging, options) => get(`${source().path}?${source().query}&${paging}`, options),
    draw,
    { signal, onShow: showTotal },
  );
  const head = el("div", { class: "panel-head" }, title, count, csv);
  const element = el(
    "section",
    { class: "panel stack board-panel", "aria-label": label },
    head,
    controls,
    list.elements,
  );
  return { ...list, element };
}

/** @param {Choice[]} choices */
export const choiceBar = (choices) => el("div", { class: "toolbar" }, ...choices.map(({ element }) => element));

/**
 * @template {BoardRow | StandingRow | MatchStanding} Row
 * @param {string} caption
 * @param {Column<Row>[]} measures The columns after the rank and the name.
 * @param {{items: Row[], around: Row[], me: Row | null}} ranking
 */
export function rankingTable(caption, measures, { items, around, me }) {
  const isMine = (/** @type {Row} */ row) => row.player.id === me?.player.id;
  /** @type {Column<Row>[]} */
  const columns = [
    { title: t("Rank"), untitled: true, cell: (row) => rankMark(row.rank) },
    { title: t("Player"), look: "name", cell: (row) => playerName(shownAs(row), isMine(row) && t("you")) },
    ...measures,
    REPORT_COLUMN,
  ];
  const listed = new Set(items.map(({ player }) => player.id));
  const elsewhere = items.some(isMine) ? [] : around.filter(({ player }) => !listed.has(player.id));
  const isAbove = items.length > 0 && me !== null && me.rank < items[0].rank;
  const groups = isAbove ? [elsewhere, items] : [items, elsewhere];
  return dataTable(caption, columns, ...groups.map((rows) => rows.map((row) => dataRow(columns, row, isMine(row)))));
}

/** @param {Leaderboard | Standings} ranking */
export function ownPlace({ me, total }) {
  if (!me) return null;
  if (total === 1) return note(t("Yours is the only result so far."));
  const rank = formatNumber(me.rank);
  const place = plural("<b>No. {rank}</b> of {count} player", "<b>No. {rank}</b> of {count} players", total, { rank });
  const share = me.rank < total && formatPercent(Math.floor((100 * (total - me.rank)) / (total - 1)) / 100);
  const ahead = share && note(t("Ahead of {share} of the others", { share }));
  return el("div", { class: "own-place" }, el("p", {}, phrase(place, { b: el("strong") })), ahead);
}
