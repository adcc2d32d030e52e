/** Loading one part of a page, again and again as the player changes what it shows. */

import { errorText, isTransient } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";

/**
 * A reply that a later request has overtaken is dropped. A failure shows in `problem`.
 * @template Reply
 * @param {() => Promise<Reply>} ask
 * @param {(reply: Reply) => void} show
 * @param {HTMLElement} content Hidden while it could be taken for the answer to a request that failed.
 */
export function loader(ask, show, content) {
  const problem = el("div", { class: "notice error row", role: "alert" });
  let latest = 0;
  /** @param {{quietly?: boolean}} [options] A quiet load that fails leaves the content as it is. */
  const load = async ({ quietly = false } = {}) => {
    const number = ++latest;
    try {
      const reply = await ask();
      if (number !== latest) return;
      fill(problem);
      content.hidden = false;
      show(reply);
    } catch (error) {
      if (number !== latest || quietly) return;
      content.hidden = true;
      fill(
        problem,
        errorText(error),
        isTransient(error) && el("button", { class: "button small", onclick: () => load() }, "Try again"),
      );
    }
  };
  return { problem, load };
}
