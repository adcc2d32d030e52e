/** A menu that drops from a button. iOS 16 has no popover. */

import { el } from "./dom.js";
import { redraw } from "./patch.js";

/** @import {Attributes, Child} from "./dom.js" */

/** @type {string | null} The id of the menu that is open. */
let openId = null;

export const isMenuOpen = () => openId !== null;

const opener = () => /** @type {HTMLElement | null} */ (document.querySelector(`[aria-controls="${openId}"]`));
const items = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".drop-menu.open > *")]);

function close() {
  if (document.activeElement?.closest(".drop-menu.open")) opener()?.focus();
  openId = null;
  redraw();
}

/** @param {string} id */
export async function toggleMenu(id) {
  if (openId === id) return close();
  openId = id;
  await redraw();
  items()[0]?.focus();
}

/**
 * A button and its menu.
 * @param {[Attributes, ...Child[]]} button
 * @param {["div" | "nav", Attributes & {id: string, class: string}]} menu
 * @param {(isOpen: boolean) => Child} content
 */
export function dropMenu([attributes, ...label], [tag, { id, class: look, ...rest }], content) {
  const isOpen = openId === id;
  const control = { "aria-controls": id, "aria-expanded": String(isOpen), onclick: () => toggleMenu(id) };
  return [
    el("button", { ...attributes, ...control }, label),
    el(tag, { ...rest, id, class: `${look} drop-menu ${isOpen ? "open" : ""}` }, content(isOpen)),
  ];
}

/** Arrows move through a menu. Choosing an item closes it, as do Escape and a press or the focus anywhere else. */
export function listenForMenus() {
  const isWithin = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector);
  const closeIfOutside = (/** @type {Event} */ event) =>
    !openId || isWithin(event, `#${openId}, [aria-controls="${openId}"]`) || close();
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const at = items().findIndex((item) => item === document.activeElement);
    const next = { ArrowDown: (at + 1) % items().length, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (!openId || (next === undefined && event.key !== "Escape")) return;
    event.preventDefault();
    if (next === undefined) close();
    else items().at(next)?.focus();
  };
  // Before the item acts, so that a dialog which it opens gives the focus back to the opener.
  document.addEventListener("click", (event) => isWithin(event, ".drop-menu.open") && close(), { capture: true });
  document.addEventListener("pointerdown", closeIfOutside);
  document.addEventListener("focusin", closeIfOutside);
  document.addEventListener("keydown", onKey);
}
