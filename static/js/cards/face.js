/** Card faces, drawn on a 100 by 140 grid: a full one with pips and portraits, and a compact one for small screens. */

import { svg } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { indexOf, TRUMP_TITLES, trumpNumber } from "./names.js";

/** @import {Card, Lookup} from "../table/types.js" */

const SHEETS = {
  cards: new URL("../../art/cards.svg", import.meta.url),
  tarot: new URL("../../art/tarot.svg", import.meta.url),
};

/** For each number card, the heights of the pips in its two outer columns and in its middle one. */
const PIPS = /** @type {Record<string, {outer: number[], middle: number[]}>} */ ({
  2: { outer: [], middle: [40, 100] },
  3: { outer: [], middle: [40, 70, 100] },
  4: { outer: [40, 100], middle: [] },
  5: { outer: [40, 100], middle: [70] },
  6: { outer: [40, 70, 100], middle: [] },
  7: { outer: [40, 70, 100], middle: [55] },
  8: { outer: [40, 70, 100], middle: [55, 85] },
  9: { outer: [38, 59.3, 80.7, 102], middle: [70] },
  10: { outer: [38, 59.3, 80.7, 102], middle: [48.7, 91.3] },
});

/**
 * Put a sheet of drawings into the page, once, for faces to refer to.
 * @param {keyof typeof SHEETS} name
 */
export async function loadSheet(name) {
  const id = `sheet-${name}`;
  if (document.getElementById(id)) return;
  const response = await fetch(SHEETS[name]);
  if (!response.ok) throw new Error(t("The cards could not be loaded. Please reload the page."));
  const sheet = new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
  if (document.getElementById(id)) return;
  document.body.append(svg("svg", { id, class: "visually-hidden", "aria-hidden": "true" }, [...sheet.children]));
}

/**
 * Load the drawings that a pack needs.
 * @param {Lookup} lookup
 */
export async function loadArt(lookup) {
  const hasTrumps = Object.keys(lookup.faces).some((card) => trumpNumber(card) !== null);
  await Promise.all([loadSheet("cards"), hasTrumps && loadSheet("tarot")]);
}

/**
 * @param {string} id
 * @param {number} x The centre.
 * @param {number} y
 * @param {number} width
 * @param {Record<string, string | number | false>} [attributes]
 */
function drawing(id, x, y, width, attributes = {}) {
  const height = Number(attributes.height ?? width);
  return svg("use", { href: `#${id}`, x: x - width / 2, y: y - height / 2, width, height, ...attributes });
}

/**
 * A suit's sign on its own.
 * @param {string} sign
 */
export function signIcon(sign) {
  return svg(
    "svg",
    { class: "sign", viewBox: "0 0 20 20", "aria-hidden": "true" },
    drawing(`sign-${sign}`, 10, 10, 20),
  );
}

/**
 * @param {Lookup} lookup
 * @param {Card} card
 * @param {boolean} compact
 */
export function drawFace(lookup, card, compact) {
  const { mark, sign } = indexOf(lookup, card);
  const number = rankAmongTrumps(lookup, card);
  const parts = compact
    ? [compactIndex(mark, sign, number), compactPicture(card, sign)]
    : [
        fullIndex(mark, sign, false),
        fullIndex(mark, sign, true),
        fullPicture(card, sign),
        number && svg("text", { x: 93, y: 18, "font-size": 13, "text-anchor": "end" }, number),
      ];
  return svg("svg", { class: `face ink-${sign}`, viewBox: "0 0 100 140", "aria-hidden": "true" }, ...parts);
}

/**
 * @param {string} rank
 * @param {string} sign
 * @param {number | null} number A court's, which goes between them.
 */
function compactIndex(rank, sign, number) {
  const narrowedTo = (/** @type {number} */ textLength) => ({ textLength, lengthAdjust: "spacingAndGlyphs" });
  const isWide = rank.length > 1;
  return [
    svg("text", { x: isWide || number ? 4 : 8, y: 32.5, "font-size": 40, ...(isWide && narrowedTo(44)) }, rank),
    number && svg("text", { x: 38, y: 31, "font-size": 32, ...narrowedTo(30) }, number),
    drawing(`sign-${sign}`, number ? 84 : 76, 19.5, number ? 26 : 29),
  ];
}

/**
 * @param {Card} card
 * @param {string} sign
 */
function compactPicture(card, sign) {
  const trump = trumpNumber(card);
  const figure =
    card[0] in PIPS || "AT".includes(card[0])
      ? drawing(`sign-${sign}`, 50, 91, 70)
      : trump === null
        ? portrait(card, 95.5, 73)
        : drawing(`trump-${trump}`, 50, 91, 72, { class: "emblem" });
  return [svg("g", { class: "figure" }, figure), drawing(`sign-${sign}`, 24, 66, 38, { class: "side-sign" })];
}

/**
 * @param {string} rank
 * @param {string} sign
 * @param {boolean} upsideDown
 */
function fullIndex(rank, sign, upsideDown) {
  const isWide = rank.length > 1;
  return svg(
    "g",
    { transform: upsideDown && "rotate(180 50 70)" },
    svg(
      "text",
      { x: isWide ? 16.5 : 14, y: 20, "font-size": 21, "text-anchor": "middle", "letter-spacing": isWide && -1.5 },
      rank,
    ),
    drawing(`sign-${sign}`, isWide ? 36.5 : 31, 13, 14.5),
  );
}

/**
 * @param {Card} card
 * @param {string} sign
 */
function fullPicture(card, sign) {
  const trump = trumpNumber(card);
  if (trump !== null) {
    return [
      ...frame(),
      drawing(`trump-${trump}`, 50, 62, 52, { class: "emblem" }),
      svg(
        "text",
        { class: "title", x: 50, y: 104, "font-size": 9, "text-anchor": "middle" },
        `${trump} ${TRUMP_TITLES[trump]}`,
      ),
    ];
  }
  if (card[0] === "A") {
    return [svg("circle", { class: "halo", cx: 50, cy: 70, r: 34 }), drawing(`sign-${sign}`, 50, 70, 44)];
  }
  const pips = PIPS[card[0] === "T" ? 10 : card[0]];
  if (!pips) return [...frame(), ...portrait(card, 70, 72)];
  const size = pips.outer.length > 3 ? 19.5 : 22;
  const pip = (/** @type {number} */ x, /** @type {number} */ y) =>
    drawing(`sign-${sign}`, x, y, size, { transform: y > 70 && `rotate(180 ${x} ${y})` });
  return [...pips.outer.flatMap((y) => [pip(28, y), pip(72, y)]), ...pips.middle.map((y) => pip(50, y))];
}

function frame() {
  return [svg("path", { class: "frame", d: "M12 114V41q0-14 14-14h48q14 0 14 14v73z" })];
}

/**
 * A court card's figure, with the sign of its own suit on its chest.
 * @param {Card} card
 * @param {number} y
 * @param {number} width
 */
function portrait(card, y, width) {
  const [letter, sign] = card;
  const scale = width / 72;
  return [
    drawing(`court-${letter}`, 50, y, width, { height: 88 * scale }),
    drawing(`sign-${sign}`, 50, y + 34 * scale, 13 * scale),
  ];
}

/**
 * Where numbered trumps go on court cards, a court card also shows its number.
 * @param {Lookup} lookup
 * @param {Card} card
 */
function rankAmongTrumps(lookup, card) {
  const { rank, colour } = lookup.faces[card];
  const needed =
    rank > 10 && colour !== "either" && Object.values(lookup.faces).some((face) => face.colour === "either");
  return needed ? rank : null;
}
