/** The table as the server read it. What no reader can know, which end of a pile came first, the player can put right. */

import { drawFace } from "../../cards/face.js";
import { cardName } from "../../cards/names.js";
import { el } from "../../lib/dom.js";
import { button, note } from "../../lib/elements.js";
import { t } from "../../lib/messages.js";
import { placeName } from "./board.js";

/** @import {SolutionView} from "../../lib/api-types.js" */
/** @import {Card, Lookup} from "../../table/types.js" */
/** @import {Place} from "./draft.js" */
/** @typedef {{label: string, word: string, number: number, cards: Card[], down: number}} Part A line of `table`. */

/** @type {Record<string, Place["kind"]>} */
const KINDS = { Foundations: "home", Stock: "stock", Waste: "waste", Reserve: "reserve" };

/** @type {(table: string) => Part[]} */
const partsOf = (table) =>
  table.split("\n").map((line) => {
    const [label, rest] = line.split(":");
    const [word, number = 0] = label.split(" ");
    return { label, word, number: Number(number), cards: rest.match(/\w+/g) ?? [], down: rest.split("<").length - 1 };
  });

/** @type {(table: string, turnedWord: string) => string} The table with the parts of one label the other way round. */
export const turned = (table, turnedWord) =>
  partsOf(table)
    .map(({ label, word, cards, down }) => {
      const ordered = word === turnedWord ? cards.toReversed() : cards;
      return [`${label}:`, ...ordered.map((card, index) => (index < down ? `<${card}>` : card))].join(" ");
    })
    .join("\n");

/**
 * @param {Lookup} lookup
 * @param {SolutionView} solution
 * @param {(table: string) => unknown} onTurn
 */
export function reading(lookup, { table, deck }, onTurn) {
  const parts = partsOf(table).filter(({ word, cards }) => word === "Pile" || (KINDS[word] && cards.length));
  const laid = (/** @type {Card} */ card) =>
    el("span", { class: "laid", role: "img", "aria-label": cardName(lookup, card) }, drawFace(lookup, card, true));
  /** @type {(kind: Place["kind"], number: number, cards: Card[]) => HTMLElement | false} */
  const place = (kind, number, cards) =>
    cards.length > 0 &&
    el("div", { class: `place ${kind}`, role: "group", "aria-label": placeName({ kind, number }) }, cards.map(laid));
  const draw = (/** @type {Part} */ { word, number, cards, down }) => {
    const kind = KINDS[word];
    const title = el("small", { "aria-hidden": "true" }, kind ? placeName({ kind, number }) : number);
    if (kind) return el("div", {}, title, place(kind, number, cards));
    return el("div", {}, title, place("down", number, cards.slice(0, down)), place("up", number, cards.slice(down)));
  };
  /** @type {(word: string, label: string) => HTMLElement | false} */
  const turn = (word, label) =>
    parts.some((part) => part.word === word && part.cards.length > 1) &&
    button(label, () => onTurn(turned(table, word)), "small");
  const piles = el("div", { class: "tableau" }, parts.filter(({ word }) => word === "Pile").map(draw));
  // Once play has begun, a pile's face-down cards and its run show which way round it is.
  const turns = [
    (Boolean(deck) || lookup.all_face_up) && turn("Pile", t("Turn the piles round")),
    turn("Stock", t("Turn the stock round")),
    turn("Waste", t("Turn the waste round")),
  ];
  return el(
    "section",
    { class: "panel stack", "aria-label": t("The table as it was read") },
    el("h2", {}, t("The table as it was read")),
    note(t("The last card of each pile is on top, and the stock is drawn from its first card. Is this your table?")),
    el("div", { class: "board felt" }, piles, parts.filter(({ word }) => word !== "Pile").map(draw)),
    el("div", { class: "row" }, turns),
  );
}
