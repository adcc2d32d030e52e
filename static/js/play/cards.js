/** Keeping the cards, which draw themselves, true to a game's state: their places and marks, sounds and announcements. */

import { cardsHome, packSize } from "../table/position.js";
import { Table } from "../table/table.js";
import { describeTop } from "../table/words.js";
import { cursorSpot } from "./cursor.js";
import { heldTargets } from "./hand.js";
import { announce } from "./notices.js";
import { playMove, playSound } from "./sound.js";
import { isPlaying, onChange, versionOf, watch } from "./state.js";

/** @import {Position} from "../table/types.js" */
/** @import {State} from "./types.js" */

/** @param {State} state */
export function mountCards(state) {
  const { signal } = state;
  const table = new Table(state.shown.position, { thoughtful: state.game.rules.thoughtful, playable: true, signal });
  if (versionOf(state) === 0 && isPlaying(state)) {
    table.element.addEventListener("mount", () => table.deal(), { once: true });
    playSound("deal");
  }

  onChange(() => {
    showPosition(table, state.finishing ?? state.shown.position);
    showMarks(table, state);
  }, signal);
  const cardsMeant = () => state.remark?.cards;
  watch(cardsMeant, (cards) => table.markCards(cards ?? []), signal);
  const sayMove = (/** @type {State["lastMove"]} */ last) => {
    if (!last) return;
    announce(last.words);
    playMove(last.move, cardsHome(state.shown.position).length / packSize(state.lookup));
  };
  const showRefusal = (/** @type {State["remark"]} */ remark) => {
    if (remark?.isRefusal) playSound("refusal");
    for (const sprite of remark?.spot ? table.spritesFrom(remark.spot) : []) sprite.shake();
  };
  watch(() => state.lastMove, sayMove, signal);
  watch(() => state.remark, showRefusal, signal);
  return table;
}

/** @type {(table: Table, position: Position) => void} */
function showPosition(table, position) {
  const before = table.position;
  if (position === before || JSON.stringify(position.piles) === JSON.stringify(before.piles)) return;
  table.show(position);
  for (const [pile, { up }] of Object.entries(position.piles)) {
    if (up.at(-1) && before.piles[pile].up.at(-1) === null) announce(describeTop(position, pile));
  }
}

/** @type {(table: Table, state: State) => void} */
function showMarks(table, state) {
  const cursor = cursorSpot(state);
  table.mark("held", state.held);
  table.mark("target", null, heldTargets(state));
  table.mark("cursor", cursor, cursor ? [] : [state.cursor.pile], 1);
  table.markMove(state.remark?.move);
}
