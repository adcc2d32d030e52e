/** What a leaderboard and the standings share: a panel of ranked rows, with the player's own wherever they are. */

import { el } from "../../lib/dom.js";
import { note } from "../../lib/elements.js";
import { formatNumber, formatPercent } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { plural, t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { dataTable } from "../parts/data-table.js";
import { playerName, rankMark, shownAs } from "../parts/names.js";
import { PagedList } from "../parts/paged-list.js";
import { REPORT_COLUMN } from "../parts/report.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {RemoteOptions} from "../../lib/remote.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @import {BoardRow, DealBoard, Leaderboard, MatchStanding, MatchStandings, StandingRow, Standings} from "../../lib/api-types.js" */

/** Excel splits lines at the list separator of the device's region. That is a semicolon where decimals have a comma. */
const WANTS_SEMICOLONS = (0.5).toLocaleString().includes(",") || /-(CH|LI)$/.test(navigator.language);

/** As many as a live snapshot holds, so that one can stand for the first page. */
export const PAGE_ROWS = 25;

/** @typedef {Leaderboard | DealBoard | Standings | MatchStandings} Ranked */

/**
 * @template {Ranked} Page
 * @extends {PagedList<Page>}
 */
export class Ranking extends PagedList {
  /** @type {Page["items"]} */
  #firstPage = [];

  /**
   * @param {() => {path: string, query: string}} source Where the API has the ranking that is chosen now.
   * @param {RemoteOptions<Page>} options
   */
  constructor(source, options) {
    super(() => `${source().path}?${source().query}`, PAGE_ROWS, options);
    this.source = source;
  }

  /** The top rows, whichever page is in view. */
  get leaders() {
    return this.value && this.#firstPage;
  }

  /** @override */
  set(/** @type {Page} */ page) {
    if (this.isFirstPage) this.#firstPage = page.items;
    super.set(page);
  }
}

/**
 * @template {Ranked} Page
 * @param {Ranking<Page>} ranking
 * @param {{label: string, title?: Child, controls?: Child, footer?: Child}} parts The title is the label, by default.
 * @param {(page: Page) => Child} draw
 */
export function rankingPanel(ranking, { label, title = el("h2", {}, label), controls, footer }, draw) {
  const [total, { path, query }] = [ranking.value?.total ?? 0, ranking.source()];
  const count = el("span", { class: "muted small" }, total > 0 && plural("{count} player", "{count} players", total));
  const href = `/api/v1${path}/csv?${query}${WANTS_SEMICOLONS ? "&separator=semicolon" : ""}`;
  const download = { href, download: true, "aria-label": t("Download as CSV") };
  const csv = total > 0 && el("a", { class: "button small quiet", ...download }, icon("download"), "CSV");
  return el(
    "section",
    { class: "panel stack board-panel", key: label, "aria-label": label },
    el("div", { class: "panel-head" }, title, count, csv),
    controls,
    ranking.view(draw),
    footer,
  );
}

/**
 * Each row that a reply has, once.
 * @type {<Row extends {player: {id: string}}>(ranking: {items: Row[], around: Row[]}) => Row[]}
 */
export const rowsOf = ({ items, around }) => [
  ...new Map([...items, ...around].map((row) => [row.player.id, row])).values(),
];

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
  return dataTable({ caption, columns, key: (row) => row.player.id, isMine }, ...groups);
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
