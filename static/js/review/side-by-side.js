/** Two games of one deal on one clock, and the choice of the second. */

import { get } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { selectField } from "../lib/forms.js";
import { ghostsPath, ghostTitle } from "../lib/ghosts.js";
import { t } from "../lib/messages.js";
import { component } from "../lib/patch.js";
import { Remote } from "../lib/remote.js";
import { lane } from "../pages/matches/lanes.js";
import { packSize } from "../table/position.js";
import { Replay } from "./replay.js";

/** @import * as Api from "../lib/api-types.js" */
/** @import {Line} from "./replay.js" */
/** @import {Subject} from "./subjects.js" */

/**
 * @typedef {object} Rivals The other games of a subject's deal.
 * @property {string} listPath
 * @property {(reply: any) => [id: string, name: string][]} options
 * @property {(id: string) => string} replayPath
 */

/** @type {(gameId: string) => Rivals} */
export const ghostRivals = (gameId) => ({
  listPath: ghostsPath(gameId),
  options: (/** @type {Api.Ghosts} */ { items }) => items.map((ghost) => [ghost.id, ghostTitle(ghost)]),
  replayPath: (id) => `/games/${encodeURIComponent(gameId)}/rivals/${encodeURIComponent(id)}/replay`,
});

/** @type {(path: string, playerId?: string) => Rivals} The reader and the top of the board of a daily or a match's deal. */
export const boardRivals = (path, playerId) => ({
  listPath: `${path}/leaderboard`,
  options: (/** @type {Api.Leaderboard | Api.DealBoard} */ { me, items }) => {
    const rows = [...(me ? [me] : []), ...items].filter(({ player }) => player.id !== playerId && !player.deleted);
    return [
      ...new Map(rows.map((row) => [row.player.id, `${row.rank}. ${"label" in row ? row.label : row.player.name}`])),
    ];
  },
  replayPath: (id) => `${path}/games/${encodeURIComponent(id)}`,
});

/**
 * The moves of both games in the order of their times, and how many each game has made at each of those steps.
 * @type {(games: Pick<Api.Replay, "moves" | "frames">[]) => {line: Line, made: number[][]}}
 */
function interleave(games) {
  const steps = games
    .flatMap(({ moves }, side) => moves.map((entry) => ({ ...entry, side })))
    .sort((one, other) => one.elapsed_ms - other.elapsed_ms || one.side - other.side);
  const made = [[0, 0]];
  for (const { side } of steps) made.push(made[made.length - 1].map((count, each) => count + Number(each === side)));
  const [frames, beside] = games.map((game, side) => made.map((counts) => game.frames[counts[side]]));
  const times = [0, ...steps.map(({ elapsed_ms }) => elapsed_ms)];
  return { line: { name: t("Side by side"), moves: steps.map(({ move }) => move), frames, beside, times }, made };
}

/** @type {(game: Api.Replay, made: number, label: string, goal: number) => HTMLElement} */
function heading({ player, moves, frames, status, elapsed_ms }, made, label, goal) {
  const { foundations, tableau } = frames[made];
  const progress = { cards: foundations.flat().length, face_down: tableau.flatMap(({ down }) => down).length };
  const end =
    made === moves.length ? { status, elapsed_ms } : { status: /** @type {const} */ ("playing"), elapsed_ms: null };
  return el("ol", { class: "lanes" }, player && lane({ player, label, rank: null, ...progress, ...end }, { goal }));
}

/** This page's address, with another game beside its own or with none. */
function addressWith(/** @type {string | null} */ rivalId) {
  const address = new URL(location.href);
  address.searchParams.delete("mistake");
  if (rivalId) address.searchParams.set("beside", rivalId);
  else address.searchParams.delete("beside");
  return address.href;
}

/**
 * @param {Api.Replay} game
 * @param {{rivals: Rivals, id: string, lookup: Replay["lookup"], signal: AbortSignal}} options
 * @returns {Promise<Pick<Subject, "replay" | "headings">>}
 */
export async function sideBySide(game, { rivals, id, lookup, signal }) {
  const games = [game, await get(rivals.replayPath(id), { signal })];
  const { line, made } = interleave(games);
  const replay = new Replay(lookup, line, { thoughtful: game.rules.thoughtful, hasRibbon: false, signal });
  const names = games.map(({ player }, side) => (side && id === "best" ? t("Your best") : player.name));
  const goal = packSize(lookup);
  const headings = () => games.map((each, side) => heading(each, made[replay.index][side], names[side], goal));
  return { replay, headings };
}

/** @type {(rivals: Rivals, shownId: string | null) => Element} */
export const rivalPicker = (rivals, shownId) =>
  component(
    rivals.listPath,
    (signal) => ({ list: new Remote(rivals.listPath, { signal }), chosen: "" }),
    (picker) => {
      const options = picker.list.value ? rivals.options(picker.list.value).filter(([id]) => id !== shownId) : [];
      const chosen = (options.find(([id]) => id === picker.chosen) ?? options[0])?.[0];
      const controls = chosen && [
        selectField(t("Compare with"), options, chosen, (id) => (picker.chosen = id)),
        linkButton(addressWith(chosen), t("Watch side by side")),
      ];
      return el(
        "div",
        { id: "rivals", class: "beside" },
        controls,
        shownId && linkButton(addressWith(null), t("Back to one game")),
      );
    },
  );
