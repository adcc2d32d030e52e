/** Running what the player asked for, one thing at a time, and telling them how it went. */

import { ApiError, errorText, isBanned, isSignedOut } from "./api.js";
import { confirmDialog } from "./dialog.js";
import { el } from "./dom.js";
import { ifSlow } from "./lifetime.js";
import { t } from "./messages.js";
import { component, redraw } from "./patch.js";
import { signInAddress } from "./player.js";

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
  if (isSignedOut(error)) return [" ", el("a", { href: signInAddress() }, t("Sign in"))];
  const needsAccount = isBanned(error) || (error instanceof ApiError && error.code === "account_required");
  return needsAccount && [" ", el("a", { href: signInAddress() }, t("Go to your account"))];
}

const openDialogs = () => document.querySelectorAll("dialog[open]").length;

/** It belongs in a page's state, and `view` gives its notice. */
export class Feedback {
  isBusy = false;
  /** @type {{look: string, text: string, error?: unknown} | null} */
  #outcome = null;

  /** @param {Action} action */
  async run(action) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.clear();
    const dialogs = openDialogs();
    // Behind a dialog, it is the player that the action is waiting for.
    const onSlow = () => openDialogs() > dialogs || this.#say("", t("Waiting for the server…"));
    try {
      const news = await ifSlow(action(), onSlow);
      this.#say("good", typeof news === "string" ? news : "");
    } catch (error) {
      this.#say("error", errorText(error), error);
    } finally {
      this.isBusy = false;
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

  clear() {
    this.#say("", "");
  }

  view(role = "alert") {
    const { look = "", text, error } = this.#outcome ?? {};
    const onmount = (/** @type {{target: Element}} */ { target }) =>
      target.parentElement?.scrollIntoView({ block: "nearest" });
    const words = error ? el("span", { onmount }, text, wayOut(error)) : text;
    return el("p", { class: `notice ${look}`, role }, words);
  }

  /** @type {(look: string, text: string, error?: unknown) => void} */
  #say = (look, text, error) => {
    this.#outcome = text ? { look, text, error } : null;
    redraw();
  };
}

/** @type {(key: string, view: (feedback: Feedback) => Element) => Element} A part whose only state is its feedback. */
export const withFeedback = (key, view) => component(key, () => new Feedback(), view);
