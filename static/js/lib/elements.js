/** The small pieces that pages are built from. */

import { el } from "./dom.js";
import { icon } from "./icons.js";

/** @import {Attributes, Child} from "./dom.js" */
/** @import {IconName} from "./icons.js" */

/** @type {(eyebrow: Child, title: Child, aside?: Child) => HTMLElement} */
export const pageHead = (eyebrow, title, aside) =>
  el("div", { class: "page-head" }, el("div", {}, el("p", { class: "eyebrow" }, eyebrow), el("h1", {}, title)), aside);

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const panel = (title, ...content) =>
  el("section", { class: "panel stack", key: title, "aria-label": title }, el("h2", {}, title), ...content);

/**
 * What few players need, folded away. Once drawn, it stays as the player leaves it.
 * @type {(title: string, startsOpen: boolean, ...content: Child[]) => HTMLElement}
 */
export const folded = (title, startsOpen, ...content) =>
  el(
    "details",
    { key: title, onmount: ({ target }) => (target.open ||= startsOpen) },
    el("summary", {}, title),
    el("div", { class: "stack" }, content),
  );

/**
 * A wide column and a narrow one. On a phone the narrow one follows.
 * @type {(main: Child, side: Child) => HTMLElement}
 */
export const split = (main, side) =>
  el("div", { class: "split" }, el("div", { class: "stack" }, main), el("div", { class: "stack" }, side));

/** On a phone, a leading part of the narrow column goes first. */
export const leadingIf = (/** @type {boolean} */ leads, /** @type {Child} */ part) =>
  el("div", { class: leads && "leading" }, part);

/** @type {(title: string, text: string, action?: Child) => HTMLElement} */
export function emptyState(title, text, action) {
  const words = [el("strong", {}, title), el("p", { class: "muted" }, text)];
  return el("div", { class: "empty" }, el("span", { class: "empty-pile" }), words, action);
}

/** @param {...Child} content */
export const note = (...content) => el("p", { class: "muted small" }, ...content);

/** @type {(text: string, look?: string) => HTMLElement} */
export const badge = (text, look = "") => el("span", { class: `badge ${look}` }, text);

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [look] More classes for the button.
 * @param {Attributes} [attributes]
 */
export const button = (label, onclick, look = "", attributes = {}) =>
  el("button", { class: `button ${look}`, type: "button", onclick, ...attributes }, label);

/** @type {(href: string, label: Child, look?: string) => HTMLAnchorElement} */
export const linkButton = (href, label, look = "") => el("a", { class: `button ${look}`, href }, label);

/** @param {[string, Child][]} pairs Each label with its figure. */
export function figures(pairs) {
  const items = pairs.map(([label, figure]) => el("div", {}, el("dt", {}, label), el("dd", {}, figure)));
  return el("dl", { class: "figures" }, items);
}

/** @type {(name: IconName, ...words: Child[]) => HTMLElement} An item of a `.highlights` list. */
export const highlight = (name, ...words) => el("li", {}, icon(name), el("span", {}, ...words));

/** @type {(label: string, text: string) => HTMLElement} */
export const labelledCode = (label, text) =>
  el("div", { class: "labelled-code" }, el("p", { class: "eyebrow" }, label), el("code", {}, text));

/** @param {number} count */
export function cardFan(count) {
  const cards = Array.from({ length: count }, () => el("span"));
  return el("div", { class: "fan", "aria-hidden": "true" }, cards);
}
