/** Showing a game's state: its cards and their marks, its sounds and announcements, and the line of facts. */

import { indexOf, rankWord } from "../cards/names.js";
import { byId } from "../lib/dom.js";
import { formatDuration, formatNumber } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { island, mount } from "../lib/patch.js";
import { settings } from "../lib/settings.js";
import { baseIsOpen, baseOf } from "../table/lookup.js";
import { cardsHome } from "../table/position.js";
import { Table } from "../table/table.js";
import { describeTop } from "../table/words.js";
import { cursorSpot } from "./cursor.js";
import { heldTargets } from "./hand.js";
import { announce } from "./notices.js";
import { playMove, playSound } from "./sound.js";
import { elapsedMs, isPlaying, onChange, scoreOf, versionOf, watch } from "./state.js";

/** @import {Position} from "../table/types.js" */
/** @import {State} from "./types.js" */

const OVERLAY = byId("overlay");

/** @param {State} state */
export function mountView(state) {
  const { signal } = state;
  const table = new Table(state.shown.position, { thoughtful: state.game.rules.thoughtful, playable: true, signal });
  mount(byId("table"), () => [table.cards(), island(OVERLAY)], signal);
  mount(byId("ribbon-place"), table.ribbon, signal);
  if (versionOf(state) === 0 && isPlaying(state)) {
    table.deal();
    playSound("deal");
  }

  onChange(() => {
    showPosition(table, state.finishing ?? state.shown.position);
    showMarks(table, state);
    showFacts(state);
    Object.assign(byId("table").dataset, { status: state.game.status, version: state.game.version });
    document.body.classList.toggle("busy", state.request !== null);
  }, signal);
  const cardsMeant = () => state.remark?.cards;
  watch(cardsMeant, (cards) => table.markCards(cards ?? []), signal);
  const sayMove = (/** @type {State["lastMove"]} */ last) => {
    if (!last) return;
    announce(last.words);
    playMove(last.move, cardsHome(state.shown.position).length / Object.keys(state.lookup.faces).length);
  };
  const showRefusal = (/** @type {State["remark"]} */ remark) => {
    if (remark?.isRefusal) playSound("refusal");
    for (const sprite of remark?.spot ? table.spritesFrom(remark.spot) : []) sprite.shake();
  };
  watch(() => state.lastMove, sayMove, signal);
  watch(() => state.remark, showRefusal, signal);
  watch(() => `${settings.leftHanded} ${settings.stockAtThumb}`, table.refit.bind(table), signal);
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

/** @param {State} state */
function showFacts(state) {
  const { game, lookup } = state;
  const { position } = state.shown;
  const passes = lookup.passes ?? 0;
  const base = position.baseRank !== null && rankWord(indexOf(lookup, baseOf(position).starts[0]).rank);
  const facts = {
    base: baseIsOpen(position) ? t("any") : base,
    pass: passes > 1 && position.piles.waste && t("{pass} of {passes}", { pass: position.pass, passes }),
    score: game.rules.scoring !== "none" && formatNumber(scoreOf(state)),
    moves: formatNumber(versionOf(state)),
    time: settings.showTimer && formatDuration(elapsedMs(state)),
  };
  for (const [id, value] of Object.entries(facts)) {
    const element = document.getElementById(id);
    if (!element) continue; // a puzzle's page has none of them
    element.parentElement?.toggleAttribute("hidden", !value);
    if (element.textContent !== (value || "")) element.textContent = value || "";
  }
}
