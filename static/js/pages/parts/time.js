/** Dates and countdowns. Dates are ISO text in UTC, and the time is always the server's. */

import { serverNow } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { formatDuration } from "../../lib/format.js";

export const DAY_MS = 86_400_000;
const TICK_MS = 200;

/** @param {number} ms */
const dateAt = (ms) => new Date(ms).toISOString().slice(0, 10);

export const today = () => dateAt(serverNow());

/**
 * @param {string} date
 * @param {number} days
 */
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

/** @param {Intl.DateTimeFormatOptions} parts */
export const dateFormat = (parts) => new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });

/** @param {string} month */
export const formatMonth = (month) => dateFormat({ month: "long", year: "numeric" }).format(new Date(`${month}-01`));

/**
 * The time left, which keeps itself up to date for as long as it is in the page.
 * @param {number} until
 * @param {(ms: number) => string} [format] Given whole seconds, rounded up.
 */
export function countdown(until, format = formatDuration) {
  const timer = el("span", { class: "countdown", role: "timer" });
  const tick = () => {
    const text = format(Math.max(0, Math.ceil((until - serverNow()) / 1000) * 1000));
    if (timer.textContent !== text) timer.textContent = text;
  };
  const ticking = setInterval(() => (timer.isConnected ? tick() : clearInterval(ticking)), TICK_MS);
  tick();
  return timer;
}

/**
 * Call back once, when the server's clock reaches an instant. One long timeout would miss it on a device that sleeps.
 * @param {number} instant
 * @param {() => unknown} callback
 * @returns {() => void} Cancels the call.
 */
export function whenServerReaches(instant, callback) {
  const watching = setInterval(() => {
    if (serverNow() < instant) return;
    clearInterval(watching);
    callback();
  }, TICK_MS);
  return () => clearInterval(watching);
}
