/** The players of a round, each with a bar for the cards that they have got home. */

import { el } from "../../lib/dom.js";
import { panel } from "../../lib/elements.js";
import { formatDuration } from "../../lib/format.js";
import { latestRound, watchAddress, wordsOf } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { progressBar } from "../parts/charts.js";
import { playerName, rankMark, shownAs } from "../parts/names.js";
import { reportButton } from "../parts/report.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {MatchPlayer, MatchView} from "../../lib/api-types.js" */

/** @type {(match: MatchView, entrant: MatchPlayer) => string | null} */
function ending(match, { status, rank, elapsed_ms }) {
  if (elapsed_ms === null) return null;
  const time = formatDuration(elapsed_ms);
  if (status === "resigned") return t("Gave up at {time}", { time });
  if (status !== "won") return t("Out of time at {time}", { time });
  return match.first_win && rank === 1 ? t("Won in {time}", { time }) : t("Finished in {time}", { time });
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
 * @type {(row: Pick<MatchPlayer, "player" | "label">, isMine?: boolean, control?: Child) => HTMLElement}
 */
export function laneName(row, isMine = false, control = null) {
  const style = { "--ems": Math.ceil(ruler?.measureText(row.label).width || 100) / 100 };
  return el("span", { class: "who", style }, playerName(shownAs(row), isMine && t("you")), control);
}

/**
 * @param {MatchView} match
 * @param {MatchPlayer} entrant
 * @param {{link?: Child, control?: Child}} [extras] They stand after how the game ended, and after the name.
 */
export function lane(match, entrant, { link, control } = {}) {
  const { player, rank, cards, status } = entrant;
  const [isMine, goal] = [player.id === match.me?.player.id, latestRound(match)?.cards_to_win ?? 0];
  const howItEnded = ending(match, entrant);
  return el(
    "li",
    {
      class: `lane ${status} ${isMine ? "mine" : ""} ${player.house_level === null ? "" : "house-lane"}`,
      key: player.id,
    },
    rank !== null && rankMark(rank),
    laneName(entrant, isMine, control),
    el("span", { class: "tally" }, el("strong", {}, cards), el("span", {}, `/${goal}`)),
    progressBar(cards / goal),
    howItEnded && el("span", { class: "ending" }, howItEnded, link && [" · ", link]),
  );
}

/** @param {MatchView} match */
export function lanesPanel(match) {
  const [round, label] = [latestRound(match), wordsOf(match).lanes];
  const lanes = dealtIn(match).map((entrant) => {
    const { player, label: name } = entrant;
    const href = round?.status === "finished" && !player.deleted && watchAddress(match, round.number, player.id);
    const link = href && el("a", { href, "aria-label": t("Watch the game of {name}", { name }) }, t("Watch"));
    return lane(match, entrant, { link, control: reportButton(entrant) });
  });
  return panel(label, el("ol", { class: "lanes", "aria-label": label }, lanes));
}
