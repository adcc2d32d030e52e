/** Forms that call the server, and their fields. */

import { openDialog } from "./dialog.js";
import { el } from "../lib/dom.js";
import { button } from "../lib/elements.js";
import { Feedback } from "./feedback.js";
import { t } from "../lib/messages.js";

/** @import {Attributes, Child} from "../lib/dom.js" */
/** @typedef {(values: Record<string, string>) => Promise<any>} Submit If it returns text, that is shown as good news. */

const COPIED_MS = 2000;

/**
 * @param {string} label
 * @param {Attributes} attributes Of the input, which is required unless they say otherwise.
 * @param {string} [hint]
 */
export function field(label, attributes, hint) {
  const input = el("input", { required: true, ...attributes });
  return el("label", { class: "field" }, label, input, hint && el("small", {}, hint));
}

/** @type {(label: string, value?: string, attributes?: Attributes) => HTMLElement} */
export const nameField = (label, value = "", attributes = {}) =>
  field(label, { name: "name", value, dir: "auto", autocomplete: "nickname", spellcheck: "false", ...attributes });

/**
 * A whole number from 1 up. With no value to start from, it may be left empty.
 * @type {(label: string, name: string, value: number | null, max: number, hint?: string) => HTMLElement}
 */
export const numberField = (label, name, value, max, hint) =>
  field(label, { type: "number", inputmode: "numeric", name, value, min: 1, max, required: value !== null }, hint);

/**
 * @param {string} label
 * @param {string} note
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function switchField(label, note, checked, onChange) {
  const input = el("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return el("label", { class: "switch" }, el("span", {}, label, el("small", {}, note)), input);
}

/**
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options Each value with its words.
 * @param {Value} chosen
 * @param {(value: Value) => void} onChange
 */
export function selectField(label, options, chosen, onChange) {
  const select = el(
    "select",
    {},
    options.map(([value, words]) => el("option", { selected: value === chosen }, words)),
  );
  select.addEventListener("change", () => onChange(options[select.selectedIndex][0]));
  return el("label", { class: "field" }, label, select);
}

/**
 * @param {[string, string][]} tabs Each value with its label.
 * @param {string} first
 * @param {(value: string) => void} onChoose Called for the first one too.
 */
export function tabRow(tabs, first, onChoose) {
  const choose = (/** @type {string} */ chosen) => {
    tabs.forEach(([value], index) => (buttons[index].ariaPressed = String(value === chosen)));
    onChoose(chosen);
  };
  const buttons = tabs.map(([value, label]) => el("button", { onclick: () => choose(value) }, label));
  choose(first);
  return el("div", { class: "tabs" }, buttons);
}

/**
 * @param {Child[]} fields
 * @param {string} label Of the button.
 * @param {Submit} submit
 * @param {{look?: string, inline?: boolean}} [options] `inline` puts the button beside a single field.
 */
export function form(fields, label, submit, { look = "primary", inline = false } = {}) {
  const feedback = new Feedback();
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
    element.classList.add("busy");
    await feedback.run(() => submit(values));
    element.classList.remove("busy");
  };
  const submitButton = el("button", { class: `button ${look}` }, label);
  const content = inline
    ? [el("div", { class: "beside" }, fields, submitButton), feedback.element]
    : [...fields, feedback.element, submitButton];
  const element = el("form", { class: "stack form", onsubmit }, content);
  return element;
}

/**
 * A form in a dialog, which closes once `submit` has succeeded.
 * @param {string} title It is the button's label too.
 * @param {Child[]} fields
 * @param {Submit} submit
 * @param {string} [look]
 */
export function formDialog(title, fields, submit, look) {
  /** @type {Submit} */
  const submitAndClose = (values) => submit(values).then(() => dialog.close());
  const dialog = openDialog(title, [form(fields, title, submitAndClose, { look })]);
  dialog.querySelector("input")?.focus();
}

/**
 * Text to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyField(label, text) {
  const lines = text.split("\n").length;
  const box =
    lines > 1
      ? el("textarea", { readonly: true, rows: lines + 1 }, text)
      : el("input", { readonly: true, value: text });
  box.addEventListener("focus", () => box.select());
  const copy = async () => {
    box.select();
    // Without HTTPS there is no clipboard API.
    const isCopied = await (navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    copyButton.textContent = isCopied ? t("Copied") : t("Selected");
    setTimeout(() => (copyButton.textContent = t("Copy")), COPIED_MS);
  };
  const copyButton = button(t("Copy"), copy, "primary", { "aria-live": "polite" });
  const labelled = el("label", { class: "field" }, label, box);
  return el("div", { class: `copy ${lines > 1 ? "stack" : "beside"}` }, labelled, copyButton);
}
