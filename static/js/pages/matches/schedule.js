/** A league's schedule: one deal a day, open from midnight to midnight in the organiser's time zone. */

import { DAY_MS, MINUTE_MS, addDays, weekdayOf } from "../../lib/dates.js";
import { formatDate } from "../../lib/format.js";
import { t } from "../../lib/messages.js";

/** @typedef {{first: string, last: string, weekdaysOnly: boolean, timeZone: string}} Season */

export const MAX_DEALS = 200;
const SATURDAY = 5;

/** A device that does not know its zone gives none, or "Etc/Unknown", and shows times in UTC. */
export function deviceZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return !timeZone || timeZone === "Etc/Unknown" ? "UTC" : timeZone;
}

export const timeZones = () => [...new Set([deviceZone(), ...Intl.supportedValuesOf("timeZone")])].sort();

/**
 * A function that gives the date in a time zone at any instant.
 * @param {string} timeZone
 */
export function calendarOf(timeZone) {
  const format = new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  return (/** @type {number} */ ms) => {
    const { year, month, day } = Object.fromEntries(format.formatToParts(ms).map(({ type, value }) => [type, value]));
    return `${year}-${month}-${day}`;
  };
}

/**
 * The first instant of a date. It is searched for, since some zones change their clocks at midnight.
 * @param {string} date
 * @param {(ms: number) => string} dateAt
 */
function startOf(date, dateAt) {
  let [before, within] = [Date.parse(date) - DAY_MS, Date.parse(date) + DAY_MS];
  while (within - before > MINUTE_MS) {
    const middle = before + Math.floor((within - before) / 2 / MINUTE_MS) * MINUTE_MS;
    if (dateAt(middle) < date) before = middle;
    else within = middle;
  }
  return new Date(within).toISOString();
}

/**
 * The dates that have a deal. Throws a `RangeError` that tells the organiser what is wrong.
 * @type {(season: Season, now: number) => string[]}
 */
export function playingDates({ first, last, weekdaysOnly, timeZone }, now) {
  if (![first, last].every((date) => /^\d{4}-\d\d-\d\d$/.test(date)))
    throw new RangeError(t("Choose the first day and the last."));
  if (last < first) throw new RangeError(t("The last day is before the first."));
  if (first < calendarOf(timeZone)(now))
    throw new RangeError(t("{date} has passed. Begin today or later.", { date: formatDate(first) }));
  const dates = [];
  for (let date = first; date <= last && dates.length <= MAX_DEALS; date = addDays(date, 1))
    if (!weekdaysOnly || weekdayOf(date) < SATURDAY) dates.push(date);
  if (dates.length === 0) throw new RangeError(t("There is no weekday among those days."));
  if (dates.length > MAX_DEALS)
    throw new RangeError(t("A league has at most {limit} days of play.", { limit: MAX_DEALS }));
  return dates;
}

/** The deals to ask the server for. */
export function leagueDeals(/** @type {Season} */ season, /** @type {number} */ now) {
  const dateAt = calendarOf(season.timeZone);
  const dates = playingDates(season, now);
  return dates.map((date) => ({ opens_at: startOf(date, dateAt), closes_at: startOf(addDays(date, 1), dateAt) }));
}
