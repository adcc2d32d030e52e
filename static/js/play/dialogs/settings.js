/** The settings dialog. Each change takes effect at once. */

import { hasFace, loadFace } from "../../cards/art.js";
import { drawMarks } from "../../cards/face.js";
import { RANK_LETTERS } from "../../cards/names.js";
import { tabRow } from "../../lib/choice.js";
import { openDialog } from "../../lib/dialog.js";
import { byId, el } from "../../lib/dom.js";
import { button } from "../../lib/elements.js";
import { selectField, switchField } from "../../lib/forms.js";
import { icon } from "../../lib/icons.js";
import { inContext, t } from "../../lib/messages.js";
import { redraw } from "../../lib/patch.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { playSound } from "../sound.js";

/** @import {Settings} from "../../lib/settings.js" */

/** @type {[string, string][]} */
const THEMES = [
  ["auto", t("Same as this device")],
  ["light", t("Light")],
  ["dark", t("Dark")],
];

const FACES = { standard: t("Standard"), large: t("Large index"), traditional: t("Traditional") };
const TEXT_SIZES = { normal: t("Normal"), large: t("Large"), largest: t("Largest") };

/** @param {() => unknown} showKeys */
export function openSettings(showKeys) {
  // With no network, a face that was never fetched cannot be chosen.
  for (const face of Object.keys(FACES)) loadFace(face).then(redraw, () => {});
  const look = () => [
    el(
      "fieldset",
      { class: "field" },
      el("legend", {}, t("Card faces")),
      el("div", { class: "faces" }, Object.entries(FACES).map(faceOption)),
    ),
    el(
      "div",
      { class: "field" },
      el("span", { "aria-hidden": "true" }, t("Text size")),
      tabRow(t("Text size"), TEXT_SIZES, settings.textSize, (textSize) => changeSettings({ textSize })),
    ),
    swatches("felt", t("Felt"), { green: t("Green"), blue: t("Blue"), wine: t("Wine"), slate: t("Slate") }),
    swatches("back", t("Card backs"), { crimson: t("Crimson"), navy: t("Navy"), teal: t("Teal"), night: t("Night") }),
    selectField(inContext("light or dark", "Theme"), THEMES, settings.theme, (theme) => changeSettings({ theme })),
    toggle("fourColour", t("Four-colour deck"), t("Orange diamonds and blue clubs.")),
    toggle("leftHanded", t("Left-handed layout"), t("The stock and the foundations swap sides.")),
    toggle("stockAtThumb", t("Stock at the bottom"), t("On an upright phone or tablet, within reach of your thumb.")),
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

/** @param {[string, string]} option A kind of face, and its label. */
function faceOption([face, label]) {
  const isReady = hasFace(face);
  const sample = isReady && drawMarks({ card: "QH", mark: RANK_LETTERS.Q, sign: "H", number: null }, face, false);
  const input = el("input", {
    type: "radio",
    name: "face",
    class: "swatch",
    checked: settings.face === face,
    disabled: !isReady,
    onchange: () => changeSettings({ face }),
  });
  return el("label", {}, input, sample, el("span", {}, label));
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
