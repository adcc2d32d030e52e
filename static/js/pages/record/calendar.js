/** A month of the player's dailies, each on the day that they played it in their own time zone. */

import { get } from "../../lib/api.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { addDays, addMonths, formatMonth, weekdayOf } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { fill } from "../../old/fill.js";
import { note, panel } from "../../lib/elements.js";
import { formatDate } from "../../lib/format.js";
import { listed, t } from "../../lib/messages.js";
import { localToday } from "../../lib/time.js";
import { attemptState } from "../boards/dailies.js";
import { stepper } from "../../old/choice.js";
import { loader } from "../../old/loader.js";

/** @import {CalendarEntry, PageCalendarEntry} from "../../lib/api-types.js" */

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
  if (attempts.length === 0 && !isToday)
    return el("li", { "aria-hidden": "true" }, el("span", { class: "day" }, number));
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
  return el("li", {}, link);
}

/** @param {AbortSignal} signal */
export function calendarPanel(signal) {
  const thisMonth = () => localToday().slice(0, 7);
  let month = thisMonth();
  const days = el("ol", { class: "month" });
  const show = (/** @type {PageCalendarEntry | null} */ page) => {
    if (!page) return fill(days);
    const first = `${month}-01`;
    const dates = Array.from({ length: Number(lastDayOf(month).slice(8)) }, (_, index) => addDays(first, index));
    const cells = dates.map((date) => dayCell(date, page.items));
    cells[0].style.gridColumnStart = String(weekdayOf(first) + 1);
    fill(days, ...WEEKDAYS.map((name) => el("li", { class: "weekday", "aria-hidden": "true" }, name)), cells);
  };
  const ask = () =>
    get(`/players/me/calendar?since=${addDays(`${month}-01`, -2)}&until=${addDays(lastDayOf(month), 1)}`);
  const { notice, load } = loader(ask, show, signal);
  const open = () => {
    months.show(formatMonth(month), true, month < thisMonth());
    return load();
  };
  const months = stepper([t("Earlier month"), t("Later month")], (direction) => {
    month = addMonths(month, direction);
    open();
  });
  const marks = [
    el("span", { class: "attempt won" }, t("Won")),
    " ",
    el("span", { class: "attempt tried" }, t("Played")),
  ];
  const legend = el("p", { class: "key muted small" }, marks);
  const explanation = note(t("Each day shows Draw 1, then Draw 3. A win in either keeps the streak."));
  return { element: panel(t("Dailies"), months.element, notice, days, legend, explanation), open };
}
