/**
 * People double-click and double-tap. Once the first press has played a card or closed a dialog, something else lies
 * under the pointer, and the second press, its echo, must not act on that.
 */

import { settings } from "../lib/settings.js";

/** The usual limit for a double click. */
const ECHO_MS = 500;
/** How far a mouse, and a finger, may stray between the presses. */
const [MOUSE_REACH_PX, FINGER_REACH_PX] = [5, 24];

/** @type {{event: PointerEvent, thing: unknown} | null} */
let press = null;
/** @type {{event: PointerEvent, thing: unknown} | null} */
let lastTap = null;

/** Whether the latest press was an echo. It may still start a drag. */
export let isEcho = false;

/** The stock is one thing, whichever card is on top: each tap on it is meant. */
function thingAt(/** @type {PointerEvent} */ { clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  return element?.closest("[data-pile=stock]") ?? element?.closest(".card, button, a, label, summary") ?? element;
}

/** @type {(a: PointerEvent, b: PointerEvent) => boolean} */
const isNear = (a, b) =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) <=
  (b.pointerType === "mouse" ? MOUSE_REACH_PX : FINGER_REACH_PX);

export function mountEchoGuard() {
  const onDown = (/** @type {PointerEvent} */ event) => {
    const last = settings.doubleClickGuard && lastTap;
    const follows = last && event.timeStamp - last.event.timeStamp < ECHO_MS && isNear(last.event, event);
    isEcho = Boolean(follows && thingAt(last.event) !== last.thing);
    lastTap = null;
    press = isEcho || event.button ? null : { event, thing: thingAt(event) };
  };
  const onUp = (/** @type {PointerEvent} */ event) => {
    lastTap = press && isNear(press.event, event) ? { event, thing: press.thing } : null;
  };
  const swallow = (/** @type {MouseEvent} */ event) => {
    // A click with no detail comes from a key or from assistive technology.
    if (!isEcho || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("pointerdown", onDown, { capture: true });
  document.addEventListener("pointerup", onUp, { capture: true });
  document.addEventListener("mousedown", swallow, { capture: true });
  document.addEventListener("click", swallow, { capture: true });
}
