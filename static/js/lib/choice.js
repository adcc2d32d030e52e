/** Controls that choose what a page shows. A choice is kept in the address, so that it can be reloaded and shared. */

import { el } from "./dom.js";
import { button } from "./elements.js";
import { icon } from "./icons.js";

/** @param {string} name */
export const queryValue = (name) => new URLSearchParams(location.search).get(name);

/** @type {(name: string, options: object, usual: string) => string} The address's value, if it is one of the options. */
export const queryOption = (name, options, usual) =>
  Object.keys(options).find((each) => each === queryValue(name)) ?? usual;

/** @type {(name: string, value: string) => void} */
export function setQueryValue(name, value) {
  const address = new URL(location.href);
  address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}

/**
 * A row of buttons, of which one is pressed.
 * @param {string} label
 * @param {Record<string, string>} options The words for each value.
 * @param {string} chosen
 * @param {(value: string) => unknown} onChoose
 */
export function tabRow(label, options, chosen, onChoose) {
  const buttons = Object.entries(options).map(([value, words]) =>
    el(
      "button",
      { type: "button", value, "aria-pressed": String(value === chosen), onclick: () => onChoose(value) },
      words,
    ),
  );
  return el("div", { class: "tabs", key: label, role: "group", "aria-label": label }, buttons);
}

/**
 * A row of tabs whose state is a query parameter.
 * @param {string} name
 * @param {string} label
 * @param {Record<string, string>} options
 * @param {string} usual The value when the address has none that fits.
 */
export function queryChoice(name, label, options, usual) {
  const choice = {
    value: queryOption(name, options, usual),
    choose: (/** @type {string} */ value) => setQueryValue(name, (choice.value = value)),
    /** @type {() => HTMLElement} */
    view: () => tabRow(label, options, choice.value, choice.choose),
  };
  return choice;
}

/** @typedef {ReturnType<typeof queryChoice>} Choice */

/**
 * Words between a button that steps back and one that steps on.
 * @param {string} words
 * @param {[string, (() => unknown) | false]} back Its label, and its action unless this is the end of the range.
 * @param {[string, (() => unknown) | false]} on
 */
export function stepper(words, back, on) {
  // Unlike `disabled`, `aria-disabled` lets a button at the end of its range keep the focus.
  /** @type {(arrow: "back" | "forward", step: typeof back) => HTMLElement} */
  const stepButton = (arrow, [label, step]) =>
    button(icon(arrow), () => step && step(), "quiet icon-only", {
      "aria-label": label,
      "aria-disabled": String(!step),
    });
  const text = el("span", { "aria-live": "polite" }, words);
  return el("div", { class: "stepper" }, stepButton("back", back), text, stepButton("forward", on));
}
