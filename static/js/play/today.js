/** The day at a glance, above the table: the dailies, the streak and whatever waits. And a newcomer's welcome. */

import { get } from "../lib/api.js";
import { DAILY_RULES, GRADES } from "../lib/contest.js";
import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { formatNumber } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { every, renewableSignal } from "../lib/lifetime.js";
import { plural, t } from "../lib/messages.js";
import { phrase } from "../lib/phrase.js";
import { shownPlayer, timeZoneSet } from "../lib/player.js";
import { hasSeen, markSeen } from "../lib/seen.js";
import { today } from "../lib/time.js";
import { waitingContests } from "../lib/waiting.js";
import { mountNotice } from "./notices.js";
import { isBegun, update, watch } from "./state.js";

/** @import {Today, TodaysDaily} from "../lib/api-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Waiting} from "../lib/waiting.js" */
/** @import {State} from "./types.js" */

const URGENT_CHECK_MS = 10_000;

/** @param {State} state */
export function mountToday(state) {
  const { signal } = state;
  const nextCheck = renewableSignal(signal);
  /** @type {Waiting | undefined} */
  let urgent;
  const check = async () => {
    const checking = nextCheck();
    await timeZoneSet;
    const [day, waiting] = await Promise.all([get("/dailies/today"), shownPlayer() ? waitingContests() : []]);
    if (checking.aborted) return;
    // A match is not to be interrupted.
    const others = state.contest?.match ? [] : waiting.filter(({ href }) => !href.endsWith(state.game.id));
    urgent = others.find(({ isUrgent }) => isUrgent);
    showDay(day, others);
    if (day.streak.longest) markSeen("welcome");
    welcome(state);
    update(state);
  };
  // With no connection, what it last showed stays true until the date changes.
  const refresh = () => check().catch(() => byId("today").dataset.date === today() || fill(byId("today")));
  watch(() => `${today()} ${state.game.status} ${state.delay === null}`, refresh, signal);
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  window.addEventListener("online", refresh, { signal });
  every(URGENT_CHECK_MS, () => urgent && refresh(), signal);
  mountNotice(state, () => urgent?.text ?? "", { offers: () => [urgent ? { ...urgent, isMain: true } : null] });
  watch(
    () => isBegun(state),
    (hasMoved) => hasMoved && welcome(state),
    signal,
  );
  byId("welcome").hidden = true;
}

/** @type {(day: Today, waiting: Waiting[]) => void} */
function showDay({ date, dailies, streak: { current } }, waiting) {
  const [strip, [next]] = [byId("today"), waiting];
  const days = plural("{count}-day streak", "{count}-day streak", current);
  const links = [
    el("a", { class: "today-title", href: "/daily" }, narrowOrWide(t("Dailies"), t("Today's dailies"))),
    ...dailies.map(dailyChip),
    current > 0 && chip("/record", "streak", days, icon("flame"), narrowOrWide(formatNumber(current), days)),
    next && chip(next.href, "waiting", next.text, narrowOrWide(t("Your turn"), next.text)),
  ];
  const fresh = el("div", {}, links);
  strip.dataset.date = date;
  // Left alone if nothing has changed, so that it keeps the focus.
  if (!strip.firstChild?.isEqualNode(fresh)) fill(strip, fresh);
}

/** @param {TodaysDaily} daily */
function dailyChip({ rules, grade, game_id, status }) {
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
  if (status === "won")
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
  if (isBegun(state)) markSeen("welcome");
  const place = byId("welcome");
  place.hidden = isBegun(state) || state.contest !== null || hasSeen("welcome");
  if (place.hidden || place.firstChild) return;
  const line = t(
    "Free, with no sign-up: a <daily>daily deal</daily>, <races>races with friends</races>, <puzzles>puzzles</puzzles> and a coach. New to solitaire? <guide>Learn to play</guide>.",
  );
  const pages = { daily: "/daily", races: "/matches", puzzles: "/puzzles", guide: "/guide" };
  const links = Object.fromEntries(Object.entries(pages).map(([name, href]) => [name, el("a", { href })]));
  fill(place, phrase(line, links));
}
