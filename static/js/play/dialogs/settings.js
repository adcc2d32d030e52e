/** The settings dialog. Each change takes effect at once. */

import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { capitalise } from "../../lib/format.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { selectField, switchField } from "./fields.js";

/** @import {Settings} from "../../lib/settings.js" */

/** @type {[string, string][]} */
const THEMES = [
  ["auto", "Same as this device"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export function openSettings() {
  const look = [
    swatches("felt", "Felt", ["green", "blue", "wine", "slate"]),
    swatches("back", "Card backs", ["crimson", "navy", "teal", "night"]),
    selectField("Theme", THEMES, settings.theme, (theme) => changeSettings({ theme })),
    toggle("fourColour", "Four-colour deck", "Orange diamonds and blue clubs."),
    toggle("leftHanded", "Left-handed layout", "The stock and the foundations swap sides."),
  ];
  const play = [
    toggle("tapMoves", "A tap moves the card", "When off, tap a card and then where it should go."),
    toggle("autoPlay", "Auto-play safe cards", "Cards that can no longer help go up by themselves."),
    toggle("autoFinish", "Finish automatically", "When off, a Finish button appears."),
    toggle("showTimer", "Show the timer"),
    toggle("sound", "Sound"),
    toggle("reduceMotion", "Reduce motion"),
    toggle("letterKeys", "Letter and number keys", "Arrows, Space and Enter always work."),
  ];
  const columns = [look, play].map((fields) => el("div", { class: "stack" }, fields));
  openDialog("Settings", [el("div", { class: "columns" }, columns)], { className: "wide settings" });
}

/**
 * @param {keyof Settings} name
 * @param {string} label
 */
function toggle(name, label, note = "") {
  return switchField(label, note, Boolean(settings[name]), (checked) => changeSettings({ [name]: checked }));
}

/**
 * @param {"felt" | "back"} name
 * @param {string} legend
 * @param {string[]} values
 */
function swatches(name, legend, values) {
  const swatch = (/** @type {string} */ value) =>
    el("input", {
      type: "radio",
      name,
      class: `swatch swatch-${name}`,
      [`data-${name}`]: value,
      "aria-label": capitalise(value),
      checked: settings[name] === value,
      onchange: () => changeSettings({ [name]: value }),
    });
  return el("fieldset", { class: "field" }, el("legend", {}, legend), el("div", { class: "row" }, values.map(swatch)));
}
