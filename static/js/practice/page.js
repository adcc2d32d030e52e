/** What the pages of puzzles and lessons share: opening a game on the real table, and the panel beside the cards. */

import { ApiError, get } from "../lib/api.js";
import { setQueryValue, queryValue } from "../lib/choice.js";
import { el } from "../lib/dom.js";
import { button } from "../lib/elements.js";
import { icon } from "../lib/icons.js";
import { currentPlayer, ensurePlayer } from "../lib/player.js";
import { ACTIONS, perform, performOnKeys, titleOf } from "../play/actions.js";
import { openGame } from "../play/games.js";
import { loadDialogs } from "../play/lazy.js";
import { startTable } from "../play/page.js";
import { loadCatalogue } from "../table/rulebook.js";

/** @import {Action} from "../play/actions.js" */
/** @import {Parts} from "../play/page.js" */
/** @import {State} from "../play/types.js" */
/** @import {Table} from "../table/table.js" */
/** @import {GameView} from "../table/types.js" */

/**
 * @typedef {object} Panel What to do or how it went, and the buttons for what can be done next.
 * @property {"good" | "bad"} [mood]
 * @property {string} title
 * @property {string} [badge]
 * @property {string} text
 * @property {string} [unseen] For a screen reader: what the table shows by marking cards.
 * @property {Action[]} actions
 * @property {Action} [main] The one of them that stands out.
 */

/** @typedef {(state: State, table: Table) => () => Parts & {panel: Panel}} Teacher Sets up what the page adds to a game. */

/**
 * Open the game that the address names, so that a reload goes on with it, or else a new one.
 * @param {{origin: "puzzle" | "lesson", title: string, begin: (signal: AbortSignal) => Promise<GameView>, teach: Teacher}} page
 */
export function startPractice({ origin, title, begin, teach }) {
  const open = async (/** @type {AbortSignal} */ signal) => {
    const [player] = await Promise.all([currentPlayer(), loadCatalogue()]);
    signal.throwIfAborted();
    await ensurePlayer(player);
    await openGame((await gameInAddress(origin)) ?? (await begin(signal)), signal);
  };
  /** @type {(state: State, table: Table) => () => Parts} */
  const mountGame = (state, table) => {
    setQueryValue("game", state.game.id);
    const read = teach(state, table);
    const offered = () => [ACTIONS.draw, ...read().panel.actions];
    const keys = { ...ACTIONS.keys, run: async () => (await loadDialogs()).openKeys(offered()) };
    performOnKeys(() => [...offered(), keys], state.signal);
    return () => {
      const { panel, ...parts } = read();
      return { ...parts, below: panelView(panel, table) };
    };
  };
  startTable(() => ({ open, mountGame, withNoGame: () => ({ title }) }));
}

/** @type {(origin: string) => Promise<GameView | null>} */
async function gameInAddress(origin) {
  const id = queryValue("game");
  const absent = (/** @type {unknown} */ error) =>
    error instanceof ApiError && error.status === 404 ? null : Promise.reject(error);
  /** @type {GameView | null} */
  const game = id ? await get(`/games/${encodeURIComponent(id)}`).catch(absent) : null;
  return game?.origin === origin && ["playing", "won"].includes(game.status) ? game : null;
}

/** @type {(panel: Panel, table: Table) => HTMLElement} */
function panelView({ mood, title, badge, text, unseen, actions, main }, table) {
  const words = [
    el("h2", {}, title, badge && " ", badge && el("span", { class: "badge" }, badge)),
    el("p", {}, text),
    unseen && el("p", { class: "visually-hidden" }, unseen),
  ];
  const buttons = actions.map((action) =>
    button([icon(action.icon), action.label], () => perform(action), action === main ? "primary" : "", {
      key: action.label,
      title: titleOf(action),
    }),
  );
  return el(
    "section",
    // It gets the focus only when the button that had it has gone.
    { class: "teacher", "data-mood": mood, onfocus: () => table.piles.t1.focus() },
    el("div", { id: "verdict", role: "status", tabindex: 0 }, words),
    el("div", { id: "actions", class: "row" }, buttons),
  );
}
