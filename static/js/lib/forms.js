/** Forms that call the server, and their fields. */

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { button } from "./elements.js";
import { withFeedback } from "./feedback.js";
import { selectAll } from "./focus.js";
import { after } from "./lifetime.js";
import { t } from "./messages.js";
import { component, redraw } from "./patch.js";

/** @import {Attributes, Child} from "./dom.js" */
/**
 * If it returns text, that is shown as good news.
 * @typedef {(values: Record<string, string>, form: HTMLFormElement) => Promise<any>} Submit
 */

const COPIED_MS = 2000;

/**
 * @param {string} label
 * @param {Attributes} attributes Of the input, which is required unless they say otherwise.
 * @param {string} [hint]
 */
export function field(label, attributes, hint) {
  const input = el("input", { required: true, ...attributes });
  return el("label", { class: "field", key: label }, label, input, hint && el("small", {}, hint));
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
 * @param {(checked: boolean) => unknown} onChange
 */
export function switchField(label, note, checked, onChange) {
  const input = el("input", {
    type: "checkbox",
    role: "switch",
    checked,
    onchange: ({ target }) => onChange(target.checked),
  });
  return el("label", { class: "switch", key: label }, el("span", {}, label, el("small", {}, note)), input);
}

/**
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options Each value with its words.
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function selectField(label, options, chosen, onChange) {
  const select = el(
    "select",
    { onchange: ({ target }) => onChange(options[target.selectedIndex][0]) },
    options.map(([value, words]) => el("option", { selected: value === chosen }, words)),
  );
  return el("label", { class: "field", key: label }, label, select);
}

/**
 * @param {Child} fields
 * @param {string} label Of the button.
 * @param {Submit} submit
 * @param {{look?: string, inline?: boolean}} [options] `inline` puts the button beside a single field.
 */
export const form = (fields, label, submit, { look = "primary", inline = false } = {}) =>
  withFeedback(label, (feedback) => {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const element = /** @type {HTMLFormElement} */ (event.target);
      const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
      return feedback.run(() => submit(values, element));
    };
    const send = el("button", { class: `button ${look}` }, label);
    const content = inline
      ? [el("div", { class: "beside" }, fields, send), feedback.view()]
      : [fields, feedback.view(), send];
    return el("form", { class: `stack form ${feedback.isBusy ? "busy" : ""}`, onsubmit }, content);
  });

/**
 * A form in a dialog, which closes once `submit` has succeeded.
 * @param {string} title It is the button's label too.
 * @param {() => Child} fields
 * @param {Submit} submit
 * @param {string} [look]
 */
export function formDialog(title, fields, submit, look) {
  openDialog(title, ({ close }) => form(fields(), title, (...given) => submit(...given).then(() => close()), { look }));
  /** @type {HTMLElement | null} */ (document.querySelector("dialog:last-of-type :is(input, textarea)"))?.focus();
}

/**
 * Text to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export const copyField = (label, text) =>
  component(
    `${label} ${text}`,
    () => ({ outcome: "" }),
    (local) => {
      const lines = text.split("\n").length;
      const common = { readonly: true, onfocus: selectAll };
      const box =
        lines > 1 ? el("textarea", { ...common, rows: lines + 1 }, text) : el("input", { ...common, value: text });
      const copy = async (/** @type {any} */ { currentTarget }) => {
        currentTarget.parentElement.querySelector("[readonly]").select();
        // Without HTTPS there is no clipboard API.
        const isCopied = await (navigator.clipboard?.writeText(text).then(
          () => true,
          () => false,
        ) ?? document.execCommand("copy"));
        local.outcome = isCopied ? t("Copied") : t("Selected");
        after(COPIED_MS, () => ((local.outcome = ""), redraw()));
      };
      return el(
        "div",
        { class: `copy ${lines > 1 ? "stack" : "beside"}` },
        el("label", { class: "field" }, label, box),
        button(local.outcome || t("Copy"), copy, "primary", { key: "copy", "aria-live": "polite" }),
      );
    },
  );
