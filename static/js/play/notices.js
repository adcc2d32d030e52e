/** What the table says: a passing remark, a notice that stays, and a log for screen readers. */

import { errorText } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

/** @import {Child} from "../lib/dom.js" */

const LOGGED_LINES = 12;
const READING_MS_PER_LETTER = 55;
const LEAST_READING_MS = 2600;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let fading;

/**
 * A remark that goes after a moment or, if it has buttons, with the next move.
 * @param {string} text
 * @param {Child[]} [buttons]
 */
export function tell(text, buttons = []) {
  clearTimeout(fading);
  const stays = buttons.some(Boolean);
  fill(byId("remark"), bubble(text, buttons, stays ? hush : null));
  if (!stays) fading = setTimeout(hush, Math.max(LEAST_READING_MS, text.length * READING_MS_PER_LETTER));
}

/** @param {unknown} error */
export const tellError = (error) => tell(errorText(error));

export function hush() {
  fill(byId("remark"));
}

/**
 * Show a notice for as long as it is true, or until the player closes it. Each id is one place for a notice.
 * @param {"connection" | "outcome" | "new-daily"} id
 * @param {string} text Empty to take the notice down.
 * @param {Child[]} [buttons]
 */
export function setNotice(id, text, buttons = []) {
  const place = byId(id);
  if (place.dataset.text === text) return;
  place.dataset.text = text;
  fill(place, text ? bubble(text, buttons, buttons.some(Boolean) ? () => fill(place) : null) : null);
}

/** @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(el("p", {}, text));
  if (log.childElementCount > LOGGED_LINES) log.firstElementChild?.remove();
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {boolean} [isMain]
 */
export function noticeButton(label, onclick, isMain = false) {
  return el("button", { class: `button small ${isMain ? "gold" : ""}`, onclick }, label);
}

/**
 * @param {string} text
 * @param {Child[]} buttons
 * @param {(() => void) | null} dismiss
 */
function bubble(text, buttons, dismiss) {
  const close =
    dismiss &&
    el("button", { class: "button small dismiss", "aria-label": "Dismiss", onclick: dismiss }, icon("close"));
  return el("div", { class: "bubble" }, el("p", {}, text), close && [el("div", { class: "row" }, buttons), close]);
}
