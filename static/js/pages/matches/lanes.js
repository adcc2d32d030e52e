/** The players of a round, each with a bar for their cards home and a count of those still face down. */

import { el } from "../../lib/dom.js";
import { panel } from "../../lib/elements.js";
import { formatTimeAmong } from "../../lib/format.js";
import { latestRound, watchAddress, wordsOf } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { progressBar } from "../parts/charts.js";
import { nameOf, playerName, rankMark, shownAs } from "../parts/names.js";
import { reportButton } from "../parts/report.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {MatchPlayer, MatchView} from "../../lib/api-types.js" */

/** @typedef {Omit<MatchPlayer, "moves">} Runner Whoever has a lane: a player in a match, a ghost, or a game in a replay. */

/** @type {(runner: Runner, firstWins: boolean, times: number[]) => string | null} */
function ending({ status, rank, elapsed_ms }, firstWins, times) {
  if (elapsed_ms === null) return null;
  const time = formatTimeAmong(elapsed_ms, status === "won" ? times : []);
  if (status === "resigned") return t("Gave up at {time}", { time });
  if (status !== "won") return t("Out of time at {time}", { time });
  return firstWins && rank === 1 ? t("Won in {time}", { time }) : t("Finished in {time}", { time });
}

/** Those whose game counts in the latest round, the leader first. The visitor is among them, however far behind. */
export function dealtIn(/** @type {MatchView} */ { players, me }) {
  const isListed = players.some(({ player }) => player.id === me?.player.id);
  return [...players, ...(me && !isListed ? [me] : [])].filter(({ rank }) => rank !== null);
}

const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;

/**
 * A player's name, with its width in ems, by which the projector makes a long one small enough to show whole.
 * @type {(row: Pick<MatchPlayer, "player" | "label">, isMine?: boolean, control?: Child, naming?: typeof nameOf) => HTMLElement}
 */
export function laneName(row, isMine = false, control = null, naming = nameOf) {
  const style = { "--ems": Math.ceil(ruler?.measureText(row.label).width || 100) / 100 };
  return el("span", { class: "who", style }, naming(shownAs(row), isMine && t("you")), control);
}

/** Where there is little room, the styles leave only the sign with its number, or a row of as many signs. */
function faceDown(/** @type {number} */ count) {
  const label = t("{count} face down", { count });
  const attributes = { class: "face-down", role: "img", "aria-label": label, title: label };
  return el("span", { ...attributes, style: { "--count": count } }, el("b", {}, count), el("span", {}, label));
}

/**
 * @typedef {object} Extras
 * @property {Child} [link] It stands after how the game ended.
 * @property {Child} [control] It stands after the name.
 * @property {typeof nameOf} [naming]
 */

/**
 * @param {Runner} runner
 * @param {{goal: number, isMine?: boolean, firstWins?: boolean, times?: number[]} & Extras} options
 */
export function lane(runner, { goal, isMine = false, firstWins = false, times = [], link, control, naming }) {
  const { player, rank, cards, face_down, status } = runner;
  const howItEnded = ending(runner, firstWins, times);
  return el(
    "li",
    {
      class: `lane ${status} ${isMine ? "mine" : ""} ${player.house_level === null ? "" : "house-lane"}`,
      key: player.id,
    },
    rank !== null && rankMark(rank),
    laneName(runner, isMine, control, naming),
    el("span", { class: "tally" }, el("strong", {}, cards), el("span", {}, `/${goal}`)),
    progressBar(cards / goal),
    face_down !== null && status !== "won" && faceDown(face_down),
    howItEnded && el("span", { class: "ending" }, howItEnded, link && [" · ", link]),
  );
}

/** @type {(match: MatchView, entrant: MatchPlayer, extras?: Extras) => HTMLElement} */
export const matchLane = (match, entrant, extras) =>
  lane(entrant, {
    goal: latestRound(match)?.cards_to_win ?? 0,
    isMine: entrant.player.id === match.me?.player.id,
    firstWins: match.first_win,
    times: dealtIn(match).flatMap(({ status, elapsed_ms }) => (status === "won" ? (elapsed_ms ?? []) : [])),
    ...extras,
  });

/** @param {MatchView} match */
export function lanesPanel(match) {
  const [round, label] = [latestRound(match), wordsOf(match).lanes];
  const lanes = dealtIn(match).map((entrant) => {
    const { player, label: name } = entrant;
    const href = round?.status === "finished" && !player.deleted && watchAddress(match, round.number, player.id);
    const link = href && el("a", { href, "aria-label": t("Watch the game of {name}", { name }) }, t("Watch"));
    return matchLane(match, entrant, { link, control: reportButton(entrant), naming: playerName });
  });
  return panel(label, el("ol", { class: "lanes", "aria-label": label }, lanes));
}
