/** A month of the player's dailies, each on the day that they played it in their own time zone. */

import { get } from "../../lib/api.js";
import { stepper } from "../../lib/choice.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { addDays, addMonths, formatMonth, weekdayOf } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { note, panel } from "../../lib/elements.js";
import { formatDate } from "../../lib/format.js";
import { listed, t } from "../../lib/messages.js";
import { Remote } from "../../lib/remote.js";
import { localToday } from "../../lib/time.js";
import { attemptState } from "../boards/dailies.js";

/** @import {CalendarEntry} from "../../lib/api-types.js" */

const A_MONDAY = "2001-01-01";
const WEEKDAYS = Array.from({ length: 7 }, (_, day) => formatDate(addDays(A_MONDAY, day), { weekday: "short" }));

/** @param {string} month */
const lastDayOf = (month) => addDays(`${addMonths(month, 1)}-01`, -1);

/** @param {CalendarEntry} attempt */
const dayOf = ({ won, local_date, date }) => (won === null ? localToday() : (local_date ?? date));

/**
 * @param {string} date
 * @param {CalendarEntry[]} all The month's attempts.
 */
function dayCell(date, all) {
  const isToday = date === localToday();
  const attempts = all.filter((attempt) => dayOf(attempt) === date);
  const number = Number(date.slice(8));
  const place = { key: date, style: number === 1 && { "grid-column-start": weekdayOf(date) + 1 } };
  if (attempts.length === 0 && !isToday)
    return el("li", { ...place, "aria-hidden": "true" }, el("span", { class: "day" }, number));
  // Away from UTC, one day has parts of two dailies.
  const states = Object.keys(DAILY_RULES).flatMap((rules) => {
    const own = attempts.filter((attempt) => attempt.rules === rules);
    return (own.length ? own : [undefined]).map((attempt) => attemptState(attempt, rules));
  });
  const label = `${formatDate(date)}: ${listed(
    states.map(({ long }) => long),
    "unit",
  )}`;
  const marks = states.map(({ look }) => el("span", { class: `attempt ${look}` }));
  const attributes = {
    class: `day ${attempts.some(({ won }) => won) ? "winning" : "played"}`,
    href: attempts.length ? `/daily?date=${attempts.at(-1)?.date}` : "/daily",
    title: label,
    "aria-label": label,
    "aria-current": isToday && "date",
  };
  const link = el("a", attributes, number, el("span", { class: "marks" }, marks));
  return el("li", place, link);
}

const thisMonth = () => localToday().slice(0, 7);

/** @type {(month: string) => Promise<{month: string, items: CalendarEntry[]}>} */
async function ask(month) {
  const dates = `since=${addDays(`${month}-01`, -2)}&until=${addDays(lastDayOf(month), 1)}`;
  return { month, items: (await get(`/players/me/calendar?${dates}`)).items };
}

/** @param {AbortSignal} signal */
export function calendarState(signal) {
  const chosen = { month: thisMonth() };
  return { chosen, attempts: new Remote(() => chosen.month, { ask, signal }) };
}

/** @param {Awaited<ReturnType<typeof ask>>} attempts */
function monthGrid({ month, items }) {
  const length = Number(lastDayOf(month).slice(8));
  const days = Array.from({ length }, (_, index) => dayCell(addDays(`${month}-01`, index), items));
  const names = WEEKDAYS.map((name) => el("li", { class: "weekday", "aria-hidden": "true" }, name));
  return el("ol", { class: "month" }, names, days);
}

/** @param {ReturnType<typeof calendarState>} calendar */
export function calendarPanel({ chosen, attempts }) {
  const step = (/** @type {number} */ months) => () => (chosen.month = addMonths(chosen.month, months));
  const later = chosen.month < thisMonth() && step(1);
  const [won, tried] = [
    el("span", { class: "attempt won" }, t("Won")),
    el("span", { class: "attempt tried" }, t("Played")),
  ];
  return panel(
    t("Dailies"),
    stepper(formatMonth(chosen.month), [t("Earlier month"), step(-1)], [t("Later month"), later]),
    attempts.notice(),
    attempts.value && monthGrid(attempts.value),
    el("p", { class: "key muted small" }, won, " ", tried),
    note(t("Each day shows Draw 1, then Draw 3. A win in either keeps the streak.")),
  );
}
