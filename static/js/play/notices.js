/** What the table says: a passing remark, notices that stay, a message in place of the cards, and a log to be heard. */

import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { button, linkButton } from "../lib/elements.js";
import { icon } from "../lib/icons.js";
import { after, renewableSignal } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { current, update, versionOf, watch } from "./state.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Offer, Remark, State} from "./types.js" */

const LOGGED_LINES = 12;
const READING_MS_PER_LETTER = 55;
const LEAST_READING_MS = 2600;
const HIDEABLE = ".card:not(.dragged), .hinted-target > .slot";

/** @param {State} state */
export function mountRemark(state) {
  const dismiss = () => update(state, { remark: null });
  const reading = renewableSignal(state.signal);
  const show = (/** @type {Remark | null} */ remark) => {
    const { text = "", offers = [] } = remark ?? {};
    const signal = reading();
    fill(byId("remark"), bubble(text, offers, dismiss));
    const isFading = byId("remark").classList.toggle("fading", !offers.some(Boolean) && !remark?.move);
    if (remark && isFading) after(Math.max(LEAST_READING_MS, text.length * READING_MS_PER_LETTER), dismiss, signal);
  };
  // A remark is about one position.
  watch(() => `${versionOf(state)} ${state.game.status} ${state.loss?.cause}`, dismiss, state.signal);
  watch(() => state.remark, show, state.signal);
}

/** Notices float over the foot of the table. The cards make room for one that stays, if it would hide any of them. */
export function makeRoomForNotices() {
  const [table, notices] = [byId("table"), byId("notices")];
  const top = notices.querySelector(":not(.fading) > .bubble")?.getBoundingClientRect().top;
  const hides = (/** @type {Element} */ element) => element.getBoundingClientRect().bottom > (top ?? Infinity);
  // Once made, the room is kept until the notices go, so that the cards do not jump to and fro.
  const isNeeded = top && (table.style.marginBottom || [...table.querySelectorAll(HIDEABLE)].some(hides));
  table.style.marginBottom = isNeeded ? `${Math.round(notices.getBoundingClientRect().bottom - top)}px` : "";
}

/**
 * Show a notice for as long as it is true of a game, or until the player closes it.
 * @param {State} state
 * @param {() => string} readText Empty while there is nothing to say.
 * @param {{offers?: () => Offer[], onDismiss?: () => unknown}} [options]
 */
export function mountNotice({ signal }, readText, { offers = () => [], onDismiss } = {}) {
  if (signal.aborted) return;
  const place = byId("notices").appendChild(el("div", { role: "status" }));
  const dismiss = onDismiss ?? (() => fill(place));
  signal.addEventListener("abort", () => place.remove());
  watch(readText, (text) => fill(place, text && bubble(text, offers(), dismiss)), signal);
}

/** @type {(text: string, offers: Offer[], dismiss: () => void) => Child} */
function bubble(text, offers, dismiss) {
  const buttons = offers.map((offer) => {
    const look = offer && offer.isMain ? "small gold" : "small";
    return (
      offer && ("href" in offer ? linkButton(offer.href, offer.label, look) : button(offer.label, offer.run, look))
    );
  });
  const close = button(icon("close"), dismiss, "small dismiss", { "aria-label": t("Dismiss") });
  const controls = buttons.some(Boolean) && [el("div", { class: "row" }, buttons), close];
  return text ? el("div", { class: "bubble" }, el("p", {}, text), controls) : null;
}

/** @type {(title: string, ...body: Child[]) => void} Put a message where the cards would be, until a game opens. */
export function showOverlay(title, ...body) {
  if (current) return;
  fill(byId("overlay"), el("div", { class: "panel stack" }, el("h2", {}, title), body));
  byId("overlay").hidden = false;
}

/** @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(el("p", {}, text));
  if (log.childElementCount > LOGGED_LINES) log.firstElementChild?.remove();
}
