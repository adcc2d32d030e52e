/** The settings dialog. Each change takes effect at once. */

import { openDialog } from "../../lib/dialog.js";
import { byId, el } from "../../lib/dom.js";
import { button } from "../../lib/elements.js";
import { selectField, switchField } from "../../lib/forms.js";
import { icon } from "../../lib/icons.js";
import { inContext, t } from "../../lib/messages.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { playSound } from "../sound.js";

/** @import {Settings} from "../../lib/settings.js" */

/** @type {[string, string][]} */
const THEMES = [
  ["auto", t("Same as this device")],
  ["light", t("Light")],
  ["dark", t("Dark")],
];

/** @param {() => unknown} showKeys */
export function openSettings(showKeys) {
  const look = () => [
    swatches("felt", t("Felt"), { green: t("Green"), blue: t("Blue"), wine: t("Wine"), slate: t("Slate") }),
    swatches("back", t("Card backs"), { crimson: t("Crimson"), navy: t("Navy"), teal: t("Teal"), night: t("Night") }),
    selectField(inContext("light or dark", "Theme"), THEMES, settings.theme, (theme) => changeSettings({ theme })),
    toggle("fourColour", t("Four-colour deck"), t("Orange diamonds and blue clubs.")),
    toggle("leftHanded", t("Left-handed layout"), t("The stock and the foundations swap sides.")),
    toggle("stockAtThumb", t("Stock at the bottom"), t("On an upright phone, within reach of your thumb.")),
  ];
  const play = () => [
    toggle("tapMoves", t("A tap moves the card"), t("When off, tap a card and then where it should go.")),
    toggle(
      "doubleClickGuard",
      t("A double click plays one card"),
      t("When off, every click or tap counts, however quick."),
    ),
    toggle("autoPlay", t("Auto-play safe cards"), t("Cards that can no longer help go up by themselves.")),
    toggle("autoFinish", t("Finish automatically"), t("When off, a Finish button appears.")),
    toggle("showTimer", t("Show the timer")),
    switchField(t("Sound"), "", settings.sound, (sound) => {
      changeSettings({ sound });
      playSound("deal");
    }),
    toggle("reduceMotion", t("Reduce motion")),
    toggle("letterKeys", t("Letter and number keys"), t("Arrows, Space and Enter always work.")),
    button([icon("keys"), t("Keys")], showKeys, "small"),
  ];
  const body = () => [
    el("div", { class: "columns" }, el("div", { class: "stack" }, look()), el("div", { class: "stack" }, play())),
    el("div", { class: "site-footer" }, ...byId("site-footer").cloneNode(true).childNodes),
  ];
  openDialog(t("Settings"), body, { className: "wide settings" });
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
 * @param {Record<string, string>} labels By value.
 */
function swatches(name, legend, labels) {
  const swatch = (/** @type {string} */ value) =>
    el("input", {
      type: "radio",
      name,
      class: `swatch swatch-${name}`,
      [`data-${name}`]: value,
      "aria-label": labels[value],
      checked: settings[name] === value,
      onchange: () => changeSettings({ [name]: value }),
    });
  const row = el("div", { class: "row" }, Object.keys(labels).map(swatch));
  return el("fieldset", { class: "field" }, el("legend", {}, legend), row);
}
