/** A month of dailies to fill: how the player did at each, the way into it, and how near a trophy is. */

import { get } from "../../lib/api.js";
import { stepper } from "../../lib/choice.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { addDays, addMonths, formatMonth, weekdayOf } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { note, panel } from "../../lib/elements.js";
import { formatDate } from "../../lib/format.js";
import { listed, t } from "../../lib/messages.js";
import { Remote } from "../../lib/remote.js";
import { today } from "../../lib/time.js";
import { LEVELS, medal, monthProgress } from "../../lib/trophies.js";
import { progressBar } from "../parts/charts.js";
import { attemptState, WINS } from "./dailies.js";

/** @import {CalendarEntry, MonthView} from "../../lib/api-types.js" */
/** @typedef {MonthView & {entries: CalendarEntry[]}} Month */

const A_MONDAY = "2001-01-01";
const WEEKDAYS = Array.from({ length: 7 }, (_, day) => formatDate(addDays(A_MONDAY, day), { weekday: "short" }));

/** @param {string} month */
const lastDayOf = (month) => addDays(`${addMonths(month, 1)}-01`, -1);

/** @type {(date: string, month: Month) => HTMLElement} */
function dayCell(date, { dates, entries }) {
  const number = Number(date.slice(8));
  const place = { key: date, style: number === 1 && { "grid-column-start": weekdayOf(date) + 1 } };
  if (!dates.includes(date)) return el("li", { ...place, "aria-hidden": "true" }, el("span", { class: "day" }, number));
  const own = entries.filter((entry) => entry.date === date);
  const states = Object.keys(DAILY_RULES).map((rules) => {
    const entry = own.find((each) => each.rules === rules);
    const { look, long } = attemptState(entry, rules);
    // Away from UTC, a daily spans two of the player's days.
    const day = entry?.local_date && entry.local_date !== date && formatDate(entry.local_date);
    return { look, words: day ? t("{result} (played on {day})", { result: long, day }) : long };
  });
  const label = `${formatDate(date)}: ${listed(
    states.map(({ words }) => words),
    "unit",
  )}`;
  const marks = states.map(({ look }) => el("span", { class: `attempt ${look}` }));
  const attributes = {
    class: `day ${own.some(({ win }) => win) ? "winning" : ""}`,
    href: `/daily?date=${date}`,
    title: label,
    "aria-label": label,
    "aria-current": date === today() && "date",
  };
  return el("li", place, el("a", attributes, number, el("span", { class: "marks" }, marks)));
}

/** @type {(period: string) => Promise<Month>} */
async function ask(period) {
  const [month, { items }] = await Promise.all([
    get(`/players/me/months/${period}`),
    get(`/players/me/calendar?since=${period}-01&until=${lastDayOf(period)}`),
  ]);
  return { ...month, entries: items };
}

/**
 * @param {AbortSignal} signal
 * @param {string} [date] One in the month to show first.
 */
export function calendarState(signal, date = today()) {
  const chosen = { period: date.slice(0, 7) };
  return { chosen, month: new Remote(() => chosen.period, { ask, dependsOn: today, signal }) };
}

/** @param {Month} month */
function monthView(month) {
  const { period, won, level, needs } = month;
  const length = Number(lastDayOf(period).slice(8));
  const days = Array.from({ length }, (_, index) => dayCell(addDays(`${period}-01`, index), month));
  const names = WEEKDAYS.map((name) => el("li", { class: "weekday", "aria-hidden": "true" }, name));
  const goal = Math.max(0, ...Object.values(needs));
  const earned = level && el("strong", {}, medal(level), LEVELS[level]);
  return [
    el("ol", { class: "month" }, names, days),
    goal > 0 && progressBar(won / goal),
    month.dates.length > 0 && el("p", { class: "month-progress" }, earned, el("span", {}, monthProgress(month))),
  ];
}

/** @param {ReturnType<typeof calendarState>} calendar */
export function calendarPanel({ chosen, month }) {
  const step = (/** @type {number} */ months) => () => (chosen.period = addMonths(chosen.period, months));
  const later = chosen.period < today().slice(0, 7) && step(1);
  const key = [
    ...Object.entries(WINS).map(([win, words]) => el("span", { class: `attempt won ${win}` }, words)),
    el("span", { class: "attempt tried" }, t("Played")),
  ];
  return panel(
    t("Dailies"),
    stepper(formatMonth(chosen.period), [t("Earlier month"), step(-1)], [t("Later month"), later]),
    month.notice(),
    month.value && monthView(month.value),
    el("p", { class: "key muted small" }, key),
    note(t("Each day shows Draw 1, then Draw 3. Any win fills the day, and you can go back to one that you missed.")),
  );
}
