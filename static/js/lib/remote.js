/** Something that a page knows from the server, kept up to date. */

import { errorText, get, isTransient } from "./api.js";
import { el } from "./dom.js";
import { button } from "./elements.js";
import { onReturn, repeatWhileVisible } from "./freshness.js";
import { ifSlow, renewableSignal } from "./lifetime.js";
import { t } from "./messages.js";
import { redraw } from "./patch.js";

/**
 * @template Reply
 * @typedef {object} RemoteOptions
 * @property {AbortSignal} signal
 * @property {(question: string, options: {signal: AbortSignal}) => Promise<Reply>} [ask] A GET, by default.
 * @property {number} [everyMs] How often to ask again while the tab is in view. It asks on each return to the tab too.
 * @property {() => string} [dependsOn] Whenever this changes, it asks the same question again.
 * @property {(error: unknown) => unknown} [onRefusal] Called if the server refuses what it has answered before.
 */

/**
 * The answer to a question, which is a function of the page's state. When the question changes it is asked anew, and
 * the old answer is withdrawn as soon as the new one fails or is slow.
 * @template Reply
 */
export class Remote {
  /** @type {string | undefined} The question that `value` answers. */
  answered;
  /** @type {Reply | null} */
  #value = null;
  /** @type {{error?: unknown} | null} Why there is no value. With no error, the answer is slow. */
  #trouble = null;
  /** @type {string | undefined} */
  #asked;
  /** @type {string | undefined} What `dependsOn` gave when it was asked. */
  #basis;
  #question;
  #options;
  #nextRequest;

  /**
   * It asks when its value is first read, or at `refresh`.
   * @param {string | (() => string)} question A path under /api/v1, unless `ask` reads it otherwise.
   * @param {RemoteOptions<Reply>} options
   */
  constructor(question, options) {
    this.#question = typeof question === "string" ? () => question : question;
    this.#options = options;
    this.#nextRequest = renewableSignal(options.signal);
    const again = async () => void (this.#asked !== undefined && (await this.refresh()));
    onReturn(again, options.signal);
    if (options.everyMs) repeatWhileVisible(options.everyMs, again, options.signal);
  }

  /** Null while there is nothing true to show. */
  get value() {
    if (this.#asked !== this.#question() || this.#basis !== this.#options.dependsOn?.()) this.refresh();
    return this.#value;
  }

  /** Why there is no value, if that is a failure. */
  get error() {
    return this.#trouble?.error;
  }

  /** False while the value on show still answers an earlier question. */
  get isCurrent() {
    return this.answered === this.#question();
  }

  /** Take an answer that came another way, as by a stream or in the reply to a change. It outdates any on its way. */
  set(/** @type {Reply} */ value) {
    this.#nextRequest();
    this.#value = value;
    this.#trouble = null;
    this.answered = this.#asked = this.#question();
    redraw();
  }

  /** For a page's `load`, which fails if this does. With `onRefusal` and a fixed question, it has a value from then on. */
  async load() {
    const { ask = get, signal, dependsOn } = this.#options;
    this.#basis = dependsOn?.();
    this.set(await ask(this.#question(), { signal }));
    return /** @type {this & {value: Reply}} */ (this);
  }

  /** Ask again. A failure that may pass leaves the answer that is on show. */
  async refresh() {
    const { ask = get, onRefusal, dependsOn } = this.#options;
    this.#basis = dependsOn?.();
    const [question, signal] = [(this.#asked = this.#question()), this.#nextRequest()];
    const isAnswered = () => this.answered === question;
    try {
      const value = await ifSlow(ask(question, { signal }), () => signal.aborted || isAnswered() || this.#withdraw());
      if (signal.aborted) return;
      if (question === this.#question()) this.set(value);
      else this.#asked = undefined; // the state has moved on with nobody looking
    } catch (error) {
      if (signal.aborted || (isAnswered() && isTransient(error))) return;
      if (isAnswered() && onRefusal) onRefusal(error);
      else this.#withdraw(error);
    }
  }

  /** Says why there is no value. */
  notice() {
    const { error } = this;
    const retry = isTransient(error) && button(t("Try again"), () => this.refresh(), "small");
    const words = error ? [errorText(error), retry] : this.#trouble && t("Waiting for the server…");
    return el("div", { class: `notice row ${error ? "error" : ""}`, role: "alert" }, words);
  }

  /** @param {unknown} [error] */
  #withdraw(error) {
    [this.#value, this.answered, this.#trouble] = [null, undefined, { error }];
    redraw();
  }
}
