/** The day at a glance, above the table: the dailies, the streak and whatever waits. And a newcomer's welcome. */

import { get, serverNow } from "../lib/api.js";
import { followArenas } from "../lib/arenas.js";
import { contestOf, DAILY_RULES, GRADES } from "../lib/contest.js";
import { MINUTE_MS } from "../lib/dates.js";
import { el } from "../lib/dom.js";
import { formatMoment, formatNumber, formatTimeOfDay } from "../lib/format.js";
import { repeatWhileVisible } from "../lib/freshness.js";
import { icon } from "../lib/icons.js";
import { matchAddress } from "../lib/matches.js";
import { plural, t } from "../lib/messages.js";
import { isMembersOnly } from "../lib/operator.js";
import { phrase } from "../lib/phrase.js";
import { shownPlayer, timeZoneSet } from "../lib/player.js";
import { Remote } from "../lib/remote.js";
import { hasSeen, markSeen } from "../lib/seen.js";
import { countdown, today } from "../lib/time.js";
import { SOON_MS, gamesInPlay, waitingContests } from "../lib/waiting.js";
import { notice } from "./notices.js";
import { current, isBegun, isPlaying, watch } from "./state.js";

/** @import {ArenaView, Today, TodaysDaily} from "../lib/api-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Waiting} from "../lib/waiting.js" */
/** @import {GameView} from "../table/types.js" */
/** @import {State} from "./types.js" */

const URGENT_CHECK_MS = 10_000;

/** @returns {Promise<[Today, GameView[], Waiting[]]>} */
async function askDay() {
  await timeZoneSet;
  const games = shownPlayer() ? gamesInPlay() : null;
  // A match is not to be interrupted, and hundreds may be coming to its table at this instant.
  const waiting = games && !current?.contest?.match ? waitingContests(null, games) : [];
  return Promise.all([get("/dailies/today"), games ?? [], waiting]);
}

/** Gives the view of the day, for the game on the table. */
export function followDay(/** @type {AbortSignal} */ signal) {
  // With no connection, what it last showed stays true until the date changes.
  const dependsOn = () =>
    `${current?.game.id} ${current?.game.status} ${current?.delay === null} ${isCalled(arenas())}`;
  const coming = followArenas(signal);
  const arenas = () => (current && !current.contest?.match && coming()) || [];
  const remote = new Remote(today, { ask: askDay, dependsOn, signal });
  const isUrgent = () => current && remote.value?.[2].some((each) => each.isUrgent);
  repeatWhileVisible(URGENT_CHECK_MS, async () => isUrgent() && remote.refresh(), signal);
  watch(
    () => current && isBegun(current),
    (hasMoved) => hasMoved && markSeen("welcome"),
    signal,
  );
  return (/** @type {State | null} */ state) => {
    const [day, games = [], waiting = []] = (state && remote.value) ?? [];
    const others = !state || state.contest?.match ? [] : waiting.filter(({ href }) => !href.endsWith(state.game.id));
    const urgent = others.find((each) => each.isUrgent);
    const [arena] = arenas();
    return {
      // Its row is there from the start, so that the cards stay put when it is filled.
      chips: el("nav", { class: "today", "aria-label": t("Today") }, day && chips(day, others, arena)),
      notices: state && [
        notice(urgent?.text, [urgent ? { ...urgent, isMain: true } : null]),
        earlierGameNotice(state, games),
        day && !day.streak.longest && welcome(state),
      ],
    };
  };
}

/** @type {(state: State, games: GameView[]) => HTMLElement} Between games, lead back to one that would expire as a loss. */
function earlierGameNotice(state, games) {
  const isFree = !state.delay && !(isPlaying(state) && (isBegun(state) || state.contest)) && !state.contest?.match;
  const isLeft = (/** @type {GameView} */ game) =>
    !contestOf(game) && game.version > game.opening_moves && game.id !== state.game.id && !hasSeen(`left ${game.id}`);
  const left = isFree && games.find(isLeft);
  if (!left) return notice(null);
  const offer = { label: t("Back to that game"), href: `/play?game=${left.id}`, isMain: true };
  return notice(t("Your earlier game is still open."), [offer], () => markSeen(`left ${left.id}`));
}

/** @type {(day: Today, waiting: Waiting[], arena?: ArenaView) => HTMLElement} */
function chips({ dailies, streak }, [next], arena) {
  const days = plural("{count}-day streak", "{count}-day streak", streak.current);
  return el(
    "div",
    {},
    el("a", { class: "today-title", href: "/daily" }, t("Today's dailies")),
    dailies.map(dailyChip),
    streak.current > 0 &&
      chip("/record", "streak", days, icon("flame"), narrowOrWide(formatNumber(streak.current), days)),
    arena && arenaChip(arena),
    next && chip(next.href, "waiting", next.text, narrowOrWide(t("Your turn"), next.text)),
  );
}

/** Whether one that the player has joined is about to start. */
const isCalled = (/** @type {ArenaView[]} */ coming) =>
  coming.some(({ seated, starts_at }) => seated && Date.parse(starts_at) - serverNow() <= SOON_MS);

/** It counts in minutes, since seconds would draw the eye from the cards. */
function arenaChip(/** @type {ArenaView} */ { id, starts_at, seated }) {
  const [at, meaning] = [Date.parse(starts_at), t("The next arena: {moment}", { moment: formatMoment(starts_at) })];
  const when = countdown(at, (ms) => {
    const minutes = Math.ceil(ms / MINUTE_MS);
    const [count, unit] = minutes > 99 ? [Math.round(minutes / 60), "hour"] : [minutes, "minute"];
    return formatNumber(count, { style: "unit", unit });
  });
  const words = [el("span", {}, t("Arena"), seated && " ✓"), el("span", { class: "wide" }, formatTimeOfDay(at)), when];
  const href = seated ? matchAddress(id) : "/matches#arenas";
  return el("a", { class: "today-chip arena", href, title: meaning }, words);
}

/** @param {TodaysDaily} daily */
function dailyChip({ rules, grade, game_id, status, win }) {
  const name = DAILY_RULES[rules];
  const note = (/** @type {string} */ text) => el("span", { class: "wide" }, text);
  if (status === null) {
    const meaning = t("{rules}: today's daily is waiting for you.", { rules: name });
    return chip(`/play?daily=${rules}`, "open", meaning, name, grade && note(GRADES[grade.label]));
  }
  if (status === "playing") {
    const meaning = t("{rules}: your daily is in play, and its clock is running.", { rules: name });
    return chip(`/play?game=${game_id}`, "waiting", meaning, icon("play"), name, note(t("In play")));
  }
  const board = `/daily?rules=${rules}`;
  if (win)
    return chip(board, "", t("{rules}: you won today's daily.", { rules: name }), icon("check"), name, note(t("Won")));
  return chip(board, "", t("{rules}: you have played today's daily.", { rules: name }), name, note(t("Played")));
}

/** @type {(href: string, look: string, meaning: string, ...content: (Child | Child[])[]) => HTMLElement} */
const chip = (href, look, meaning, ...content) =>
  el("a", { class: `today-chip ${look}`, href, title: meaning, "aria-label": meaning }, ...content);

/** @type {(short: string, long: string) => HTMLElement[]} */
const narrowOrWide = (short, long) => [el("span", { class: "narrow" }, short), el("span", { class: "wide" }, long)];

/** One line on the empty felt, until the first move that is ever made here. */
function welcome(/** @type {State} */ state) {
  if (isMembersOnly || isBegun(state) || state.contest || hasSeen("welcome")) return null;
  const line = t(
    "Free, with no sign-up: a <daily>daily deal</daily>, <races>races with friends</races>, <puzzles>puzzles</puzzles> and a coach. New to solitaire? <guide>Learn to play</guide>.",
  );
  const pages = { daily: "/daily", races: "/matches", puzzles: "/puzzles", guide: "/guide" };
  const links = Object.fromEntries(Object.entries(pages).map(([name, href]) => [name, el("a", { href })]));
  return el("p", { class: "welcome" }, phrase(line, links));
}
