/** A live match on a screen that a whole room sees. It shows who is how far, and never a card of the deal. */

import { get } from "../../lib/api.js";
import { openDialog, whileOpen } from "../../old/dialog.js";
import { el } from "../../lib/dom.js";
import { fill } from "../../old/fill.js";
import { button, linkButton, note } from "../../lib/elements.js";
import { leaveFor } from "../../old/feedback.js";
import { formatNumber } from "../../lib/format.js";
import { latestRound, matchAddress, matchPath, matchTitle, phaseOf, roundAddress } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { setTitle } from "../../lib/operator.js";
import { phrase } from "../../lib/phrase.js";
import { leaderCards } from "../boards/podium.js";
import { progressBar } from "../parts/charts.js";
import { queryValue } from "../../old/choice.js";
import { loader } from "../../old/loader.js";
import { playerName, rankMark, shownAs, userText } from "../parts/names.js";
import { openPage, startPage } from "../../old/page.js";
import { redrawer } from "../../old/redraw.js";
import { joinPlace, spacedCode } from "./about.js";
import { FollowedMatch } from "./follow.js";
import { hostButtons, roundButton } from "./host.js";
import { dealtIn, lane } from "./lanes.js";
import { onNewResults } from "./results.js";
import { andMore, playerCount, roster } from "./roster.js";
import { roundName, startingCount, timeLeft } from "./rounds.js";

/** @import {Page} from "../../old/page.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {Feedback} from "../../old/feedback.js" */
/** @import {Phase} from "../../lib/matches.js" */
/** @import {MatchStanding, MatchStandings, MatchView} from "../../lib/api-types.js" */

/** Each way to lay out lanes on one screen, the roomiest first. Beyond the last, only the leaders are shown. */
const GRIDS = [
  { columns: 1, rows: 8 },
  { columns: 2, rows: 10 },
  { columns: 3, rows: 12 },
  { columns: 4, rows: 15 },
];
const MOST_LANES = 60;
const RUNNERS_UP = 12;
const LOBBY_SIZES = { roomy: 24, full: 80, crowded: Infinity };

/** @type {(label: string, lanes: HTMLElement[], total?: number) => HTMLElement[]} */
function laneGrid(label, lanes, total = lanes.length) {
  const { columns, rows } = GRIDS.find((grid) => grid.columns * grid.rows >= lanes.length) ?? GRIDS[0];
  const list = el("ol", { class: "lanes", "aria-label": label, "data-columns": columns }, lanes);
  list.style.setProperty("--rows", String(Math.min(rows, Math.ceil(lanes.length / columns))));
  return [list, el("p", { class: "more" }, andMore(total - lanes.length))];
}

/** @param {MatchView} match */
function progress(match) {
  const all = dealtIn(match);
  const lanes = all.slice(0, MOST_LANES).map((entrant) => lane(match, entrant));
  return laneGrid(t("Progress"), lanes, all.length);
}

/** @type {(row: MatchStanding, top: number, round: number) => HTMLElement} */
function totalLane(row, top, round) {
  const gain = round > 1 && row.deals[round - 1];
  const added = gain ? el("span", {}, formatNumber(gain, { signDisplay: "always" }), " ") : null;
  const tally = el("span", { class: "tally" }, added, el("strong", {}, formatNumber(row.points)));
  const bar = progressBar(row.points / (top || 1));
  return el("li", { class: "lane" }, rankMark(row.rank), playerName(shownAs(row)), tally, bar);
}

/** The running totals, which end as a podium. */
function totalsScene(/** @type {FollowedMatch} */ followed) {
  const content = el("div", { class: "contents" });
  const show = (/** @type {MatchStandings | null} */ standings) => {
    const { items = [], total = 0 } = standings ?? {};
    const { match } = followed;
    /** @type {(rows: MatchStanding[], round?: number) => HTMLElement[]} */
    const lanes = (rows, round = 0) => rows.map((row) => totalLane(row, items[0].points, round));
    if (match.status !== "finished")
      return fill(content, laneGrid(t("Totals"), lanes(items, latestRound(match)?.number), total));
    const cards = leaderCards(items);
    const rest = lanes(items.slice(cards.length, cards.length + RUNNERS_UP));
    const podium = el("ol", { class: "leaders", "aria-label": t("Podium") }, cards);
    const list = rest.length > 0 && el("ol", { class: "lanes", "aria-label": t("Totals") }, rest);
    fill(content, standings && el("div", { class: "finale" }, podium, list));
  };
  const ask = (/** @type {{signal: AbortSignal}} */ options) =>
    get(`${followed.path}/standings?limit=${MOST_LANES}`, options);
  const { notice, load } = loader(ask, show, followed.signal);
  let round = 0;
  onNewResults(followed, (match) => {
    const before = round;
    round = latestRound(match)?.number ?? 0;
    if (round !== before) fill(content);
    if (["interval", "finished"].includes(phaseOf(match))) load();
  });
  return el("div", { class: "scene" }, notice, content);
}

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
  const [phase, round] = [phaseOf(match), latestRound(match)];
  if (phase === "lobby") return el("p", {}, playerCount(match));
  if (phase === "finished") return el("p", {}, t("Final standings"));
  if (phase === "interval")
    return el(
      "p",
      {},
      t("Totals after round {number} of {count}", { number: round?.number ?? 0, count: match.deals.length }),
    );
  const done = t("{done} of {count} done", { done: round?.finishers ?? 0, count: dealtIn(match).length });
  return [el("p", {}, roundName(match), phase === "round" && ` · ${done}`), phase === "round" && timeLeft(match)];
}

/** @type {(followed: FollowedMatch, feedback: Feedback) => Child[]} */
function controls(followed, feedback) {
  const { match, isHost } = followed;
  const game = roundAddress(match);
  const openPlayers = () => {
    const body = el("div", { class: "stack" });
    const dialog = openDialog(t("Players"), [body], { className: "wide", signal: followed.signal });
    fill(body, note(t("Choose a player to rename or remove them.")), roster(followed, whileOpen(dialog)));
  };
  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return [
    linkButton(matchAddress(match.id), match.status === "finished" ? t("All results") : t("Match page"), "small"),
    document.fullscreenEnabled && button(t("Full screen"), toggleFullScreen, "small"),
    isHost && match.status !== "finished" && button(t("Players"), openPlayers, "small"),
    ...hostButtons(followed, feedback),
    game && el("a", { class: "button small gold", href: game, target: "_blank" }, t("Play your game")),
    isHost && el("span", { class: "next" }, roundButton(followed, feedback)),
  ];
}

/** Who has come so far. When they overflow the screen, the newest stay in view. */
function lobbyScene(/** @type {FollowedMatch} */ followed) {
  const [nobody, names] = [el("p", { class: "nobody" }, t("Waiting for the first player…")), roster(followed)];
  let known = 0;
  followed.onChange(({ size }) => {
    nobody.hidden = size > 0;
    if (size > known) requestAnimationFrame(() => names.scrollTo(0, names.scrollHeight));
    known = size;
  });
  return el("div", { class: "scene" }, nobody, names);
}

/** @param {FollowedMatch} followed */
function projector(followed) {
  const [head, entrance] = [el("div", { class: "head" }), el("div", { class: "door" })];
  const [bar, feedback] = [el("div", { class: "row controls" }), followed.newFeedback()];
  const [drawHead, drawDoor, drawBar] = [head, entrance, bar].map(redrawer);
  const connection = el("p", { class: "notice", role: "status" }, t("Reconnecting…"));
  const [lobby, live, totals] = [lobbyScene(followed), el("div", { class: "scene" }), totalsScene(followed)];
  /** @type {Record<Phase, HTMLElement>} */
  const scenes = { lobby, countdown: live, round: live, interval: totals, finished: totals };
  const notices = el("div", { class: "notices" }, connection, feedback.element);
  const element = el("div", { class: "projector felt" }, head, entrance, lobby, live, totals, notices, bar);
  followed.onChange((match) => {
    const phase = phaseOf(match);
    setTitle(matchTitle(match));
    const size = Object.entries(LOBBY_SIZES).find(([, most]) => match.size <= most)?.[0];
    Object.assign(element.dataset, { phase, size });
    for (const scene of Object.values(scenes)) scene.hidden = scene !== scenes[phase];
    connection.hidden = followed.isConnected;
    entrance.hidden = phase === "finished" || (match.locked && phase !== "lobby");
    drawHead(el("h1", {}, userText(matchTitle(match))), status(match));
    drawDoor(door(match));
    drawBar(controls(followed, feedback));
    fill(live, phase === "countdown" && startingCount(match), phase === "round" && progress(match));
  });
  return element;
}

/** @type {Page["open"]} */
async function open(player, signal) {
  const id = queryValue("id");
  /** @type {MatchView | null} */
  const match = id ? await get(matchPath(id)) : null;
  if (match?.pace === "live")
    return [projector(new FollowedMatch(match, player, { signal, everyone: true, onRefusal: () => openPage() }))];
  await leaveFor(match ? matchAddress(match.id) : "/matches", { replace: true });
  return [];
}

startPage(open, { title: t("No match to show"), label: t("Go to the matches") });
