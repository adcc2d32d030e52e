/** The deals of a match that everyone plays in their own time. */

import { post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { badge, linkButton, note, panel } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { formatMoment } from "../../lib/format.js";
import { dealInPlay, isPlayed } from "../../lib/matches.js";
import { plural, t } from "../../lib/messages.js";

/** @import {DealView, MatchView} from "../../lib/api-types.js" */
/** @import {FollowedMatch} from "./follow.js" */
/** @import {Stage} from "./stage.js" */

/** @type {(followed: FollowedMatch, number: number) => Promise<unknown>} */
export const beginDeal = async ({ path }, number) =>
  leaveFor(`/play?game=${(await post(`${path}/deals/${number}/games`)).id}`);

export const dealName = (/** @type {DealView} */ { number }) => t("Deal {number}", { number });

const canBegin = (/** @type {DealView} */ deal) => deal.status === "running" && deal.game_status === null;

/** @param {DealView} deal */
function timing({ status, opens_at, closes_at }) {
  if (status === "waiting") return t("Opens {time}", { time: formatMoment(opens_at ?? "") });
  return status === "running" ? t("Open until {time}", { time: formatMoment(closes_at ?? "") }) : t("Closed");
}

/** @param {MatchView} match */
function nothingToPlay({ deals, seated }) {
  const next = deals.find(({ status }) => status === "waiting");
  if (next) {
    const title = seated && deals.some(isPlayed) ? t("You are up to date") : t("More deals are to come");
    return { title, text: t("The next deal opens {time}, your time.", { time: formatMoment(next.opens_at ?? "") }) };
  }
  const closes = deals.map(({ closes_at }) => Date.parse(closes_at ?? ""));
  const time = formatMoment(new Date(Math.max(...closes)).toISOString());
  const text = t("Others can play until {time}, your time.", { time });
  if (!seated) return { title: t("The match is on"), text };
  return { title: deals.length === 1 ? t("Your result is in") : t("You have played every open deal"), text };
}

/**
 * For a player or the host, until the match is over.
 * @param {FollowedMatch} followed
 * @returns {Stage}
 */
export function ownTimeStage(followed) {
  const { match } = followed;
  const [begun, open] = [dealInPlay(match), match.seated ? match.deals.filter(canBegin) : []];
  if (begun) {
    const controls = [linkButton(`/play?game=${begun.game_id}`, t("Continue your game"), "gold")];
    return { title: t("Your game is waiting"), text: t("Its clock is running."), controls };
  }
  if (open.length === 0) return nothingToPlay(match);
  const [{ number }] = open;
  const label = match.deals.length === 1 ? t("Play this deal") : t("Play deal {number}", { number });
  return {
    title: plural("{count} deal is waiting for you", "{count} deals are waiting for you", open.length),
    text: t("You have one attempt at a deal. Its clock starts at once, and never pauses."),
    controls: [followed.button(label, () => beginDeal(followed, number), "gold")],
  };
}

/** @type {(followed: FollowedMatch, deal: DealView) => HTMLElement} */
function dealLine(followed, deal) {
  const { number, game_id, game_status } = deal;
  const play = () => beginDeal(followed, number);
  const label = { "aria-label": t("Play deal {number}", { number }) };
  return el(
    "li",
    { key: number },
    el("div", {}, el("strong", {}, dealName(deal)), note(timing(deal))),
    followed.match.seated && canBegin(deal) && followed.button(t("Play"), play, "small primary", label),
    game_status === "playing" && linkButton(`/play?game=${game_id}`, t("Continue"), "small primary"),
    isPlayed(deal) && (game_status === "won" ? badge(t("Won"), "good") : badge(t("Played"))),
  );
}

/** The open deals, with the rest of the schedule folded away. */
export function dealsPanel(/** @type {FollowedMatch} */ followed) {
  const { deals } = followed.match;
  const running = deals.filter(({ status }) => status === "running");
  const lines = (/** @type {DealView[]} */ listed) => listed.map((deal) => dealLine(followed, deal));
  const list = (/** @type {DealView[]} */ listed) => el("ul", { class: "lines close" }, lines(listed));
  const schedule =
    running.length < deals.length && el("details", {}, el("summary", {}, t("The whole schedule")), list(deals));
  return deals.length > 1 && panel(t("Deals"), list(running), schedule);
}
