/** A daily's board for other sites to frame. It acts for no player, so a frame has nothing to trick anyone into. */

import { get } from "../lib/api.js";
import { DAILY_RULES } from "../lib/contest.js";
import { byId, el } from "../lib/dom.js";
import { emptyState, note, pageHead } from "../lib/elements.js";
import { fill, slot } from "../old/fill.js";
import { formatDate } from "../lib/format.js";
import { plural, t } from "../lib/messages.js";
import { SITE_NAME } from "../lib/operator.js";
import { ORDERS, resultColumns } from "./boards/leaderboard.js";
import { queryValue } from "../old/choice.js";
import { dataRow, dataTable } from "./parts/data-table.js";
import { repeatWhileVisible } from "../lib/freshness.js";
import { loader } from "../old/loader.js";
import { playerName, rankMark } from "./parts/names.js";

/** @import {BoardRow, DailyView, Leaderboard} from "../lib/api-types.js" */
/** @import {Column} from "./parts/data-table.js" */

const REFRESH_MS = 60_000;

/** @type {(name: string, options: object, usual: string) => string} */
const chosen = (name, options, usual) => Object.keys(options).find((each) => each === queryValue(name)) ?? usual;

const [rules, by] = [chosen("rules", DAILY_RULES, "draw1"), chosen("by", ORDERS, "score")];
const rows = Math.min(Math.max(Math.trunc(Number(queryValue("rows"))) || 10, 1), 100);
const theme = chosen("theme", { light: true, dark: true }, "");

/** @param {{signal: AbortSignal}} options */
async function ask(options) {
  /** @type {DailyView} */
  const { date } = await get(`/dailies/${encodeURIComponent(queryValue("date") || "today")}/${rules}`, options);
  /** @type {Leaderboard} */
  const { items, total } = await get(`/dailies/${date}/${rules}/leaderboard?by=${by}&limit=${rows}`, options);
  return { date, items, total };
}

/** @param {Awaited<ReturnType<ask>>} board */
function draw({ date, items, total }) {
  /** @type {Column<BoardRow>[]} */
  const columns = [
    { title: t("Rank"), untitled: true, cell: (row) => rankMark(row.rank) },
    { title: t("Player"), look: "name", cell: (row) => playerName(row.player) },
    ...resultColumns(by),
  ];
  const link = { class: "button primary small", href: `/daily?date=${date}&rules=${rules}`, target: "_blank" };
  const head = pageHead(
    el("bdi", {}, SITE_NAME),
    `${formatDate(date)} · ${DAILY_RULES[rules]}`,
    el("a", link, t("Go to the daily")),
  );
  if (!total) return [head, emptyState(t("Nobody has finished yet"), t("Results appear here as they come in."))];
  const table = dataTable(
    t("Leaderboard"),
    columns,
    items.map((row) => dataRow(columns, row)),
  );
  return [head, table, note(plural("{count} player", "{count} players", total))];
}

const [content, { signal }] = [slot(), new AbortController()];
const { notice, load, refresh } = loader(ask, (board) => fill(content, board && draw(board)), signal);
if (theme) document.documentElement.dataset.theme = theme;
fill(byId("page"), notice, content);
load();
repeatWhileVisible(REFRESH_MS, refresh, signal);
