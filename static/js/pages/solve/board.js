/** The felt on which a draft is shown, and what its places are called. */

import { drawFace } from "../../cards/face.js";
import { cardName } from "../../cards/names.js";
import { el } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { hasRoom, nextIndex } from "./draft.js";
import { movedByArrows } from "./keys.js";

/** @import {Card} from "../../table/types.js" */
/** @import {Draft, Place, Plan} from "./draft.js" */

/** @param {Pick<Place, "kind" | "number">} place */
export const placeName = ({ kind, number }) =>
  ({
    down: t("Pile {number}, face down", { number }),
    up: t("Pile {number}, face up", { number }),
    reserve: t("Reserve {number}", { number }),
    waste: t("Waste"),
    stock: t("Stock"),
    home: t("Foundations"),
  })[kind];

/** @type {(plan: Plan, place: Place) => string} In what order a place's cards are given. */
export function placeHint({ lookup, isFresh }, { kind }) {
  if (kind === "stock") return t("In the order in which they are drawn.");
  if (kind !== "home") return t("From the bottom card to the top one.");
  if (isFresh) return t("The card that is dealt there.");
  return lookup.base === "lowest" ? t("The top card of each.") : t("A base card first, then the top card of each.");
}

/**
 * @param {Plan} plan
 * @param {Draft} draft
 * @param {(place: Place, card: Card | null) => void} onPress With the card that was pressed, if it was one.
 */
export function drawBoard({ lookup, isFresh, places }, draft, onPress) {
  const drawPlace = (/** @type {Place} */ place) => {
    const [cards, name] = [draft.cards[place.id] ?? [], placeName(place)];
    const next = place.id === draft.at && hasRoom(draft, place) ? nextIndex(draft) : -1;
    const length = isFresh ? place.room : Math.min(place.room, cards.length + 1);
    const slots = Array.from({ length }, (_, index) => {
      const card = cards[index] ?? null;
      const attributes = {
        key: index,
        class: card ? "laid" : "gap",
        tabindex: place.id === draft.at && index === Math.max(next, 0) ? 0 : -1,
        "aria-current": index === next && "true",
        "aria-label": card
          ? t("Take back {card}", { card: cardName(lookup, card) })
          : t("{place}: card {number}", { place: name, number: index + 1 }),
        onclick: () => onPress(place, card),
      };
      return el(
        "button",
        attributes,
        card ? drawFace(lookup, card, true) : index === next && el("span", { onmount: reveal }),
      );
    });
    return el("div", { class: `place ${place.kind}`, role: "group", "aria-label": name }, slots);
  };
  /** @type {(title: string | number, shown: Place[]) => HTMLElement} */
  const titled = (title, shown) => el("div", {}, el("small", { "aria-hidden": "true" }, title), shown.map(drawPlace));
  const inTableau = places.filter(({ kind }) => kind === "down" || kind === "up");
  const columns = lookup.pile_sizes.map((_, index) =>
    titled(
      index + 1,
      inTableau.filter(({ number }) => number === index + 1),
    ),
  );
  const others = places.filter((place) => !inTableau.includes(place));
  const attributes = { class: "board felt", role: "group", "aria-label": t("The table"), ...movedByArrows(".place") };
  const rest = others.map((place) => titled(placeName(place), [place]));
  return el("div", attributes, el("div", { class: "tableau" }, columns), rest);
}

/** Bring the gap for the next card into view. Only the felt scrolls, so that the keys stay under the finger. */
function reveal(/** @type {{target: Element}} */ { target }) {
  const [gap, board] = [target.closest("button"), target.closest(".board")];
  if (!gap || !board) return;
  const lowest = gap.offsetTop + 2 * gap.offsetHeight - board.clientHeight;
  board.scrollTop = Math.max(lowest, Math.min(board.scrollTop, gap.offsetTop - gap.offsetHeight));
}
