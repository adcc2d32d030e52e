/** A live match on a screen that a whole room sees. It shows who is how far, and no card until a round is over. */

import { get } from "../../lib/api.js";
import { queryValue } from "../../lib/choice.js";
import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, linkButton, note } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { formatNumber } from "../../lib/format.js";
import { latestRound, matchAddress, matchPath, matchTitle, phaseOf, roundAddress } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { openPage, startPage } from "../../lib/page.js";
import { phrase } from "../../lib/phrase.js";
import { podium } from "../boards/podium.js";
import { progressBar } from "../parts/charts.js";
import { rankMark, userText } from "../parts/names.js";
import { joinPlace, spacedCode } from "./about.js";
import { FollowedMatch } from "./follow.js";
import { hostButtons, roundButton } from "./host.js";
import { dealtIn, laneName, matchLane } from "./lanes.js";
import { withLeaders } from "./results.js";
import { andMore, playerCount, roster } from "./roster.js";
import { roundName, startingCount, timeLeft, timeToNextRound } from "./rounds.js";
import { winningGame } from "./winning-game.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Phase} from "../../lib/matches.js" */
/** @import {MatchStanding, MatchStandings, MatchView} from "../../lib/api-types.js" */

/** How many lanes fit in one, two, three and four columns. Beyond that, only the leaders are shown. */
const ROOM = [8, 20, 36, 60];
const MOST_LANES = 60;
const ROWS_BESIDE_A_GAME = 15;
const ON_THE_PODIUM = 3;
const ROWS_IN_FINALE = 14;
const MOST_IN_FINALE = ON_THE_PODIUM + 3 * ROWS_IN_FINALE;
const LOBBY_SIZES = { roomy: 24, full: 80, crowded: Infinity };

/** @type {(label: string, lanes: HTMLElement[], total: number, columns?: number) => HTMLElement[]} */
function laneGrid(label, lanes, total, columns = 1 + ROOM.findIndex((room) => room >= lanes.length)) {
  const style = { "--rows": Math.ceil(lanes.length / columns) };
  const list = el("ol", { class: "lanes", "aria-label": label, "data-columns": columns, style }, lanes);
  return [list, el("p", { class: "more" }, andMore(total - lanes.length))];
}

/** @param {FollowedMatch} followed */
function progress({ match }) {
  const all = dealtIn(match);
  const lanes = all.slice(0, MOST_LANES).map((entrant) => matchLane(match, entrant));
  return laneGrid(t("Progress"), lanes, all.length);
}

/**
 * @param {MatchStanding[]} rows The leader first.
 * @param {number} [round] From the second on, what it added is shown too.
 */
const totalLanes = (rows, round = 0) =>
  rows.map((row) => {
    const gain = round > 1 && row.deals[round - 1];
    const added = gain ? el("span", {}, formatNumber(gain, { signDisplay: "always" }), " ") : null;
    const tally = el("span", { class: "tally" }, added, el("strong", {}, formatNumber(row.points)));
    const bar = progressBar(row.points / (rows[0].points || 1));
    return el("li", { class: "lane", key: row.player.id }, rankMark(row.rank), laneName(row), tally, bar);
  });

/** The totals, and beside them the winner's game if there is one to show. */
function interval(/** @type {FollowedMatch} */ followed) {
  const [game, round] = [winningGame(followed), latestRound(followed.match)?.number];
  return withLeaders(followed, MOST_LANES, ({ items, total }) => {
    const [lanes, columns] = [totalLanes(items, round), Math.ceil(items.length / ROWS_BESIDE_A_GAME)];
    if (!game) return laneGrid(t("Totals"), lanes, total);
    const totals = el("div", { class: "scene" }, laneGrid(t("Totals"), lanes, total, columns));
    return el("div", { class: "watching", "data-beside": columns }, totals, game);
  });
}

/** @param {MatchStandings} standings */
function finale({ items, total }) {
  const rest = totalLanes(items).slice(ON_THE_PODIUM);
  const columns = Math.ceil(rest.length / ROWS_IN_FINALE);
  const list =
    columns > 0 && el("div", { class: "scene" }, laneGrid(t("Totals"), rest, total - ON_THE_PODIUM, columns));
  return el("div", { class: "finale", "data-beside": columns }, podium(t("Podium"), items, ""), list);
}

/** When those who have come overflow the screen, the newest stay in view. */
const showNewest = (/** @type {{target: HTMLElement}} */ { target: { parentElement: list } }) =>
  list?.scrollTo(0, list.scrollHeight);

/** @type {Record<Phase, (followed: FollowedMatch) => Child>} */
const SCENES = {
  lobby: (followed) =>
    followed.match.size
      ? roster(followed, showNewest)
      : el("p", { class: "nobody" }, t("Waiting for the first player…")),
  countdown: ({ match }) => startingCount(match),
  round: progress,
  interval,
  finished: (followed) => withLeaders(followed, MOST_IN_FINALE, finale),
};

/** @param {MatchView} match */
function door({ id, code, locked }) {
  if (locked || !code) return el("p", { class: "locked" }, t("The door is locked"));
  return [
    el("img", { src: `/api/v1${matchPath(id)}/qr`, alt: t("A QR code that opens this match") }),
    el("p", {}, phrase(t("Join at <place/>"), { place: joinPlace() })),
    spacedCode(code),
  ];
}

/** @param {MatchView} match */
function status(match) {
  const { number = 0, finishers = 0, entrants = 0 } = latestRound(match) ?? {};
  return {
    lobby: playerCount(match),
    countdown: roundName(match),
    round: `${roundName(match)} · ${t("{done} of {count} done", { done: finishers, count: entrants })}`,
    interval: t("Totals after round {number} of {count}", { number, count: match.deals.length }),
    finished: t("Final standings"),
  }[phaseOf(match)];
}

const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/** @param {FollowedMatch} followed */
function controls(followed) {
  const { match, isHost, signal } = followed;
  const game = roundAddress(match);
  const players = () => [note(t("Choose a player to rename or remove them.")), roster(followed)];
  const openPlayers = () => openDialog(t("Players"), players, { className: "wide", signal });
  return [
    linkButton(matchAddress(match.id), match.status === "finished" ? t("All results") : t("Match page"), "small"),
    document.fullscreenEnabled && button(t("Full screen"), toggleFullScreen, "small"),
    isHost && match.status !== "finished" && button(t("Players"), openPlayers, "small"),
    hostButtons(followed),
    game && el("a", { class: "button small gold", href: game, target: "_blank" }, t("Play your game")),
    el("span", { class: "next" }, roundButton(followed)),
  ];
}

/** @param {FollowedMatch} followed */
function view(followed) {
  const { match } = followed;
  const [phase, size] = [phaseOf(match), Object.entries(LOBBY_SIZES).find(([, most]) => match.size <= most)?.[0]];
  const clock = phase === "round" ? timeLeft(match) : match.next_round_at && timeToNextRound(match);
  const title = el("h1", {}, userText(matchTitle(match)));
  return el(
    "div",
    { class: "projector felt", "data-phase": phase, "data-size": size },
    el("div", { class: "head" }, title, el("p", {}, status(match)), clock),
    (phase === "lobby" || (phase !== "finished" && !match.locked)) && el("div", { class: "door" }, door(match)),
    el("div", { class: "scene", key: phase }, SCENES[phase](followed)),
    followed.notices(),
    el("div", { class: "row controls" }, controls(followed)),
  );
}

startPage({
  async load(player, signal) {
    const id = queryValue("id");
    const match = id && (await get(matchPath(id)));
    if (match?.pace !== "live") await leaveFor(id ? matchAddress(id) : "/matches", { replace: true });
    return new FollowedMatch(match, player, { signal, everyone: true, onRefusal: () => openPage() });
  },
  view,
  title: ({ match }) => matchTitle(match),
  refusal: { title: t("No match to show"), label: t("Go to the matches") },
});
