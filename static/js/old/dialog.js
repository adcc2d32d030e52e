/** Modal dialogs. Each is built when it opens, and leaves the page when it closes. */

import { el } from "../lib/dom.js";
import { button } from "../lib/elements.js";
import { icon } from "../lib/icons.js";
import { childOf } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * @param {string} title
 * @param {Child[]} body
 * @param {{actions?: Child[], className?: string, signal?: AbortSignal}} [options] The actions stay in view below
 *   the body. The signal closes the dialog.
 */
export function openDialog(title, body, { actions = [], className = "", signal } = {}) {
  // A double click on a button whose dialog has to load first must not open two.
  for (const twin of document.querySelectorAll("dialog")) {
    if (twin.ariaLabel === title) twin.close();
  }
  const life = childOf(signal);
  const close = button(icon("close"), () => life.abort(), "quiet icon-only", { "aria-label": t("Close") });
  const dialog = el(
    "dialog",
    { class: `dialog ${className}`, "aria-label": title, onclose: () => life.abort() },
    el("div", { class: "dialog-head" }, el("h2", {}, title), close),
    el("div", { class: "dialog-body", tabindex: 0 }, body),
    actions.some(Boolean) && el("div", { class: "dialog-actions" }, actions),
  );
  if (life.signal.aborted) return dialog;
  life.signal.addEventListener("abort", () => {
    dialog.close();
    dialog.remove();
  });
  // Only the backdrop belongs to the dialog element itself.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && event.detail === 1 && life.abort());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before doing something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {string} yes The label of the button that agrees.
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>}
 */
export function confirmDialog(title, text, yes, signal) {
  return new Promise((resolve) => {
    const actions = [
      button(t("Cancel"), () => dialog.close()),
      button(yes, () => dialog.close("yes"), "primary", { autofocus: true }),
    ];
    const dialog = openDialog(title, [el("p", {}, text)], { actions, signal });
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** A signal for what a dialog asks of the server: closing the dialog calls it off. */
export function whileOpen(/** @type {HTMLDialogElement} */ dialog) {
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  return open.signal;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
