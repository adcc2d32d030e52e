/** Card faces, drawn on a 100 by 140 grid. Each kind has a full design, and a compact one for small cards. */

import { svg } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { indexOf, TRUMP_TITLES, trumpNumber } from "./names.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Card, Lookup} from "../table/types.js" */
/** @typedef {{card: Card, mark: string, sign: string, number: number | null}} Marks A court may have a number too. */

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
export const drawFace = (lookup, card, compact) =>
  drawMarks({ card, ...indexOf(lookup, card), number: rankAmongTrumps(lookup, card) }, settings.face, compact);

/** @type {(marks: Marks, face: string, compact: boolean) => SVGElement} */
export function drawMarks(marks, face, compact) {
  const draw = (DESIGNS[face] ?? DESIGNS.standard)[compact ? "compact" : "full"];
  const attributes = { class: `face face-${face} ink-${marks.sign}`, viewBox: "0 0 100 140", "aria-hidden": "true" };
  return svg("svg", attributes, draw(marks));
}

/** @type {Record<string, Record<"full" | "compact", (marks: Marks) => Child>>} */
const DESIGNS = {
  standard: {
    full: (marks) => [bothWays(() => fullIndex(marks)), fullPicture(marks), courtNumber(marks, 84, 19)],
    compact: (marks) => [compactIndex(marks), compactPicture(marks, 91, () => portrait(marks.card, 95.5, 73))],
  },
  large: { full: largeFace, compact: largeFace },
  traditional: {
    full: (marks) => [bothWays(() => cornerIndex(marks)), traditionalPicture(marks), courtNumber(marks, 50, 13)],
    compact: (marks) => [compactIndex(marks), compactPicture(marks, 91, () => doubleCourt(marks.card, 88, 80, 96))],
  },
};

const narrowedTo = (/** @type {number} */ textLength) => ({ textLength, lengthAdjust: "spacingAndGlyphs" });

const bothWays = (/** @type {() => Child} */ draw) => [draw(), svg("g", { transform: "rotate(180 50 70)" }, draw())];

/** @type {(marks: Marks, x: number, y: number) => Child} */
const courtNumber = ({ number }, x, y) =>
  number && svg("text", { x, y, "font-size": 15, "text-anchor": "middle" }, number);

/** The style sheet shrinks the index of a card that is covered too closely to show it whole. */
function largeFace(/** @type {Marks} */ marks) {
  const { card, mark, sign, number } = marks;
  const width = number ? 34 : mark.length > 1 && 47;
  const index = [
    svg("text", { x: width ? 2 : 6, y: 45, "font-size": 56, ...(width && narrowedTo(width)) }, mark),
    number && svg("text", { x: 38, y: 43, "font-size": 40, ...narrowedTo(30) }, number),
    drawing(`sign-${sign}`, number ? 84 : 75, 25, number ? 28 : 41),
  ];
  return [svg("g", { class: "index" }, index), compactPicture(marks, 95, () => portrait(card, 97, 70))];
}

/** @param {Marks} marks */
function compactIndex({ mark, sign, number }) {
  const isWide = mark.length > 1;
  return [
    svg("text", { x: isWide || number ? 4 : 8, y: 32.5, "font-size": 40, ...(isWide && narrowedTo(44)) }, mark),
    number && svg("text", { x: 38, y: 31, "font-size": 32, ...narrowedTo(30) }, number),
    drawing(`sign-${sign}`, number ? 84 : 76, 19.5, number ? 26 : 29),
  ];
}

/** @type {(marks: Marks, y: number, court: () => Child) => Child} */
function compactPicture({ card, sign }, y, court) {
  const trump = trumpNumber(card);
  const figure = isCourt(card)
    ? court()
    : trump === null
      ? drawing(`sign-${sign}`, 50, y, 70)
      : drawing(`trump-${trump}`, 50, y, 72, { class: "emblem" });
  return [svg("g", { class: "figure" }, figure), drawing(`sign-${sign}`, 24, y - 22, 38, { class: "side-sign" })];
}

const isCourt = (/** @type {Card} */ card) => "JNQK".includes(card[0]);

/** @param {Marks} marks */
function fullIndex({ mark, sign }) {
  const isWide = mark.length > 1;
  const text = { x: isWide ? 16.5 : 14, y: 20, "font-size": 21, "text-anchor": "middle" };
  return [
    svg("text", { ...text, "letter-spacing": isWide && -1.5 }, mark),
    drawing(`sign-${sign}`, isWide ? 36.5 : 31, 13, 14.5),
  ];
}

/** The sign is under the rank, as on real cards, and in the other corner too, which shows on a covered card. */
const cornerIndex = (/** @type {Marks} */ { mark, sign }) => [
  svg(
    "text",
    { x: 10, y: 19.5, "font-size": 21, "text-anchor": "middle", ...(mark.length > 1 && narrowedTo(17)) },
    mark,
  ),
  drawing(`sign-${sign}`, 90.5, 12.5, 13.5),
  drawing(`sign-${sign}`, 9.5, 32.5, 12),
];

/** @param {Marks} marks */
function fullPicture(marks) {
  const { card, sign } = marks;
  const frame = svg("path", { class: "frame", d: "M12 114V41q0-14 14-14h48q14 0 14 14v73z" });
  if (isCourt(card)) return [frame, portrait(card, 70, 72)];
  if (trumpNumber(card) !== null) return [frame, emblem(card, 9)];
  return card[0] === "A" ? ace(sign) : pips(marks, 22, 1);
}

/** @param {Marks} marks */
function traditionalPicture(marks) {
  const { card, sign } = marks;
  if (isCourt(card)) return doubleCourt(card, 70, 63, 108);
  if (trumpNumber(card) !== null) return [frameOf(70, 63, 96), emblem(card, 7.5)];
  return card[0] === "A" ? ace(sign) : pips(marks, 18, 1.35);
}

const ace = (/** @type {string} */ sign) => [
  svg("circle", { class: "halo", cx: 50, cy: 70, r: 34 }),
  drawing(`sign-${sign}`, 50, 70, 44),
];

/** @type {(card: Card, titleSize: number) => Child} A trump's picture and title. */
function emblem(card, titleSize) {
  const trump = Number(trumpNumber(card));
  const title = { class: "title", x: 50, y: 104, "font-size": titleSize, "text-anchor": "middle" };
  return [
    drawing(`trump-${trump}`, 50, 62, 52, { class: "emblem" }),
    svg("text", title, `${trump} ${TRUMP_TITLES[trump]}`),
  ];
}

/** @type {(marks: Marks, reach: number, stretch: number) => Child} How far out the columns are, and how tall. */
function pips({ card, sign }, reach, stretch) {
  const { outer, middle } = PIPS[card[0] === "T" ? 10 : card[0]];
  const size = outer.length > 3 ? 19.5 : 22;
  const pip = (/** @type {number} */ x, /** @type {number} */ height) => {
    const y = 70 + (height - 70) * stretch;
    return drawing(`sign-${sign}`, x, y, size, { transform: y > 70 && `rotate(180 ${x} ${y})` });
  };
  return [outer.map((y) => [pip(50 - reach, y), pip(50 + reach, y)]), middle.map((y) => pip(50, y))];
}

/** @type {(y: number, width: number, height: number) => SVGElement} */
const frameOf = (y, width, height) =>
  svg("rect", { class: "frame", x: 50 - width / 2, y: y - height / 2, width, height });

/** @type {(card: Card, y: number, width: number, height: number) => Child} Two suits face left, and two right. */
function doubleCourt([letter, suit], y, width, height) {
  const [left, top] = [50 - width / 2, y - height / 2];
  const sign = (/** @type {number} */ turn) =>
    drawing(`sign-${suit}`, left + 8, top + 9, 12, { transform: `rotate(${turn} 50 ${y})` });
  const figure = [`double-${letter}`, `held-${letter === "Q" ? letter : suit}`].map((id) =>
    drawing(id, 50, y, width, { height, class: "court" }),
  );
  const transform = "DC".includes(suit) && "matrix(-1 0 0 1 100 0)";
  return svg("g", { transform }, figure, sign(0), sign(180), frameOf(y, width, height));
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
