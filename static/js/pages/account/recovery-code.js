/** Getting a recovery code into the player's hands, even if a reply is lost or they leave the page too soon. */

import { isTransient, post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { pageHead, panel } from "../../lib/elements.js";
import { copyField, form } from "../../old/forms.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/messages.js";
import { recall, remember } from "../../lib/storage.js";
import { userText } from "../parts/names.js";
import { replacePage } from "../../old/page.js";

/** The name of the account that may have a code which the player has not saved. */
const UNSAVED = "unsavedCode";

/** @param {string} name */
export const mayHaveUnsavedCode = (name) => recall(UNSAVED) === name.trim().toLowerCase();

/**
 * @param {string} password
 * @returns {Promise<string>}
 */
export const renewCode = async (password) => (await post("/accounts/me/recovery-code", { password })).recovery_code;

/**
 * Make a request that issues a code, and show that code.
 * @param {object} options
 * @param {string} options.name The account's.
 * @param {() => Promise<string>} options.ask
 * @param {() => Promise<string>} [options.askAgain] Gets a code if `ask` took effect, now or before, and its reply was lost.
 * @param {() => Promise<unknown>} options.onSaved
 */
export async function issueCode({ name, ask, askAgain, onSaved }) {
  const [before, wasUnsaved] = [recall(UNSAVED), mayHaveUnsavedCode(name)];
  remember(UNSAVED, name.trim().toLowerCase());
  const code = await ask().catch((error) => {
    const isUnanswered = isTransient(error) && error.status !== 429;
    if (!isUnanswered) remember(UNSAVED, before);
    if (!askAgain || !(isUnanswered || wasUnsaved)) throw error;
    return askAgain().catch(() => Promise.reject(error));
  });
  showCode(name.trim(), code, onSaved);
}

/**
 * It takes the whole page, where a dialog could be closed by accident.
 * @param {string} name
 * @param {string} code
 * @param {() => Promise<unknown>} onSaved
 */
function showCode(name, code, onSaved) {
  const text = t("Klondike at {site}\nName: {name}\nRecovery code: {code}\n", { site: location.origin, name, code });
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  const file = el(
    "a",
    { class: "button", href, download: "klondike-recovery-code.txt" },
    icon("download"),
    t("Download"),
  );
  const confirm = () => {
    remember(UNSAVED, null);
    return onSaved();
  };
  const why = t("We have no e-mail address for you, so this code is the only way back in if you forget your password.");
  const card = panel(
    t("Save your recovery code"),
    el("p", {}, why, " ", el("strong", {}, t("It is shown only this once."))),
    copyField(t("Recovery code"), code),
    el("div", { class: "row" }, file, form([], t("I have saved it"), confirm, { look: "gold" })),
  );
  card.classList.add("recovery");
  const signal = replacePage([pageHead(t("Account"), userText(name)), card]);
  addEventListener("beforeunload", (event) => mayHaveUnsavedCode(name) && event.preventDefault(), { signal });
  card.querySelector("input")?.focus();
}
