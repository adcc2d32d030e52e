/** Labelled form controls. */

import { el } from "../../lib/dom.js";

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
