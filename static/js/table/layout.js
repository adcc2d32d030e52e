/** Where piles and cards go on a table of any size. Lengths in capitals are in card widths. */

import { isFoundation, isTableau, pileIds } from "./position.js";

/** @import {Box, Pile, Lookup} from "./types.js" */

const CARD_HEIGHT = 1.4;
const WIDEST_CARD_PX = 150;
const NARROWEST_FULL_FACE_PX = 80;
const SLOTS_IN_A_SIDE_COLUMN = 4;
const FANNED_CARDS = 3;
/** The side arrangement is less familiar, so it is only for small cards that it makes this much larger. */
const SIDE_ADVANTAGE = 1.12;
/** In that arrangement, this much of a column sets the tableau apart on each side. */
const AISLE = 0.2;
/** How much of a covered card shows: at least its rank and suit, and more when there is room. */
const STRIPS = {
  full: { least: 0.225, up: 0.265, down: 0.12, gap: 0.12 },
  compact: { least: 0.385, up: 0.54, down: 0.17, gap: 0.08 },
};
/** On a tall table the strips grow: to a finger's width on a phone, and into the lower half of a tablet. */
const ROOMY_STRIPS = { phone: { up: 0.72, down: 0.27 }, tablet: { up: 0.56, down: 0.44 } };
/** What a large index takes of a card, from the top and from the left. */
const LARGE_INDEX = 0.5;
/** The stock goes to the foot only if the cards keep this much of their size. */
const FOOT_TOLERANCE = 0.93;
const THINNEST_DOWN = 0.045;
/** The stock looks thicker by one layer for each few cards. */
const STOCK_LAYER = { cards: 8, rise: 0.017 };
/** Cards are sized so that a pile with this many covered cards stays readable. */
const TALL_PILE = { up: 12, down: 6 };

/**
 * @typedef {object} Layout
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} gap Between columns.
 * @property {boolean} compact Whether cards are too small for full faces.
 * @property {Record<string, Box>} boxes For each pile. A tableau pile's box is its whole column.
 * @property {{x: number, y: number, cards: number}} fan The step between the waste's top cards, and how many show.
 * @property {{up: number, down: number}} strips How much of a covered card shows, where there is room.
 * @property {number} foot The height of the row at the foot of the table that holds the stock; else 0.
 */

/**
 * The stock and foundations go above the tableau or, on a wide and low table, either side of it.
 * @param {Lookup} lookup
 * @param {number} width
 * @param {number} height
 * @param {{mirrored?: boolean, stockAtThumb?: boolean, largeIndex?: boolean}} [options] On an upright screen the
 *   stock may go to the foot.
 * @returns {Layout}
 */
export function layOut(lookup, width, height, { mirrored = false, stockAtThumb = false, largeIndex = false } = {}) {
  const sideColumns = Math.ceil((1 + lookup.reserves) / SLOTS_IN_A_SIDE_COLUMN);
  const topColumns = Math.max(lookup.piles, lookup.reserves, lookup.suits.length + 3);
  const rowsAbove = lookup.reserves ? 2 : 1;
  const above = measure(width, height, topColumns, rowsAbove);
  const tall = measure(width, height, topColumns, rowsAbove + 1);
  const isUpright = width <= height;
  const isAtFoot = stockAtThumb && isUpright && tall.cardWidth >= FOOT_TOLERANCE * above.cardWidth;
  const beside = measure(width, height, sideColumns + lookup.piles + 1 + 2 * AISLE, 0);
  const isBeside = !isAtFoot && above.compact && beside.cardWidth > SIDE_ADVANTAGE * above.cardWidth;
  const grid = isAtFoot ? tall : isBeside ? beside : above;
  const layout = isBeside ? placeBeside(lookup, grid, sideColumns) : placeAbove(lookup, grid, largeIndex);
  const foot = isAtFoot ? moveStockToFoot(layout.boxes, grid) : 0;
  if (mirrored) {
    const shift = isBeside ? (1 - sideColumns) * grid.pitch : 0;
    for (const [pile, box] of Object.entries(layout.boxes))
      box.x = isTableau(pile) ? box.x + shift : width - box.x - box.width;
  }
  const phone = foot ? ROOMY_STRIPS.phone : STRIPS.compact;
  const { up, down } = grid.compact ? phone : isUpright ? ROOMY_STRIPS.tablet : STRIPS.full;
  return { ...grid, ...layout, foot, strips: { up: largeIndex ? Math.max(up, LARGE_INDEX) : up, down } };
}

/**
 * The largest cards that fit a grid, and that grid's lines.
 * @param {number} width
 * @param {number} height
 * @param {number} columns
 * @param {number} rowsAbove Rows of piles above the tableau.
 */
function measure(width, height, columns, rowsAbove) {
  const largest = (/** @type {typeof STRIPS.full} */ { least, gap }) => {
    const pile = CARD_HEIGHT + TALL_PILE.up * least + TALL_PILE.down * THINNEST_DOWN;
    const tall = rowsAbove * (CARD_HEIGHT + gap) + pile + 2 * gap;
    return Math.floor(Math.min(width / (columns * (1 + gap) + gap), height / tall));
  };
  const compact = largest(STRIPS.full) < NARROWEST_FULL_FACE_PX;
  const cardWidth = compact
    ? Math.min(largest(STRIPS.compact), NARROWEST_FULL_FACE_PX)
    : Math.min(largest(STRIPS.full), WIDEST_CARD_PX);
  const cardHeight = Math.round(cardWidth * CARD_HEIGHT);
  const gap = Math.min((width - columns * cardWidth) / (columns + 1), 0.26 * cardWidth);
  const margin = Math.round(cardWidth * (compact ? STRIPS.compact : STRIPS.full).gap);
  const pitch = cardWidth + gap;
  const left = (width - columns * pitch + gap) / 2;
  const bottom = height - margin;
  /** @type {(column: number, y: number, tall?: number) => Box} */
  const box = (column, y, tall = cardHeight) => ({
    x: Math.round(left + column * pitch),
    y: Math.round(y),
    width: cardWidth,
    height: tall,
  });
  return { cardWidth, cardHeight, compact, columns, gap, pitch, margin, bottom, box };
}

/** @typedef {ReturnType<typeof measure>} Grid */

/**
 * @param {Lookup} lookup
 * @param {Grid} grid
 * @param {boolean} largeIndex
 */
function placeAbove(lookup, { box, cardWidth, cardHeight, columns, margin, bottom, compact }, largeIndex) {
  const row = cardHeight + Math.max(margin, 10);
  const top = margin + (lookup.reserves ? 2 : 1) * row;
  const fan = {
    x: Math.floor(cardWidth * (largeIndex ? LARGE_INDEX : compact ? 0.48 : 0.44)),
    y: 0,
    cards: Math.min(lookup.draw_count, FANNED_CARDS),
  };
  /** @type {Layout["boxes"]} */
  const boxes = { stock: box(0, margin) };
  if (lookup.draws_to === "waste") boxes.waste = { ...box(1, margin), width: cardWidth + (fan.cards - 1) * fan.x };
  pileIds("f", lookup.suits.length).forEach(
    (pile, index, all) => (boxes[pile] = box(columns - all.length + index, margin)),
  );
  pileIds("r", lookup.reserves).forEach((pile, index) => (boxes[pile] = box(index, margin + row)));
  pileIds("t", lookup.piles).forEach((pile, index) => (boxes[pile] = box(index, top, bottom - top)));
  return { boxes, fan };
}

/**
 * The stock goes under the right thumb with the waste beside it, and the foundations to the middle of their row.
 * @param {Layout["boxes"]} boxes As `placeAbove` gave them.
 * @param {Grid} grid
 * @returns {number} The height of the new row.
 */
function moveStockToFoot(boxes, { box, cardHeight, columns, gap, margin, bottom }) {
  const y = bottom - 2 * margin - cardHeight;
  const shift = Math.round((boxes.f1.x - boxes.stock.x) / 2);
  for (const [pile, each] of Object.entries(boxes)) {
    if (isFoundation(pile)) each.x -= shift;
    if (isTableau(pile)) each.height = y - 2 * margin - each.y;
  }
  boxes.stock = box(columns - 1.25, y);
  if (boxes.waste) boxes.waste = { ...boxes.waste, x: Math.round(boxes.stock.x - 3 * gap - boxes.waste.width), y };
  return bottom + margin - y;
}

/**
 * @param {Lookup} lookup
 * @param {Grid} grid
 * @param {number} sideColumns How many columns the stock and reserves take.
 */
function placeBeside(lookup, { box, cardWidth, cardHeight, columns, margin, bottom, compact }, sideColumns) {
  const row = cardHeight + margin;
  const fan = {
    x: 0,
    y: Math.floor(cardWidth * (compact ? 0.44 : 0.265)),
    cards: Math.min(lookup.draw_count, FANNED_CARDS),
  };
  /** @type {Layout["boxes"]} */
  const boxes = {};
  ["stock", ...pileIds("r", lookup.reserves)].forEach((pile, index) => {
    boxes[pile] = box(Math.floor(index / SLOTS_IN_A_SIDE_COLUMN), margin + (index % SLOTS_IN_A_SIDE_COLUMN) * row);
  });
  if (lookup.draws_to === "waste") boxes.waste = box(0, 2 * margin + row, cardHeight + (fan.cards - 1) * fan.y);
  // Five or six foundations may have to overlap.
  const step = Math.min(row, (bottom - margin - cardHeight) / (lookup.suits.length - 1));
  pileIds("f", lookup.suits.length).forEach((pile, index) => {
    boxes[pile] = box(columns - 1, margin + index * step, Math.min(cardHeight, Math.floor(step - 2)));
  });
  pileIds("t", lookup.piles).forEach(
    (pile, index) => (boxes[pile] = box(sideColumns + AISLE + index, margin, bottom - margin)),
  );
  return { boxes, fan };
}

/**
 * Where each card of a pile lies within the pile's box, bottom card first.
 * @param {Layout} layout
 * @param {string} pile
 * @param {Pile} cards
 * @param {boolean} thoughtful Whether face-down cards must be readable too.
 * @returns {{x: number, y: number}[]}
 */
export function spread(layout, pile, { down, up }, thoughtful) {
  const all = [...down, ...up];
  if (pile === "waste") {
    const { x, y, cards } = layout.fan;
    const firstFanned = Math.max(0, all.length - cards);
    return all.map((_, index) => Math.max(0, index - firstFanned)).map((steps) => ({ x: steps * x, y: steps * y }));
  }
  if (pile === "stock") {
    const rise = (/** @type {number} */ index) =>
      Math.round(Math.floor(index / STOCK_LAYER.cards) * STOCK_LAYER.rise * layout.cardWidth);
    return all.map((_, index) => ({ x: -rise(index), y: -rise(index) }));
  }
  if (!isTableau(pile)) return all.map(() => ({ x: 0, y: 0 }));
  const hidden = thoughtful ? 0 : down.length;
  const step = columnSteps(layout, layout.boxes[pile].height, hidden, Math.max(0, all.length - hidden - 1));
  return all.map((_, index) => ({
    x: 0,
    y: Math.round(Math.min(index, hidden) * step.down + Math.max(0, index - hidden) * step.up),
  }));
}

/**
 * Face-down cards give up their room first; then face-up ones, as far as it takes to stay on the table.
 * @param {Layout} layout
 * @param {number} height
 * @param {number} downs
 * @param {number} ups Face-up cards with another on them.
 */
function columnSteps({ cardWidth, cardHeight, strips }, height, downs, ups) {
  const room = (height - cardHeight) / cardWidth;
  const down = Math.max(THINNEST_DOWN, Math.min(strips.down, (room - ups * strips.up) / (downs || 1)));
  const up = Math.max(THINNEST_DOWN, Math.min(strips.up, (room - downs * down) / (ups || 1)));
  return { down: down * cardWidth, up: up * cardWidth };
}
