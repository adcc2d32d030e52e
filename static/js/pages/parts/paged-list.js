/** A list that the server gives a page at a time, with buttons to step through it. */

import { stepper } from "../../lib/choice.js";
import { formatNumber } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { Remote } from "../../lib/remote.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {RemoteOptions} from "../../lib/remote.js" */

/**
 * Its value is the page in view. It goes back to the first page when its address changes.
 * @template {{next_cursor: string | null, total?: number}} Page
 * @extends {Remote<Page>}
 */
export class PagedList extends Remote {
  #size;
  #place;

  /**
   * @param {() => string} address A path, with or without a query.
   * @param {number} size
   * @param {RemoteOptions<Page>} options
   */
  constructor(address, size, options) {
    /** With the cursor of each page after the first, up to the one in view. */
    let last = { address: "", cursors: /** @type {string[]} */ ([]) };
    const place = () => (last = last.address === address() ? last : { address: address(), cursors: [] });
    const paging = () => `limit=${size}${place().cursors.length ? `&cursor=${place().cursors.at(-1)}` : ""}`;
    super(() => `${address()}${address().includes("?") ? "&" : "?"}${paging()}`, options);
    this.#size = size;
    this.#place = place;
  }

  get isFirstPage() {
    return this.#place().cursors.length === 0;
  }

  /** @param {(page: Page) => Child} draw */
  view(draw) {
    const page = this.value;
    return [this.notice(), page && draw(page), page && this.#steps(page)];
  }

  /** @param {Page} page */
  #steps({ next_cursor: next, total }) {
    const { cursors } = this.#place();
    if (this.isFirstPage && next === null) return null;
    const number = cursors.length + 1;
    const last = total && formatNumber(Math.max(number, Math.ceil(total / this.#size)));
    return stepper(
      last ? t("Page {number} of {last}", { number, last }) : t("Page {number}", { number }),
      [t("Previous page"), number > 1 && (() => cursors.pop())],
      [t("Next page"), next !== null && (() => this.isCurrent && cursors.push(next))],
    );
  }
}
