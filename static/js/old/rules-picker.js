/** Choosing rules: a preset, and house rules on top of it. */

import { el } from "../lib/dom.js";
import { fill } from "./fill.js";
import { selectField, switchField, tabRow } from "./forms.js";
import { t } from "../lib/messages.js";
import { FIELD_LABELS, valueLabel } from "../table/rulebook.js";

/** @import {Presets, PresetView, RuleFields} from "../lib/api-types.js" */

const FAMILIES = {
  klondike: t("Klondike"),
  traditional: t("Traditional"),
  variation: t("Variations"),
  tarot: t("Tarot"),
};

/**
 * @param {Presets} catalogue
 * @param {RuleFields} first
 * @param {(rules: RuleFields) => void} onChange Called for the first rules too.
 */
export function rulesPicker(catalogue, first, onChange) {
  const houseRules = el("div", { class: "house-rules" });
  /** @type {(preset: PresetView, rules: RuleFields & Record<string, unknown>) => void} */
  const show = ({ adjustable }, rules) => {
    let chosen = rules;
    const control = (/** @type {string} */ field) =>
      ruleField(field, catalogue.fields[field], rules[field], (value) =>
        onChange((chosen = { ...chosen, [field]: value })),
      );
    const fields = Object.keys(FIELD_LABELS).filter((field) => adjustable.includes(field));
    fill(houseRules, fields.map(control));
    onChange(rules);
  };
  const preset = catalogue.items.find(({ id }) => id === first.preset) ?? catalogue.items[0];
  show(preset, first);
  return [
    presetPicker(catalogue, preset, (other) => show(other, other.rules)),
    el("details", {}, el("summary", {}, t("House rules")), houseRules),
  ];
}

/**
 * @param {Presets} catalogue
 * @param {PresetView} chosen
 * @param {(preset: PresetView) => void} onChoose
 */
function presetPicker(catalogue, chosen, onChoose) {
  const list = el("div", { class: "presets", role: "radiogroup", "aria-label": t("Rules") });
  const choose = (/** @type {PresetView} */ preset) => onChoose((chosen = preset));
  const option = (/** @type {PresetView} */ preset) => {
    const input = el("input", {
      type: "radio",
      name: "preset",
      checked: preset === chosen,
      onchange: () => choose(preset),
    });
    return el("label", { class: "preset" }, input, el("strong", {}, preset.name), el("small", {}, preset.description));
  };
  const tabs = tabRow(Object.entries(FAMILIES), chosen.family, (family) => {
    const presets = catalogue.items.filter((preset) => preset.family === family);
    // The button deals what is chosen, so that must be in view.
    if (chosen.family !== family) choose(presets[0]);
    fill(list, presets.map(option));
  });
  return el("div", { class: "stack" }, tabs, list);
}

/**
 * @param {string} field
 * @param {unknown[]} values
 * @param {unknown} value
 * @param {(value: unknown) => void} onChange
 */
function ruleField(field, values, value, onChange) {
  if (typeof value === "boolean") return switchField(FIELD_LABELS[field], "", value, onChange);
  const unlimitedFirst = values.toSorted((a, b) => Number(b === null) - Number(a === null));
  return selectField(
    FIELD_LABELS[field],
    unlimitedFirst.map((each) => [each, valueLabel(each)]),
    value,
    onChange,
  );
}
