/** The sheets of drawings that faces refer to. Each is fetched only once something needs it. */

import { svg } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { settings } from "../lib/settings.js";
import { trumpNumber } from "./names.js";

/** @import {Lookup} from "../table/types.js" */

const SHEETS = {
  signs: new URL("../../art/signs.svg", import.meta.url),
  cards: new URL("../../art/cards.svg", import.meta.url),
  traditional: new URL("../../art/traditional.svg", import.meta.url),
  tarot: new URL("../../art/tarot.svg", import.meta.url),
};

const isLoaded = (/** @type {string} */ name) => document.getElementById(`sheet-${name}`) !== null;
const courtsOf = (/** @type {string} */ face) => (face === "traditional" ? "traditional" : "cards");

/** @param {keyof typeof SHEETS} name */
async function loadSheet(name) {
  if (isLoaded(name)) return;
  const response = await fetch(SHEETS[name]);
  if (!response.ok) throw new Error(t("The cards could not be loaded. Please reload the page."));
  const sheet = new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
  const attributes = { id: `sheet-${name}`, class: "visually-hidden", "aria-hidden": "true" };
  if (!isLoaded(name)) document.body.append(svg("svg", attributes, [...sheet.children]));
}

/** Load what the usual pack needs, in one kind of face. */
export const loadFace = (face = settings.face) => Promise.all([loadSheet("signs"), loadSheet(courtsOf(face))]);

export const hasFace = (/** @type {string} */ face) => isLoaded("signs") && isLoaded(courtsOf(face));

/** Load what a pack needs. */
export async function loadArt(/** @type {Lookup} */ lookup) {
  const hasTrumps = Object.keys(lookup.faces).some((card) => trumpNumber(card) !== null);
  await Promise.all([loadFace(), hasTrumps && loadSheet("tarot")]);
}

/** The files of the art on this page, for the service worker to keep. */
export const artInUse = () =>
  [...Object.keys(SHEETS).filter(isLoaded), `back-${settings.back}`].map((name) => `${name}.svg`);
