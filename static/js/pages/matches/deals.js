/** The deals of a match that everyone plays in their own time. */

import { post, serverNow } from "../../lib/api.js";
import { DAY_MS, MINUTE_MS } from "../../lib/dates.js";
import { confirmDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { badge, linkButton, note, panel } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { formatMoment } from "../../lib/format.js";
import { dealInPlay, isPlayed } from "../../lib/matches.js";
import { LANGUAGE, plural, t } from "../../lib/messages.js";

/** @import {DealView, MatchView} from "../../lib/api-types.js" */
/** @import {FollowedMatch} from "./follow.js" */
/** @import {Stage} from "./stage.js" */

/** With less than this left, a game may well be cut short. */
const NEAR_CLOSE_MINUTES = 30;
const SHORT_DATE = new Intl.DateTimeFormat(LANGUAGE, { month: "short", day: "numeric" });

/** @type {(followed: FollowedMatch, deal: DealView) => Promise<unknown>} */
export async function beginDeal({ match, path, signal }, { number, closes_at }) {
  const left = Math.ceil((Date.parse(closes_at ?? "") - serverNow()) / MINUTE_MS);
  const warning = plural(
    "It closes within {count} minute. A game that is unfinished then ranks as it stands.",
    "It closes within {count} minutes. A game that is unfinished then ranks as it stands.",
    left,
  );
  const isNear = left > 0 && left <= Math.min(NEAR_CLOSE_MINUTES, match.minutes ?? Infinity);
  if (isNear && !(await confirmDialog(t("This deal closes soon"), warning, t("Begin anyway"), signal))) return null;
  return leaveFor(`/play?game=${(await post(`${path}/deals/${number}/games`)).id}`);
}

/**
 * The day of a deal that has a day of its own, as in a league: the one on which most of its first 24 hours fall here.
 * @type {(match: MatchView, deal: DealView) => string | null}
 */
export function dealDay({ pace, deals }, { opens_at, closes_at }) {
  if (pace === "live" || deals.every((deal) => deal.opens_at === opens_at)) return null;
  const opens = Date.parse(opens_at ?? "");
  const middle = opens + Math.min(DAY_MS, Date.parse(closes_at ?? "") - opens) / 2;
  return SHORT_DATE.format(middle);
}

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
  if (deals.length > 1) return { title: t("You have played every open deal"), text };
  return { title: deals[0].result_hidden ? t("You have had your attempt") : t("Your result is in"), text };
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
    controls: [followed.button(label, () => beginDeal(followed, open[0]), "gold")],
    footnote: note(timing(open[0])),
  };
}

/** @param {DealView} deal */
function outcome({ game_status, result_hidden }) {
  if (result_hidden) return badge(t("Not counted"));
  return game_status === "won" ? badge(t("Won"), "good") : badge(t("Played"));
}

/** @type {(followed: FollowedMatch, deal: DealView) => HTMLElement} */
function dealLine(followed, deal) {
  const { number, game_id, game_status } = deal;
  const play = () => beginDeal(followed, deal);
  const label = { "aria-label": t("Play deal {number}", { number }) };
  return el(
    "li",
    { key: number },
    el("div", {}, el("strong", {}, dealName(deal)), note(timing(deal))),
    followed.match.seated && canBegin(deal) && followed.button(t("Play"), play, "small primary", label),
    game_status === "playing" && linkButton(`/play?game=${game_id}`, t("Continue"), "small primary"),
    isPlayed(deal) && outcome(deal),
  );
}

/** The open deals, with the rest of the schedule folded away. */
export function dealsPanel(/** @type {FollowedMatch} */ followed) {
  const { deals } = followed.match;
  const running = deals.filter(({ status }) => status === "running");
  const lines = (/** @type {DealView[]} */ listed) => listed.map((deal) => dealLine(followed, deal));
  const list = (/** @type {DealView[]} */ listed) =>
    el("ul", { class: "lines close deals", tabindex: 0, "aria-label": t("Deals") }, lines(listed));
  const schedule =
    running.length < deals.length && el("details", {}, el("summary", {}, t("The whole schedule")), list(deals));
  return deals.length > 1 && panel(t("Deals"), list(running), schedule);
}
