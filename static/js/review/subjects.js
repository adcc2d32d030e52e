/** What the review page can show: one's own game, someone's from a daily, a match or a link, or a record file. */

import { ApiError, get, isTransient, post } from "../lib/api.js";
import { challengeButton } from "../lib/challenge.js";
import { queryValue } from "../lib/choice.js";
import { contestOf } from "../lib/contest.js";
import { el } from "../lib/dom.js";
import { button, linkButton } from "../lib/elements.js";
import { Feedback } from "../lib/feedback.js";
import { formatDate } from "../lib/format.js";
import { matchAddress, matchPath } from "../lib/matches.js";
import { t } from "../lib/messages.js";
import { phrase } from "../lib/phrase.js";
import { practise } from "../pages/daily/deal.js";
import { shareReplayButton } from "../lib/shared-game.js";
import { profileAddress, userText } from "../pages/parts/names.js";
import { briefRules, loadCatalogue, loadLookup, rulesName, rulesText } from "../table/rulebook.js";
import { Coaching } from "./coaching.js";
import { lineOf, Replay } from "./replay.js";
import { boardRivals, ghostRivals, sideBySide } from "./side-by-side.js";

/** @import * as Api from "../lib/api-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Rivals} from "./side-by-side.js" */

/**
 * @typedef {object} Subject
 * @property {string} kind What it is, and under which rules.
 * @property {Api.Replay} game
 * @property {Replay} replay
 * @property {() => Child} offers
 * @property {() => Child} [summary] One sentence, for a game that is not the reader's.
 * @property {Coaching} [coaching]
 * @property {Rivals} [rivals]
 * @property {() => Child[]} [headings] For the tables of two games side by side.
 * @property {string} [whyAlone] Why the game that the address puts beside it is not shown.
 * @property {boolean} [offersLead]
 */

/** @param {string} path */
const recordLink = (path) =>
  el("a", { class: "button", href: `/api/v1${path}/record`, download: true }, t("Download the record"));

/**
 * @param {Api.Replay} game
 * @param {{kind: string, isOwn?: boolean, hasCoach?: boolean, rivals?: Rivals, ghost?: string, signal: AbortSignal}} options
 * @returns {Promise<Subject>}
 */
async function subjectOf(game, { kind, isOwn = false, hasCoach = isOwn, rivals, ghost, signal }) {
  const { rules, deck } = game;
  const [lookup, catalogue] = await Promise.all([loadLookup(rules), loadCatalogue()]);
  signal.throwIfAborted();
  const line = lineOf(game, isOwn ? t("Your game") : t("The game as played"));
  // The coach's reasons name cards in the stock.
  const options = { thoughtful: rules.thoughtful, hasRibbon: hasCoach || rules.thoughtful, signal };
  const id = queryValue("beside");
  const alone = () => ({ replay: new Replay(lookup, line, options) });
  const withoutRival = (/** @type {unknown} */ error) => {
    if (!(error instanceof ApiError) || isTransient(error)) throw error;
    return { ...alone(), whyAlone: t("The other game cannot be shown. {reason}", { reason: error.message }) };
  };
  const shown = rivals && id ? await sideBySide(game, { rivals, id, lookup, signal }).catch(withoutRival) : alone();
  const deal = new URLSearchParams({ rules: rulesText(briefRules(catalogue, rules)), deck });
  const offers = () => [
    linkButton(`/play?${deal}`, t("Play this deal")),
    ghost && linkButton(`/play?${deal}&ghost=${encodeURIComponent(ghost)}`, t("Race this game")),
  ];
  return { kind: `${kind} · ${rulesName(catalogue, rules)}`, game, ...shown, rivals, offers };
}

/** @type {(matchId: string, deal: string | number) => string} */
const dealPath = (matchId, deal) => `${matchPath(matchId)}/deals/${encodeURIComponent(deal)}`;

/** Someone who looks back at one round of a live match must not miss the next. */
function enterNextRound(/** @type {string} */ matchId, /** @type {AbortSignal} */ signal) {
  import("../pages/matches/follow.js")
    .then(({ followIfLive }) => followIfLive(matchId, { signal, playsAfter: 0 }))
    .catch(() => {}); // the game can be watched without it
}

/** @typedef {(address: Record<string, string>, signal: AbortSignal) => Promise<Subject>} Open */

/** @type {Open} */
async function ownGame({ game: id, mistake }, signal) {
  const path = `/games/${encodeURIComponent(id)}`;
  const [game, summary] = await Promise.all([get(`${path}/replay`, { signal }), get(path, { signal })]);
  const [contest, feedback] = [contestOf(summary), new Feedback()];
  const board = contest?.match && boardRivals(dealPath(contest.match.id, contest.match.deal), game.player.id);
  const rivals = game.setup.length ? undefined : (board ?? ghostRivals(id));
  const subject = await subjectOf(game, { kind: t("Review"), isOwn: true, rivals, signal });
  if (contest?.kind === "match" && contest.match) enterNextRound(contest.match.id, signal);
  const offers = () => [
    contest ? linkButton(contest.results.href, contest.results.label) : challengeButton(id, feedback, signal),
    shareReplayButton(id, feedback, signal),
    recordLink(path),
    feedback.view(),
  ];
  return {
    ...subject,
    offers,
    coaching: subject.headings ? undefined : new Coaching(subject.replay, path, { mistakeToTry: Number(mistake) }),
  };
}

/** @type {(path: string, options: {kind: string, rivals?: Rivals, signal: AbortSignal}, lead: () => Child) => Promise<Subject>} */
async function rankedGame(path, options, lead) {
  const subject = await subjectOf(await get(path, { signal: options.signal }), options);
  const { player } = subject.game;
  const played = player?.house_level ? t("Played by <name/>, a house player.") : t("Played by <name/>.");
  return {
    ...subject,
    summary: () => phrase(played, { name: el("bdi", {}, player?.name) }),
    offers: () => [lead(), subject.offers(), !path.startsWith("/admin/") && recordLink(path)],
  };
}

/** @type {Open} The deal is offered first, before the review can give its cards away. */
async function sharedGame({ code }, signal) {
  const path = `/shared-games/${encodeURIComponent(code)}`;
  const options = { kind: t("Shared game"), hasCoach: true, ghost: `shared-${code}`, signal };
  const subject = await subjectOf(await get(path, { signal }), options);
  const { id, name } = /** @type {Api.PlayerBadge} */ (subject.game.player);
  const summary = () =>
    phrase(t("Played by <name/>."), { name: el("a", { href: profileAddress(id) }, userText(name)) });
  const coaching = new Coaching(subject.replay, path, { isOwn: false });
  return { ...subject, summary, coaching, offersLead: true };
}

/** @type {Open} `daily` is as "2026-12-25/draw3". */
async function dailyGame({ daily, player = "", line }, signal) {
  const [date, rules = ""] = daily.split("/");
  const path = ["/dailies", ...[date, rules].map(encodeURIComponent)].join("/");
  const kind = t("Daily, {date}", { date: formatDate(date) });
  const [rivals, feedback] = [boardRivals(path, player), new Feedback()];
  const race = () => feedback.run(() => practise({ date, rules }, `&ghost=player-${encodeURIComponent(player)}`));
  const lead = () => [button(t("Race this game"), race), feedback.view()];
  if (!line) return rankedGame(rivals.replayPath(player), { kind, rivals, signal }, lead);
  const game = await get(`${path}/line?of=${encodeURIComponent(line)}`, { signal });
  const summary = () =>
    line === "par"
      ? t("Par: the shortest win known, found with every card shown.")
      : t("The house's best player, who sees only what you see and never undoes.");
  return { ...(await subjectOf(game, { kind, signal })), summary };
}

/** @type {Open} */
function matchGame({ match, deal = "1", player = "" }, signal) {
  const rivals = boardRivals(dealPath(match, deal), player);
  enterNextRound(match, signal);
  return rankedGame(rivals.replayPath(player), { kind: t("Match"), rivals, signal }, () =>
    linkButton(matchAddress(match), t("Back to the results"), "primary"),
  );
}

/** @type {Open} */
function moderatedGame({ ranked }, signal) {
  const back = () => linkButton("/admin", t("Go to the queue"), "primary");
  return rankedGame(`/admin/games/${encodeURIComponent(ranked)}`, { kind: t("Moderation"), signal }, back);
}

/** Null if the address names nothing. */
export function subjectAt(/** @type {Record<string, string>} */ address, /** @type {AbortSignal} */ signal) {
  const ways = { game: ownGame, daily: dailyGame, match: matchGame, ranked: moderatedGame, code: sharedGame };
  return Object.entries(ways).find(([name]) => address[name])?.[1](address, signal) ?? null;
}

/** @type {(file: File, signal: AbortSignal) => Promise<Subject>} */
export async function recordIn(file, signal) {
  const subject = await subjectOf(await post("/replays", file, { signal }), { kind: t("Record"), signal });
  return {
    ...subject,
    summary: () => phrase(t("Every move in <file/> is legal."), { file: el("bdi", {}, file.name) }),
  };
}
