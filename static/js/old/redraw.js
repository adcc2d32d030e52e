/** Drawing a part of a page again and again, without taking away the focus or a half-typed name. */

import { el } from "../lib/dom.js";
import { fill } from "./fill.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * A function that fills the element, unless it is given the same content as last time. The old content's listeners
 * then stay, so they must depend on nothing but what that content shows.
 * @param {Element} element
 */
export function redrawer(element) {
  /** @type {Node | null} */
  let drawn = null;
  return (/** @type {(Child | Child[])[]} */ ...children) => {
    const fresh = el("div", {}, ...children);
    if (fresh.isEqualNode(drawn)) return;
    drawn = fresh.cloneNode(true);
    fill(element, [...fresh.childNodes]);
  };
}
