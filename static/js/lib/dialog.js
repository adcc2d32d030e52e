/** Modal dialogs. Each is a view of its own while it is open. */

import { el } from "./dom.js";
import { button } from "./elements.js";
import { holdFocus } from "./focus.js";
import { icon } from "./icons.js";
import { childOf } from "./lifetime.js";
import { t } from "./messages.js";
import { mount } from "./patch.js";

/** @import {Child} from "./dom.js" */

/**
 * @typedef {object} Dialog
 * @property {AbortSignal} signal Aborted when it closes, which calls off what it has asked of the server.
 * @property {(answer?: string) => void} close
 * @property {Promise<string>} closed Gives the answer, which is empty if the dialog was dismissed.
 */

/**
 * @param {string} title
 * @param {(dialog: Dialog) => Child} body
 * @param {{actions?: (dialog: Dialog) => Child, className?: string, signal?: AbortSignal}} [options] The actions stay
 *   in view below the body. The signal closes the dialog.
 * @returns {Dialog}
 */
export function openDialog(title, body, { actions, className = "", signal } = {}) {
  // A double click on a button whose dialog has to load first must not open two.
  for (const twin of document.querySelectorAll("dialog")) if (twin.getAttribute("aria-label") === title) twin.close();
  const life = childOf(signal);
  let answer = "";
  /** @type {Dialog} */
  const dialog = {
    signal: life.signal,
    close: (given = "") => void ((answer = given), life.abort()),
    closed: new Promise((resolve) => {
      if (life.signal.aborted) resolve("");
      life.signal.addEventListener("abort", () => resolve(answer));
    }),
  };
  if (life.signal.aborted) return dialog;

  // Only the backdrop belongs to the dialog element itself.
  const onmousedown = (/** @type {MouseEvent} */ event) => event.target === root && event.detail === 1 && life.abort();
  const root = el("dialog", {
    class: `dialog ${className}`,
    "aria-label": title,
    onclose: () => life.abort(),
    onmousedown,
  });
  const restoreFocus = holdFocus();
  life.signal.addEventListener("abort", () => {
    root.close();
    root.remove();
    restoreFocus();
  });
  const view = () => {
    const close = button(icon("close"), () => life.abort(), "quiet icon-only", { "aria-label": t("Close") });
    const row = el("div", { class: "dialog-actions" }, actions?.(dialog));
    return [
      el("div", { class: "dialog-head" }, el("h2", {}, title), close),
      el("div", { class: "dialog-body", tabindex: 0 }, body(dialog)),
      row.hasChildNodes() && row,
    ];
  };
  document.body.append(root);
  mount(root, view, life.signal);
  root.showModal();
  return dialog;
}

/**
 * Ask before doing something that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {string} yes The label of the button that agrees.
 * @param {AbortSignal} [signal]
 */
export async function confirmDialog(title, text, yes, signal) {
  const actions = (/** @type {Dialog} */ { close }) => [
    button(t("Cancel"), () => close()),
    button(yes, () => close("yes"), "primary", { autofocus: true }),
  ];
  return (await openDialog(title, () => el("p", {}, text), { actions, signal }).closed) === "yes";
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
