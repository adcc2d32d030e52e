/** The keyboard's ways round a table that is being laid out. */

/** @import {Card} from "../../table/types.js" */

const buttonsOf = (/** @type {Element} */ parent) => [...parent.querySelectorAll("button")];

/**
 * Listeners that make an element's rows of buttons one tab stop, inside which the arrow keys move.
 * @param {string} rowSelector
 */
export const movedByArrows = (rowSelector) => ({
  onfocusin(/** @type {{currentTarget: Element, target: Element}} */ { currentTarget, target }) {
    if (!(target instanceof HTMLButtonElement)) return;
    for (const each of buttonsOf(currentTarget)) each.tabIndex = each === target ? 0 : -1;
  },
  onkeydown(/** @type {KeyboardEvent & {currentTarget: Element}} */ event) {
    const { key, altKey, target } = event;
    const [along, across] = [{ ArrowLeft: -1, ArrowRight: 1 }[key], { ArrowUp: -1, ArrowDown: 1 }[key]];
    if (altKey || !(along || across) || !(target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation(); // or a winning line on the page would step too
    const rows = [...event.currentTarget.querySelectorAll(rowSelector)].map(buttonsOf);
    const row = rows.findIndex((buttons) => buttons.includes(target));
    const choices = across ? (rows[row + across] ?? []) : rows.flat();
    const index = along ? choices.indexOf(target) + along : Math.min(rows[row].indexOf(target), choices.length - 1);
    choices[index]?.focus();
  },
});

/**
 * A listener for keys, which calls back for each card whose rank and suit are typed, as `7h` or `10s`.
 * @param {(card: Card) => void} onCard
 */
export function onTypedCard(onCard) {
  let typed = "";
  return (/** @type {KeyboardEvent} */ { key, ctrlKey, metaKey, altKey }) => {
    if (key.length > 1 || ctrlKey || metaKey || altKey) return;
    typed = (typed + key.toUpperCase()).replace("10", "T").slice(-2);
    if (/^[2-9TJNQKA][CDHS]$/.test(typed)) onCard(typed);
  };
}
