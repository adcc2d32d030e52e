/** Choosing rules: a preset, and house rules on top of it. */

import { tabRow } from "../lib/choice.js";
import { el } from "../lib/dom.js";
import { folded } from "../lib/elements.js";
import { selectField, switchField } from "../lib/forms.js";
import { t } from "../lib/messages.js";
import { FIELD_LABELS, valueLabel } from "./rulebook.js";

/** @import {Presets, PresetView, RuleFields} from "../lib/api-types.js" */

const BEST_KNOWN = ["draw1", "draw3", "vegas-draw3"];
const FAMILIES = {
  klondike: t("Klondike"),
  traditional: t("Family rules"),
  variation: t("Variations"),
  tarot: t("Tarot"),
};

/**
 * @param {Presets} catalogue
 * @param {RuleFields & Record<string, unknown>} rules
 * @param {(rules: RuleFields) => unknown} onChange
 */
export function rulesPicker(catalogue, rules, onChange) {
  const chosen = catalogue.items.find(({ id }) => id === rules.preset) ?? catalogue.items[0];
  const presetsOf = (/** @type {string} */ family) => catalogue.items.filter((preset) => preset.family === family);
  // The button deals what is chosen, so that must be in view.
  const chooseFamily = (/** @type {string} */ family) =>
    family === chosen.family || onChange(presetsOf(family)[0].rules);
  const option = (/** @type {PresetView} */ preset) =>
    el(
      "label",
      { class: `preset ${preset === chosen ? "chosen" : ""}`, key: preset.id },
      el("input", {
        type: "radio",
        name: "preset",
        checked: preset === chosen,
        onchange: () => onChange(preset.rules),
      }),
      el("strong", {}, preset.name),
      el("small", {}, preset.description),
    );
  const houseRules = Object.keys(FIELD_LABELS)
    .filter((field) => chosen.adjustable.includes(field))
    .map((field) =>
      ruleField(field, catalogue.fields[field], rules[field], (value) => onChange({ ...rules, [field]: value })),
    );
  /** @type {(label: string, presets: PresetView[]) => HTMLElement} */
  const group = (label, presets) =>
    el("div", { class: "presets", role: "radiogroup", "aria-label": label }, presets.map(option));
  const leading = BEST_KNOWN.flatMap((id) => catalogue.items.filter((preset) => preset.id === id));
  const others = presetsOf(chosen.family).filter((preset) => !leading.includes(preset));
  return [
    group(t("Rules"), leading),
    folded(
      t("More games"),
      others.includes(chosen),
      tabRow(t("Rules"), FAMILIES, chosen.family, chooseFamily),
      group(t("More games"), others),
    ),
    el("details", {}, el("summary", {}, t("House rules")), el("div", { class: "house-rules" }, houseRules)),
  ];
}

/**
 * @param {string} field
 * @param {unknown[]} values
 * @param {unknown} value
 * @param {(value: unknown) => unknown} onChange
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
