/** Laying out a table by tapping cards: the felt, a key for each card, and undo. */

import { signIcon } from "../../cards/face.js";
import { cardName, indexOf, suitName } from "../../cards/names.js";
import { el } from "../../lib/dom.js";
import { button, note } from "../../lib/elements.js";
import { icon } from "../../lib/icons.js";
import { selectField } from "../../lib/forms.js";
import { listed, plural, t } from "../../lib/messages.js";
import { recallEntry, rememberEntry } from "../../lib/storage.js";
import { drawBoard, placeHint, placeName } from "./board.js";
import { currentPlace, draftText, emptyDraft, goTo, hasRoom, moveOn, put, takeBack, unplaced } from "./draft.js";
import { movedByArrows, onTypedCard } from "./keys.js";

/** @import {Card} from "../../table/types.js" */
/** @import {Draft, Place, Plan} from "./draft.js" */

const STORED = "solve-drafts";
const KEPT_TABLES = 4;
const KEPT_STEPS = 150;

/** It belongs in the page's state. */
export class Editor {
  #plan;
  #onChange;
  /** Rule sets of one shape share a draft, so changing from Draw 3 to Draw 1 keeps the cards. */
  #shape;
  /** @type {Draft[]} Each step so far, for undo. */
  #drafts;
  /** @type {Card[]} The cards that the last step put down. */
  #placed = [];
  #onKey = onTypedCard((card) => this.#put(card));

  /**
   * @param {Plan} plan
   * @param {(isFinished: boolean) => void} onChange Called at each step, with whether it placed the last card.
   */
  constructor(plan, onChange) {
    this.#plan = plan;
    this.#onChange = onChange;
    this.#shape = JSON.stringify([plan.places, plan.lookup.suits]);
    this.#drafts = recallEntry(STORED, this.#shape) ?? [emptyDraft(plan)];
  }

  get #draft() {
    const draft = this.#drafts[this.#drafts.length - 1];
    // The draft may come from rules with more passes, and where they have no limit the pass does not matter.
    return { ...draft, pass: Math.min(draft.pass, this.#plan.lookup.passes ?? 1) };
  }

  /** The table as text, whole or not. */
  get text() {
    return draftText(this.#plan, this.#draft);
  }

  /** The table as text. Throws while a card is missing. */
  read() {
    const { length } = unplaced(this.#plan, this.#draft);
    if (!length) return this.text;
    throw new Error(
      plural(
        "The solver needs every card, and {count} is still to place.",
        "The solver needs every card, and {count} are still to place.",
        length,
      ),
    );
  }

  view() {
    const [plan, draft] = [this.#plan, this.#draft];
    const board = drawBoard(plan, draft, (place, card) => this.#press(place, card));
    const picker = el("div", { class: "picker" }, this.#bar(), this.#keys());
    const passes = Array.from({ length: plan.isFresh ? 1 : (plan.lookup.passes ?? 1) }, (_, index) => index + 1);
    const options = passes.map((pass) => /** @type {[number, string]} */ ([pass, String(pass)]));
    const choose = (/** @type {number} */ pass) => this.#step({ ...draft, pass });
    const help = t("Tap a card on the table to take it back, or a gap to go there. You can also type cards, as 7h.");
    const clear = button(t("Clear the table"), () => this.#step(emptyDraft(plan)), "small");
    return [
      el("div", { class: "editor", onkeydown: this.#onKey }, board, picker),
      passes.length > 1 && selectField(t("Pass through the stock"), options, draft.pass, choose),
      el("div", { class: "offer" }, note(help), clear),
    ];
  }

  #bar() {
    const [plan, draft] = [this.#plan, this.#draft];
    const [place, left] = [currentPlace(plan, draft), unplaced(plan, draft)];
    const cards = listed(this.#placed.map((card) => cardName(plan.lookup, card)));
    const prompt = [
      cards && el("span", { class: "visually-hidden" }, t("Placed: {cards}.", { cards })),
      el("strong", {}, left.length ? placeName(place) : t("Every card is placed")),
      left.length > 0 && el("small", {}, placeHint(plan, place)),
    ];
    const undo = { "aria-label": t("Undo"), title: t("Undo"), "aria-disabled": String(this.#drafts.length < 2) };
    return el(
      "div",
      { class: "picker-bar", "data-repeats": true },
      el("p", { class: "prompt", role: "status" }, prompt),
      button(icon("undo"), () => this.#drafts.length > 1 && this.#keep(this.#drafts.slice(0, -1)), "icon-only", undo),
      !plan.isFresh && button(t("Next"), () => this.#step(moveOn(plan, this.#draft))),
    );
  }

  #keys() {
    const [plan, draft, { lookup }] = [this.#plan, this.#draft, this.#plan];
    const usable = hasRoom(draft, currentPlace(plan, draft)) ? unplaced(plan, draft) : [];
    const key = (/** @type {Card} */ card) => {
      const { mark, sign } = indexOf(lookup, card);
      const attributes = {
        class: `ink-${sign}`,
        value: card,
        tabindex: card === lookup.suits[0][0] ? 0 : -1,
        "aria-label": cardName(lookup, card),
        "aria-disabled": String(!usable.includes(card)),
        onclick: () => this.#put(card),
      };
      return el("button", attributes, mark, signIcon(sign));
    };
    const suits = lookup.suits.map((cards, suit) =>
      el("div", { class: "suit", role: "group", "aria-label": suitName(lookup, suit) }, cards.map(key)),
    );
    const attributes = {
      class: `card-keys ${suits.length > 4 ? "with-trumps" : ""}`,
      role: "group",
      "aria-label": t("Cards to place"),
    };
    return el("div", { ...attributes, ...movedByArrows(".suit") }, suits);
  }

  /** @param {Card} card */
  #put(card) {
    const draft = this.#draft;
    const next = put(this.#plan, draft, card);
    if (next !== draft) this.#step(next);
  }

  /** @type {(place: Place, card: Card | null) => void} */
  #press({ id }, card) {
    this.#step(card ? takeBack(this.#draft, id, card) : goTo(this.#draft, id));
    /** @type {HTMLElement | null} */ (document.querySelector(".card-keys [tabindex='0']"))?.focus({
      preventScroll: true,
    });
  }

  /** @param {Draft} draft */
  #step(draft) {
    const left = unplaced(this.#plan, draft);
    const placed = unplaced(this.#plan, this.#draft).filter((card) => !left.includes(card));
    this.#keep([...this.#drafts, draft].slice(-KEPT_STEPS), placed);
  }

  /** @type {(drafts: Draft[], placed?: Card[]) => void} */
  #keep(drafts, placed = []) {
    [this.#drafts, this.#placed] = [drafts, placed];
    rememberEntry(STORED, this.#shape, drafts, KEPT_TABLES);
    this.#onChange(placed.length > 0 && !unplaced(this.#plan, this.#draft).length);
  }
}
