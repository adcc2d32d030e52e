/** The player's games, newest first. */

import { get } from "../../lib/api.js";
import { contestOf, unrankedName } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { badge, emptyState, linkButton, panel } from "../../lib/elements.js";
import { formatDuration, formatMoment, formatNumber } from "../../lib/format.js";
import { plural, t } from "../../lib/messages.js";
import { rulesName } from "../../table/rulebook.js";
import { dataTable } from "../parts/data-table.js";
import { PagedList } from "../parts/paged-list.js";
import { CATEGORIES } from "./games.js";

/** @import {GameView, PageGameView, Presets, RaceView} from "../../lib/api-types.js" */
/** @import {Column} from "../parts/data-table.js" */
/** @typedef {GameView & {place?: number | null}} PastGame */

const GAMES_ON_A_PAGE = 10;

/**
 * Clearing the table wins a race only for the first to do it.
 * @param {GameView} game
 * @param {string} playerId
 * @returns {Promise<PastGame>}
 */
async function withPlace(game, playerId) {
  const contest = contestOf(game);
  if (contest?.kind !== "race" || game.status !== "won") return game;
  /** @type {RaceView} */
  const race = await get(`/races/${contest.id}`);
  return { ...game, place: race.racers.find(({ player }) => player.id === playerId)?.rank };
}

/** @param {PastGame} game */
function result(game) {
  if (game.place && game.place > 1) return badge(t("No. {rank}", { rank: game.place }));
  if (game.status === "won") return badge(t("Won"), "good");
  if (game.status === "playing") return badge(t("In play"));
  return badge(plural("{count} card", "{count} cards", game.foundations.flat().length));
}

/** @param {GameView} game */
const score = (game) => (game.rules.scoring === "none" ? "–" : formatNumber(game.score));

/**
 * A daily or a match keeps its deck, and so its replay, secret until it has closed.
 * @param {GameView} game
 */
function gameLink(game) {
  if (game.status === "playing") return linkButton(`/play?game=${game.id}`, t("Continue"), "small primary");
  if (game.deck !== null) return linkButton(`/review?game=${game.id}`, t("Review"), "small");
  return el("span", { class: "muted small" }, t("Review after the close"));
}

/**
 * @param {Presets} presets
 * @returns {Column<PastGame>[]}
 */
function columnsFor(presets) {
  const kind = (/** @type {GameView} */ game) =>
    unrankedName(game) ??
    CATEGORIES[game.hints > 0 && game.origin !== "offline" ? "hinted" : game.origin] ??
    game.origin;
  const describe = (/** @type {GameView} */ game) => [
    el("strong", {}, rulesName(presets, game.rules)),
    el("small", {}, el("span", {}, kind(game)), " ", el("span", {}, formatMoment(game.created_at))),
  ];
  return [
    { title: t("Game"), look: "name", cell: describe },
    { title: t("Result"), cell: result },
    { title: t("Score"), look: "number extra", cell: score },
    { title: t("Time"), look: "number extra", cell: (game) => formatDuration(game.elapsed_ms) },
    { title: t("Moves"), look: "number extra", cell: (game) => formatNumber(game.version) },
    { title: t("Open"), untitled: true, look: "game-link", cell: gameLink },
  ];
}

/** @type {(playerId: string, signal: AbortSignal) => PagedList<PageGameView>} */
export function historyList(playerId, signal) {
  const ask = async (/** @type {string} */ path) => {
    /** @type {PageGameView} */
    const page = await get(path);
    return { ...page, items: await Promise.all(page.items.map((game) => withPlace(game, playerId))) };
  };
  return new PagedList(() => "/games?played=true", GAMES_ON_A_PAGE, { ask, signal });
}

/** @type {(history: PagedList<PageGameView>, presets: Presets) => HTMLElement} */
export function historyPanel(history, presets) {
  const content = history.view(({ items }) => {
    if (items.length === 0) return emptyState(t("No games yet"), t("Every game that you play is kept, move by move."));
    const table = dataTable({ caption: t("Games"), columns: columnsFor(presets), key: (game) => game.id }, items);
    return el("div", { class: "history" }, table);
  });
  return panel(t("History"), content);
}
