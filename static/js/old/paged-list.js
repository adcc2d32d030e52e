/** A list that the server gives a page at a time, with buttons to step through it. */

import { fill, slot } from "./fill.js";
import { formatNumber } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { stepper } from "./choice.js";
import { loader } from "./loader.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * @template {{next_cursor: string | null, total?: number}} Page
 * @param {number} size
 * @param {(paging: string, options: {signal: AbortSignal}) => Promise<Page>} ask Given the query parameters that name the page.
 * @param {(page: Page) => Child} draw
 * @param {{signal: AbortSignal, onShow?: (page: Page | null) => void}} options
 */
export function pagedList(size, ask, draw, { signal, onShow }) {
  /** @type {string[]} The cursor of each page after the first, up to the one in view. */
  let cursors = [];
  /** @type {string | null} */
  let next = null;
  const content = slot();
  const steps = stepper([t("Previous page"), t("Next page")], (direction) => {
    if (direction < 0) turnTo(cursors.slice(0, -1));
    else if (next) turnTo([...cursors, next]);
  });
  steps.element.hidden = true;

  const show = (/** @type {Page | null} */ page) => {
    onShow?.(page);
    fill(content, page && draw(page));
    steps.element.hidden = !page || (cursors.length === 0 && page.next_cursor === null);
    if (!page) return;
    next = page.next_cursor;
    const number = cursors.length + 1;
    const last = page.total && formatNumber(Math.max(number, Math.ceil(page.total / size)));
    const words = last ? t("Page {number} of {last}", { number, last }) : t("Page {number}", { number });
    steps.show(words, number > 1, next !== null);
  };
  const paging = () => `limit=${size}${cursors.length ? `&cursor=${cursors.at(-1)}` : ""}`;
  const { notice, load, refresh, answer } = loader((options) => ask(paging(), options), show, signal);
  const turnTo = (/** @type {string[]} */ path) => {
    [cursors, next] = [path, null];
    return load();
  };
  const isFirstPage = () => cursors.length === 0;
  return { elements: [notice, content, steps.element], open: () => turnTo([]), refresh, answer, isFirstPage };
}
