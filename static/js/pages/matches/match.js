/** The page of one match, of any kind: its stage, its players, its results and its rules. */

import { el } from "../../lib/dom.js";
import { button, linkButton, note, pageHead, panel, split } from "../../lib/elements.js";
import {
  isRace,
  kindName,
  latestRound,
  matchTitle,
  phaseOf,
  projectorAddress,
  watchAddress,
} from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { setTitle } from "../../lib/operator.js";
import { briefRules, loadLookup, rulesName } from "../../table/rulebook.js";
import { userText } from "../parts/names.js";
import { reportButton } from "../parts/report.js";
import { openPage } from "../../old/page.js";
import { redrawer } from "../../old/redraw.js";
import { invitationPanel, rulesPanel } from "./about.js";
import { dealsPanel } from "./deals.js";
import { FollowedMatch } from "./follow.js";
import { hostButtons } from "./host.js";
import { dealtIn, lane } from "./lanes.js";
import { ratingNews } from "./ratings.js";
import { resultsSection } from "./results.js";
import { openPlayer, playerCount, roster } from "./roster.js";
import { stageSection } from "./stage.js";

/** @import {MatchPlayer, MatchView, Presets, Profile} from "../../lib/api-types.js" */
/** @import {Feedback} from "../../old/feedback.js" */

/**
 * Put the table's files in the browser's cache while the lobby waits, so that a newcomer does not start behind.
 * They are fetched outright, since Safari ignores `rel=prefetch`.
 * @param {Presets} presets
 * @param {MatchView} match
 */
async function preloadTable(presets, { deals }) {
  const files = [...document.getElementsByName("table-file")].map((meta) => meta.getAttribute("content") ?? "");
  const download = async (/** @type {string} */ file) => (await fetch(file, { priority: "low" })).blob();
  await Promise.all([...files.map(download), loadLookup(briefRules(presets, deals[0].rules))]);
}

/** A race keeps its lanes to the end. A match has them only while a round is on. */
const hasLanes = (/** @type {MatchView} */ match) =>
  match.pace === "live" && (phaseOf(match) === "round" || (isRace(match) && phaseOf(match) === "finished"));

/** @param {FollowedMatch} followed */
function lanesPanel(followed) {
  const label = isRace(followed.match) ? t("Racers") : t("Progress");
  const list = el("ol", { class: "lanes", "aria-label": label });
  const [element, draw] = [panel(label, list), redrawer(list)];
  followed.onChange((match) => {
    const round = latestRound(match);
    const watch = (/** @type {MatchPlayer} */ { player, label: name }) => {
      if (round?.status !== "finished" || player.deleted) return null;
      const href = watchAddress(match, round.number, player.id);
      return el("a", { href, "aria-label": t("Watch the game of {name}", { name }) }, t("Watch"));
    };
    const laneOf = (/** @type {MatchPlayer} */ entrant) => {
      const item = lane(match, entrant, watch(entrant));
      item.querySelector(".player")?.append(reportButton(entrant) ?? "");
      return item;
    };
    element.hidden = !hasLanes(match);
    draw(hasLanes(match) && dealtIn(match).map(laneOf));
  });
  return element;
}

/** @type {(followed: FollowedMatch, feedback: Feedback) => HTMLElement[]} */
function seatButtons(followed, feedback) {
  const { match, isHost } = followed;
  const { me } = match;
  if (!me || isRace(match) || match.status === "finished") return [];
  const cost = t("A game in play is given up. Your points on closed deals stay in the table.");
  const leave = () =>
    feedback.confirm([t("Leave this match?"), cost, t("Leave")], () => followed.send("DELETE", "/players/me"));
  const rename = button(t("Change my name"), () => openPlayer(followed, followed.match.me ?? me), "small");
  return isHost ? [] : [rename, button(t("Leave"), leave, "small danger")];
}

/** @param {FollowedMatch} followed */
function playersPanel(followed) {
  const [hint, buttons] = [note(t("Choose a player to rename or remove them.")), el("div", { class: "row" })];
  const [feedback, draw] = [followed.newFeedback(), redrawer(buttons)];
  const title = isRace(followed.match) ? t("Racers") : t("Players");
  const element = panel(title, roster(followed), hint, buttons, feedback.element);
  followed.onChange((match) => {
    element.hidden = isRace(match) && hasLanes(match);
    hint.hidden = !followed.isHost || match.status === "finished" || match.size < 2;
    draw(hostButtons(followed, feedback), seatButtons(followed, feedback));
    buttons.hidden = !buttons.hasChildNodes();
  });
  return element;
}

/** @type {(followed: FollowedMatch, presets: Presets) => HTMLElement} */
function heading(followed, presets) {
  const element = el("div");
  const draw = redrawer(element);
  followed.onChange((match) => {
    setTitle(matchTitle(match));
    const about = isRace(match) ? rulesName(presets, match.deals[0].rules) : playerCount(match);
    const eyebrow = [el("a", { href: "/matches" }, t("Matches")), match.name && ` · ${kindName(match)}`, ` · ${about}`];
    const hasProjector = followed.isHost && match.kind === "match" && match.pace === "live";
    const projector = hasProjector && linkButton(projectorAddress(match.id), t("Open the projector"));
    draw(pageHead(eyebrow, userText(matchTitle(match)), projector));
  });
  return element;
}

/**
 * @param {MatchView} first
 * @param {Profile | null} player
 * @param {Presets} presets
 * @param {AbortSignal} signal
 */
export function matchPage(first, player, presets, signal) {
  const options = { signal, everyone: first.host_id === player?.id, onRefusal: () => openPage() };
  const followed = new FollowedMatch(first, player, options);
  followed.enterRounds();
  if (followed.signal.aborted) return [];
  const connection = el("p", { class: "notice", role: "status" }, t("Reconnecting…"));
  followed.onChange(() => (connection.hidden = followed.isConnected));
  if (first.pace === "live" && first.status !== "finished") preloadTable(presets, first).catch(() => {});

  const [stage, players] = [stageSection(followed), playersPanel(followed)];
  const [invitation, rules] = [invitationPanel(followed), rulesPanel(followed, presets)];
  const isLive = first.pace === "live";
  const main = [
    stage,
    first.kind === "quick" && ratingNews(followed),
    isLive && lanesPanel(followed),
    !isRace(first) && resultsSection(followed),
    isLive && players,
  ];
  const side = [invitation, !isLive && dealsPanel(followed), !isLive && players, rules];
  return [heading(followed, presets), connection, split(main, side)];
}
