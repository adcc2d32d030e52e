/** Arithmetic on dates, which are ISO text in UTC. */

import { formatDate } from "./format.js";

export const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;

/** @param {number} ms */
export const dateAt = (ms) => new Date(ms).toISOString().slice(0, 10);

/** @type {(date: string, days: number) => string} */
export const addDays = (date, days) => dateAt(Date.parse(date) + days * DAY_MS);

/**
 * @param {string} month Such as "2027-01".
 * @param {number} months
 */
export function addMonths(month, months) {
  const first = new Date(`${month}-01`);
  return dateAt(first.setUTCMonth(first.getUTCMonth() + months)).slice(0, 7);
}

/**
 * 0 on a Monday, 6 on a Sunday.
 * @param {string} date
 */
export const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;

/** @param {string} month */
export const formatMonth = (month) => formatDate(`${month}-01`, { month: "long", year: "numeric" });
