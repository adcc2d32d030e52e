/** The race beside the table. */

import { el, fill } from "../lib/dom.js";

/**
 * @param {HTMLElement} container
 * @param {string} raceId
 */
export function mountRacePanel(container, raceId) {
  fill(container, el("a", { class: "button small", href: `/race?id=${encodeURIComponent(raceId)}` }, "See the race"));
}
