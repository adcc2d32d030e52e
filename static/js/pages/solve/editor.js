/** Laying out a table by tapping cards: the felt, a key for each card, and undo. */

import { signIcon } from "../../cards/face.js";
import { cardName, indexOf, suitName } from "../../cards/names.js";
import { el } from "../../lib/dom.js";
import { fill } from "../../old/fill.js";
import { button, note } from "../../lib/elements.js";
import { icon } from "../../lib/icons.js";
import { selectField } from "../../old/forms.js";
import { listed, plural, t } from "../../lib/messages.js";
import { recallEntry, rememberEntry } from "../../lib/storage.js";
import { drawBoard, placeHint, placeName } from "./board.js";
import { currentPlace, draftText, emptyDraft, hasRoom, moveOn, put, takeBack, unplaced } from "./draft.js";
import { moveByArrows, onTypedCard } from "./keys.js";

/** @import {Card} from "../../table/types.js" */
/** @import {Draft, Place, Plan} from "./draft.js" */

const STORED = "solve-drafts";
const KEPT_TABLES = 4;
const KEPT_STEPS = 150;

/** Fires "change" at each step, and "complete" when the last card is placed. */
export class Editor extends EventTarget {
  #plan;
  /** Rule sets of one shape share a draft, so changing from Draw 3 to Draw 1 keeps the cards. */
  #shape;
  /** @type {Draft[]} Each step so far, for undo. */
  #drafts;
  #board = el("div", { class: "board felt", role: "group", "aria-label": t("The table") });
  #keys = el("div", { class: "card-keys", role: "group", "aria-label": t("Cards to place") });
  #prompt = el("p", { class: "prompt", role: "status" });
  #passField = el("div");
  #undoButton = button(icon("undo"), () => this.#undo(), "icon-only", { "aria-label": t("Undo"), title: t("Undo") });
  #nextButton = button(t("Next"), () => this.#step(moveOn(this.#plan, this.#draft)));

  /** @param {Plan} plan */
  constructor(plan) {
    super();
    this.#plan = plan;
    this.#shape = JSON.stringify([plan.places, plan.lookup.suits]);
    this.#drafts = recallEntry(STORED, this.#shape) ?? [emptyDraft(plan)];
    fill(
      this.#keys,
      plan.lookup.suits.map((cards, suit) => this.#suitKeys(cards, suit)),
    );
    const bar = el("div", { class: "picker-bar", "data-repeats": true }, this.#prompt, this.#undoButton);
    if (!plan.isFresh) bar.append(this.#nextButton);
    const surface = el("div", { class: "editor" }, this.#board, el("div", { class: "picker" }, bar, this.#keys));
    moveByArrows(this.#board, ".place");
    moveByArrows(this.#keys, ".suit");
    onTypedCard(surface, (card) => this.#put(card));
    const help = t("Tap a card on the table to take it back, or a gap to go there. You can also type cards, as 7h.");
    const clear = button(t("Clear the table"), () => this.#step(emptyDraft(plan)), "small");
    this.element = el(
      "div",
      { class: "stack" },
      surface,
      this.#passField,
      el("div", { class: "offer" }, note(help), clear),
    );
    this.#show();
  }

  get #draft() {
    const draft = this.#drafts[this.#drafts.length - 1];
    // The draft may come from rules with more passes, and where they have no limit the pass does not matter.
    return { ...draft, pass: Math.min(draft.pass, this.#plan.lookup.passes ?? 1) };
  }

  /** The table as text. Throws while a card is missing. */
  read() {
    const { length } = unplaced(this.#plan, this.#draft);
    if (!length) return draftText(this.#plan, this.#draft);
    throw new Error(
      plural(
        "The solver needs every card, and {count} is still to place.",
        "The solver needs every card, and {count} are still to place.",
        length,
      ),
    );
  }

  /** @type {(cards: Card[], suit: number) => HTMLElement} */
  #suitKeys(cards, suit) {
    const { lookup } = this.#plan;
    const keys = cards.map((card, index) => {
      const { mark, sign } = indexOf(lookup, card);
      const attributes = { class: `ink-${sign}`, value: card, tabindex: suit || index ? -1 : 0 };
      const onclick = () => this.#put(card);
      return el("button", { ...attributes, "aria-label": cardName(lookup, card), onclick }, mark, signIcon(sign));
    });
    return el("div", { class: "suit", role: "group", "aria-label": suitName(lookup, suit) }, keys);
  }

  /** @param {Card} card */
  #put(card) {
    const draft = this.#draft;
    const next = put(this.#plan, draft, card);
    if (next !== draft) this.#step(next);
  }

  /** @type {(place: Place, card: Card | null) => void} */
  #press({ id }, card) {
    this.#step(card ? takeBack(this.#draft, id, card) : { ...this.#draft, at: id });
    /** @type {HTMLElement | null} */ (this.#keys.querySelector("[tabindex='0']"))?.focus({ preventScroll: true });
  }

  /** @param {Draft} draft */
  #step(draft) {
    const [before, left] = [unplaced(this.#plan, this.#draft), unplaced(this.#plan, draft)];
    const placed = before.filter((card) => !left.includes(card));
    this.#keep([...this.#drafts, draft].slice(-KEPT_STEPS), placed);
    if (before.length && !left.length) this.dispatchEvent(new Event("complete"));
  }

  #undo() {
    if (this.#drafts.length > 1) this.#keep(this.#drafts.slice(0, -1));
  }

  /** @type {(drafts: Draft[], placed?: Card[]) => void} */
  #keep(drafts, placed) {
    this.#drafts = drafts;
    rememberEntry(STORED, this.#shape, drafts, KEPT_TABLES);
    this.#show(placed);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Card[]} placed The cards that have just been put down. */
  #show(placed = []) {
    const [plan, draft] = [this.#plan, this.#draft];
    const [place, left] = [currentPlace(plan, draft), unplaced(plan, draft)];
    for (const key of this.#keys.querySelectorAll("button")) {
      key.ariaDisabled = String(!left.includes(key.value) || !hasRoom(draft, place));
    }
    this.#undoButton.ariaDisabled = String(this.#drafts.length < 2);
    const cards = listed(placed.map((card) => cardName(plan.lookup, card)));
    fill(
      this.#prompt,
      cards && el("span", { class: "visually-hidden" }, t("Placed: {cards}.", { cards })),
      el("strong", {}, left.length ? placeName(place) : t("Every card is placed")),
      left.length > 0 && el("small", {}, placeHint(plan, place)),
    );
    this.#showBoard();
    this.#showPass();
  }

  #showBoard() {
    const board = this.#board;
    const hadFocus = board.contains(document.activeElement);
    fill(
      board,
      drawBoard(this.#plan, this.#draft, (place, card) => this.#press(place, card)),
    );
    const current = /** @type {HTMLElement} */ (board.querySelector("[aria-current]") ?? board.querySelector("button"));
    current.tabIndex = 0;
    if (hadFocus) current.focus({ preventScroll: true });
    // Only the felt scrolls, so that the keys stay under the finger.
    const lowest = current.offsetTop + 2 * current.offsetHeight - board.clientHeight;
    board.scrollTop = Math.max(lowest, Math.min(board.scrollTop, current.offsetTop - current.offsetHeight));
  }

  #showPass() {
    const passes = this.#plan.isFresh ? 1 : (this.#plan.lookup.passes ?? 1);
    /** @type {[number, string][]} */
    const options = Array.from({ length: passes }, (_, index) => [index + 1, String(index + 1)]);
    const choose = (/** @type {number} */ pass) => this.#step({ ...this.#draft, pass });
    fill(this.#passField, selectField(t("Pass through the stock"), options, this.#draft.pass, choose));
    this.#passField.hidden = passes < 2;
  }
}
