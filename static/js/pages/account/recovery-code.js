/** Getting a recovery code into the player's hands, even if a reply is lost or they leave the page too soon. */

import { isUnanswered, post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { pageHead, panel } from "../../lib/elements.js";
import { copyField, form } from "../../lib/forms.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/messages.js";
import { shownPlayer } from "../../lib/player.js";
import { device } from "../../lib/storage.js";
import { userText } from "../parts/names.js";
import { focusField } from "./fields.js";

/** @import {Profile} from "../../lib/api-types.js" */

/**
 * @typedef {object} CodeRequest
 * @property {string} account Its id, or its name if the browser is not signed in to it.
 * @property {Record<string, string>} typed With the account's `name`.
 * @property {() => Promise<string>} ask
 * @property {() => Promise<string>} [askAgain] Gets a code if `ask` took effect, now or before, and its reply was lost.
 * @property {() => Promise<unknown>} onSaved
 */

/** The account that may have a code which the player has not saved. */
const UNSAVED = "unsavedCode";

const folded = (/** @type {string} */ name) => name.trim().toLowerCase();

/** An account that was noted by its name is from now on noted by its id, which outlasts a renaming. */
export function noteAccount(/** @type {Profile} */ { id, name }) {
  if (device.recall(UNSAVED) === folded(name)) device.remember(UNSAVED, id);
}

export const mayHaveUnsavedCode = (/** @type {Profile} */ { id }) => device.recall(UNSAVED) === id;

/**
 * @param {string} password
 * @returns {Promise<string>}
 */
export const renewCode = async (password) => (await post("/accounts/me/recovery-code", { password })).recovery_code;

export class RecoveryCodes {
  /** @type {{name: string, code: string, onSaved: CodeRequest["onSaved"]} | null} The code on show. */
  #issued = null;
  /** @type {Set<string>} What was typed for requests that got no reply. Only their refusal may hide a success. */
  #unanswered = new Set();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    addEventListener("beforeunload", (event) => this.#issued && device.recall(UNSAVED) && event.preventDefault(), {
      signal,
    });
  }

  /** @param {CodeRequest} request */
  async issue({ account, typed, ask, askAgain, onSaved }) {
    const [before, attempt] = [device.recall(UNSAVED), String(new URLSearchParams(typed))];
    device.remember(UNSAVED, account === shownPlayer() ? account : folded(account));
    const code = await ask().catch((error) => {
      if (isUnanswered(error)) this.#unanswered.add(attempt);
      else device.remember(UNSAVED, before);
      if (!askAgain || !this.#unanswered.has(attempt)) throw error;
      return askAgain().catch(() => Promise.reject(error));
    });
    device.remember(UNSAVED, shownPlayer());
    this.#issued = { name: typed.name.trim(), code, onSaved };
  }

  /** Null with no code to show. It takes the whole page, where a dialog could be closed by accident. */
  view() {
    if (!this.#issued) return null;
    const { name, code, onSaved } = this.#issued;
    const text = t("Klondike at {site}\nName: {name}\nRecovery code: {code}\n", { site: location.origin, name, code });
    const file = {
      href: `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`,
      download: "klondike-recovery-code.txt",
    };
    const download = el("a", { class: "button", ...file }, icon("download"), t("Download"));
    const confirm = () => (device.remember(UNSAVED, null), onSaved());
    const why = t(
      "We have no e-mail address for you, so this code is the only way back in if you forget your password.",
    );
    const card = panel(
      t("Save your recovery code"),
      el("p", {}, why, " ", el("strong", {}, t("It is shown only this once."))),
      copyField(t("Recovery code"), code),
      el("div", { class: "row" }, download, form([], t("I have saved it"), confirm, { look: "gold" })),
    );
    return [pageHead(t("Account"), userText(name)), el("div", { class: "recovery", onmount: focusField }, card)];
  }
}
