/** What the table says: a passing remark, notices that stay, a message in place of the cards, and a log to be heard. */

import { el } from "../lib/dom.js";
import { button, linkButton } from "../lib/elements.js";
import { icon } from "../lib/icons.js";
import { after, renewableSignal } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { component, redraw } from "../lib/patch.js";
import { update, versionOf, watch } from "./state.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Offer, Remark, State} from "./types.js" */

const LOGGED_LINES = 12;
const READING_MS_PER_LETTER = 55;
const LEAST_READING_MS = 2600;
/** What a notice should not hide, and how much that matters. */
const WORTH_SEEING = {
  "[data-card]:not(.buried)": 1,
  "[data-card]:last-child": 5,
  "[data-pile=stock], .hinted, .hinted-target, .meant": 100,
};
const LIFT_STEP_PX = 8;

/** @type {{key: number, text: string}[]} */
let log = [];

const isPassing = (/** @type {Remark} */ { offers, move }) => !offers?.some(Boolean) && !move;

/** A remark is about one position. */
export function mountRemark(/** @type {State} */ state) {
  const dismiss = () => update(state, { remark: null });
  const nextReading = renewableSignal(state.signal);
  const fade = (/** @type {Remark | null} */ remark) => {
    const signal = nextReading();
    if (remark && isPassing(remark))
      after(Math.max(LEAST_READING_MS, remark.text.length * READING_MS_PER_LETTER), dismiss, signal);
  };
  watch(() => `${versionOf(state)} ${state.game.status} ${state.loss?.cause}`, dismiss, state.signal);
  watch(() => state.remark, fade, state.signal);
}

/** @param {State | null} state */
export function remarkView(state) {
  const { text, offers = [] } = state?.remark ?? {};
  const dismiss = () => state && update(state, { remark: null });
  return el("div", { id: "remark", role: "status" }, text && bubble(text, offers, dismiss));
}

/**
 * A notice, which is there for as long as it has a text, or until the player closes it.
 * @param {string | false | null | undefined} text
 * @param {Offer[]} [offers]
 * @param {() => unknown} [onDismiss]
 */
export function notice(text, offers = [], onDismiss) {
  /** @type {(local: {isClosed: boolean}) => Element} */
  const view = (local) =>
    el("div", {}, text && !local.isClosed && bubble(text, offers, onDismiss ?? (() => (local.isClosed = true))));
  return el("div", { role: "status" }, text ? component(text, () => ({ isClosed: false }), view) : null);
}

/** @type {(text: string, offers: Offer[], dismiss: () => unknown) => Child} */
function bubble(text, offers, dismiss) {
  const buttons = offers.map((offer) => {
    const look = offer && offer.isMain ? "small gold" : "small";
    return (
      offer && ("href" in offer ? linkButton(offer.href, offer.label, look) : button(offer.label, offer.run, look))
    );
  });
  const close = button(icon("close"), dismiss, "small dismiss", { "aria-label": t("Dismiss") });
  const controls = buttons.some(Boolean) && [el("div", { class: "row" }, buttons), close];
  return el("div", { class: "bubble", key: text }, el("p", {}, text), controls);
}

/**
 * The cards never give way to the notices. These rise from the foot of the table to where they hide least.
 * @param {number} lift How far they are raised now, in pixels.
 */
export function bestLift(lift) {
  const bubbles = [...document.querySelectorAll(".bubble")].map((each) => each.getBoundingClientRect());
  if (!bubbles.length) return 0;
  const sights = Object.entries(WORTH_SEEING).flatMap(([selector, worth]) =>
    [...document.querySelectorAll(selector)].map((each) => {
      // An empty pile is as tall as the table.
      const box = (each.querySelector(":scope > .slot") ?? each).getBoundingClientRect();
      return { box, worth };
    }),
  );
  /** @type {(box: DOMRect, by: number) => boolean} */
  const hides = (box, by) =>
    bubbles.some(
      ({ left, right, top, bottom }) =>
        left < box.right && box.left < right && top + lift - by < box.bottom && box.top < bottom + lift - by,
    );
  const costOf = (/** @type {number} */ by) =>
    sights.reduce((sum, { box, worth }) => sum + Number(hides(box, by)) * worth, 0);
  const steps = Math.max(1, Math.floor((bubbles[0].top + lift) / LIFT_STEP_PX));
  const costs = Array.from({ length: steps }, (_, step) => costOf(step * LIFT_STEP_PX));
  return costs.indexOf(Math.min(...costs)) * LIFT_STEP_PX;
}

/** @type {(title: string, ...body: Child[]) => HTMLElement} A message where the cards would be. */
export const overlay = (title, ...body) =>
  el("div", { class: "overlay", key: title }, el("div", { class: "panel stack" }, el("h2", {}, title), body));

/** @param {string} text */
export function announce(text) {
  log = [...log, { key: (log.at(-1)?.key ?? 0) + 1, text }].slice(-LOGGED_LINES);
  redraw();
}

export const clearLog = () => void (log = []);

export function logView() {
  const lines = log.map(({ key, text }) => el("p", { key }, text));
  return el("div", { class: "visually-hidden", role: "log", "aria-live": "polite", "aria-label": t("Moves") }, lines);
}
