/**
 * Describing a page, as elements that patch.js brings the document into line with.
 * Strings only ever become text nodes or attribute values, never markup.
 */

import { listen, nodesOf } from "./patch.js";

/** @typedef {Node | string | number | null | undefined | false | Children} Child Null, undefined and false are left out. */
/** @typedef {ReadonlyArray<Child>} Children */
/** @typedef {Record<string, string | number>} Style */
/** @typedef {Record<string, string | number | boolean | null | undefined | Style | ((event: any) => unknown)>} Attributes */

/**
 * `el("button", {class: "button", onclick: deal}, "Deal")`. False and null set nothing. A function is a listener, after
 * which the page is drawn again; `onmount` is called once the element is in the document. `style` takes an object.
 * `key` tells an element from its siblings, wherever it moves among them.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * As `el`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * An element that the page is known to have.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Children} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") listen(element, name.slice("on".length), value);
    else if (typeof value === "object")
      Object.entries(value).forEach(([at, to]) => element.style.setProperty(at, `${to}`));
    else element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}
