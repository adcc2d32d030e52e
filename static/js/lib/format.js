/** Numbers, durations and dates, as the page's language writes them. */

import { LANGUAGE } from "./messages.js";

/**
 * "4:07", or "1:04:07" from an hour up.
 * @param {number} ms
 */
export function formatDuration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const twoDigits = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export const formatNumber = (value, options) => value.toLocaleString(LANGUAGE, options).replace("-", "−");

/** @param {number} fraction */
export const formatPercent = (fraction) => formatNumber(fraction, { style: "percent" });

/**
 * A daily's date, which is the same in every time zone: "25 December 2026".
 * @param {string} isoDate
 * @param {Intl.DateTimeFormatOptions} [parts]
 */
export const formatDate = (isoDate, parts = { dateStyle: "long" }) =>
  new Date(isoDate).toLocaleDateString(LANGUAGE, { ...parts, timeZone: "UTC" });

/**
 * An instant, in the device's time zone.
 * @param {string} time
 */
export const formatMoment = (time) =>
  new Date(time).toLocaleString(LANGUAGE, { dateStyle: "medium", timeStyle: "short" });

/**
 * An instant's time of day, in the device's time zone.
 * @param {string | number} time
 */
export const formatTimeOfDay = (time) => new Date(time).toLocaleTimeString(LANGUAGE, { timeStyle: "short" });

/**
 * A time among others. Where another is in the same second, it has tenths: "4:07.3".
 * @param {number} ms
 * @param {number[]} all Its own is one of them.
 */
export function formatTimeAmong(ms, all) {
  const isTied = all.filter((other) => Math.floor(other / 1000) === Math.floor(ms / 1000)).length > 1;
  const tenths = formatNumber(Math.floor((ms % 1000) / 100) / 10, { minimumFractionDigits: 1 }).slice(1);
  return formatDuration(ms) + (isTied ? tenths : "");
}
