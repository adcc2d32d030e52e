/** A daily's board for other sites to frame. It acts for no player, so a frame has nothing to trick anyone into. */

import { get } from "../lib/api.js";
import { queryOption, queryValue } from "../lib/choice.js";
import { DAILY_RULES } from "../lib/contest.js";
import { byId, el } from "../lib/dom.js";
import { emptyState, note, pageHead } from "../lib/elements.js";
import { formatDate } from "../lib/format.js";
import { plural, t } from "../lib/messages.js";
import { SITE_NAME } from "../lib/operator.js";
import { mount } from "../lib/patch.js";
import { Remote } from "../lib/remote.js";
import { ORDERS, resultColumns } from "./boards/leaderboard.js";
import { dataTable } from "./parts/data-table.js";
import { playerName, rankMark } from "./parts/names.js";

/** @import {BoardRow, DailyView, Leaderboard} from "../lib/api-types.js" */
/** @import {Column} from "./parts/data-table.js" */

const REFRESH_MS = 60_000;

const [rules, by] = [queryOption("rules", DAILY_RULES, "draw1"), queryOption("by", ORDERS, "score")];
const rows = Math.min(Math.max(Math.trunc(Number(queryValue("rows"))) || 10, 1), 100);
const theme = queryOption("theme", { light: true, dark: true }, "");

/**
 * @param {string} daily Its path.
 * @param {{signal: AbortSignal}} options
 */
async function ask(daily, options) {
  /** @type {DailyView} */
  const { date } = await get(daily, options);
  /** @type {Leaderboard} */
  const { items, total } = await get(`/dailies/${date}/${rules}/leaderboard?by=${by}&limit=${rows}`, options);
  return { date, items, total };
}

/** @param {Awaited<ReturnType<ask>>} board */
function view({ date, items, total }) {
  /** @type {Column<BoardRow>[]} */
  const columns = [
    { title: t("Rank"), untitled: true, cell: (row) => rankMark(row.rank) },
    { title: t("Player"), look: "name", cell: (row) => playerName(row.player) },
    ...resultColumns(by, items),
  ];
  const link = { class: "button primary small", href: `/daily?date=${date}&rules=${rules}` };
  const head = pageHead(
    el("bdi", {}, SITE_NAME),
    `${formatDate(date)} · ${DAILY_RULES[rules]}`,
    el("a", link, t("Go to the daily")),
  );
  if (!total) return [head, emptyState(t("Nobody has finished yet"), t("Results appear here as they come in."))];
  const table = dataTable({ caption: t("Leaderboard"), columns, key: (row) => row.player.id }, items);
  return [head, table, note(plural("{count} player", "{count} players", total))];
}

const daily = `/dailies/${encodeURIComponent(queryValue("date") || "today")}/${rules}`;
const board = new Remote(daily, { ask, signal: new AbortController().signal, everyMs: REFRESH_MS });
if (theme) document.documentElement.dataset.theme = theme;
mount(byId("page"), () => [board.notice(), board.value && view(board.value)]);
