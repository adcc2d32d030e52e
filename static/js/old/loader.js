/** Loading one part of a page, again and again as the player changes what it shows. */

import { errorText, isTransient } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { fill } from "./fill.js";
import { button } from "../lib/elements.js";
import { ifSlow, renewableSignal } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { onReturn } from "../lib/freshness.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * `load` asks a new question, and `refresh` the same one again. What is shown always answers the latest question:
 * when there is no such answer, `show` is given null, and `notice` says why.
 * @template Reply
 * @param {(options: {signal: AbortSignal}) => Promise<Reply>} ask
 * @param {(reply: Reply | null) => void} show
 * @param {AbortSignal} pageSignal
 */
export function loader(ask, show, pageSignal) {
  const notice = el("div", { class: "notice", role: "alert" });
  const nextQuestion = renewableSignal(pageSignal);
  let question = nextQuestion();
  /** @type {string | null} The answer on show, as JSON. */
  let shown = null;
  let asking = Promise.resolve();

  const answer = (/** @type {Reply} */ reply) => {
    const before = shown;
    shown = JSON.stringify(reply);
    fill(notice);
    if (shown !== before) show(reply);
  };
  /** @type {(look: string, ...words: Child[]) => void} */
  const withdraw = (look, ...words) => {
    shown = null;
    notice.className = `notice row ${look}`;
    fill(notice, words);
    show(null);
  };
  const fetchAnswer = (/** @type {AbortSignal} */ signal) =>
    ifSlow(ask({ signal }), () => signal.aborted || shown !== null || withdraw("", t("Waiting for the server…"))).then(
      (reply) => void (signal.aborted || answer(reply)),
      (error) => {
        if (signal.aborted || (shown !== null && isTransient(error))) return;
        withdraw("error", errorText(error), isTransient(error) && button(t("Try again"), load, "small"));
      },
    );
  const load = () => {
    [question, shown] = [nextQuestion(), null];
    return (asking = fetchAnswer(question));
  };
  const refresh = () => {
    const signal = question;
    return (asking = asking.then(() => fetchAnswer(signal)));
  };
  onReturn(refresh, pageSignal);
  return { notice, load, refresh, answer };
}
