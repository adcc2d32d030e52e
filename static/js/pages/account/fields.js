/** The parts that the account's forms share. */

import { el } from "../../lib/dom.js";
import { note } from "../../lib/elements.js";
import { field, nameField } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";

const SHORTEST_PASSWORD = 8;

/** @param {string} [name] */
export const accountName = (name) => nameField(t("Name"), name, { autocomplete: "username", autocapitalize: "off" });

export const currentPassword = (label = t("Password")) =>
  field(label, { name: "password", type: "password", autocomplete: "current-password" });

export function newPassword(label = t("New password"), name = "new_password") {
  const attributes = { name, type: "password", autocomplete: "new-password", minlength: SHORTEST_PASSWORD };
  return field(label, attributes, t("At least {number} characters.", { number: SHORTEST_PASSWORD }));
}

/**
 * A line in a list of things that can be done.
 * @type {(title: string, text: string, control: HTMLElement | false) => HTMLElement}
 */
export const setting = (title, text, control) =>
  el("li", { key: title }, el("div", {}, el("h3", {}, title), note(text)), control);

export const focusField = (/** @type {{target: Element}} */ { target }) => target.querySelector("input")?.focus();
