/** Modal dialogs. Each is built when it opens, and leaves the page when it closes. */

import { el } from "./dom.js";
import { icon } from "./icons.js";

/** @import {Child} from "./dom.js" */

/**
 * @param {string} title
 * @param {Child[]} body
 * @param {{actions?: Child[], className?: string}} [options] The actions stay in view below the body.
 */
export function openDialog(title, body, { actions = [], className = "" } = {}) {
  // A double click on a button whose dialog has to load first must not open two.
  for (const twin of document.querySelectorAll("dialog")) {
    if (twin.ariaLabel === title) twin.close();
  }
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: `dialog ${className}`, "aria-label": title, onclose: () => dialog.remove() },
    el(
      "div",
      { class: "dialog-head" },
      el("h2", {}, title),
      el("button", { class: "button quiet icon-only", "aria-label": "Close", onclick: close }, icon("close")),
    ),
    el("div", { class: "dialog-body", tabindex: 0 }, body),
    actions.some(Boolean) && el("div", { class: "dialog-actions" }, actions),
  );
  // Only the backdrop belongs to the dialog element itself.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && event.detail === 1 && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Ask before doing something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {string} yes The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmDialog(title, text, yes) {
  return new Promise((resolve) => {
    const actions = [
      el("button", { class: "button", onclick: () => dialog.close() }, "Cancel"),
      el("button", { class: "button primary", autofocus: true, onclick: () => dialog.close("yes") }, yes),
    ];
    const dialog = openDialog(title, [el("p", {}, text)], { actions });
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
