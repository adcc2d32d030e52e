/** Running what the player asked for, one thing at a time, and telling them how it went. */

import { ApiError, errorText, isSignedOut } from "../lib/api.js";
import { confirmDialog } from "./dialog.js";
import { el } from "../lib/dom.js";
import { fill } from "./fill.js";
import { ifSlow } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { signInAddress } from "../lib/player.js";

/** @import {Child} from "../lib/dom.js" */
/** @typedef {() => Promise<unknown>} Action If it returns text, that is shown as good news. */

/**
 * Go to another page. An action that waits for this stays busy while that page loads, and so cannot run twice.
 * @param {string} address
 * @returns {Promise<unknown>} Resolves only if Back brings this page out of the browser's memory.
 */
export function leaveFor(address, { replace = false } = {}) {
  location[replace ? "replace" : "assign"](address);
  return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** @param {unknown} error */
function wayOut(error) {
  if (isSignedOut(error)) return el("a", { href: signInAddress() }, t("Sign in"));
  const needsAccount = error instanceof ApiError && error.code === "account_required";
  return needsAccount && el("a", { href: signInAddress() }, t("Go to your account"));
}

export class Feedback {
  element = el("p", { class: "notice", role: "alert" });
  #isBusy = false;

  /** @param {Action} action */
  async run(action) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    fill(this.element);
    // Behind a dialog, it is the player that the action is waiting for.
    const isInFront = () => [...document.querySelectorAll("dialog[open]")].at(-1)?.contains(this.element) ?? true;
    try {
      const news = await ifSlow(action(), () => isInFront() && this.#say("", t("Waiting for the server…")));
      this.#say("good", typeof news === "string" && news);
    } catch (error) {
      const link = wayOut(error);
      this.#say("error", errorText(error) || null, link && [" ", link]);
      this.element.scrollIntoView({ block: "nearest" });
    } finally {
      this.#isBusy = false;
    }
  }

  /**
   * Ask first, and run the action only if the player agrees.
   * @param {Parameters<typeof confirmDialog>} question
   * @param {Action} action
   */
  async confirm(question, action) {
    if (await confirmDialog(...question)) await this.run(action);
  }

  /** @type {(look: string, ...words: (Child | Child[])[]) => void} */
  #say = (look, ...words) => {
    this.element.className = `notice ${look}`;
    fill(this.element, ...words);
  };
}
