/** The parts that the account's forms share. */

import { el } from "../../lib/dom.js";
import { field, nameField } from "../parts/forms.js";

const SHORTEST_PASSWORD = 8;

/** @param {string} [name] */
export const accountName = (name) => nameField("Name", name, { autocomplete: "username", autocapitalize: "off" });

export const currentPassword = (label = "Password") =>
  field(label, { name: "password", type: "password", autocomplete: "current-password" });

/**
 * @param {string} label
 * @param {string} name
 */
export function newPassword(label, name) {
  const attributes = { name, type: "password", autocomplete: "new-password", minlength: SHORTEST_PASSWORD };
  return field(label, attributes, `At least ${SHORTEST_PASSWORD} characters.`);
}

/**
 * A line in a list of things that can be done.
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement} control
 */
export function setting(title, text, control) {
  return el("li", {}, el("div", {}, el("h3", {}, title), el("p", { class: "muted small" }, text)), control);
}
