/** Controls that choose what a page shows. The choice is kept in the address, so that it can be reloaded and shared. */

import { el } from "../lib/dom.js";
import { button } from "../lib/elements.js";
import { icon } from "../lib/icons.js";

/** @param {string} name */
export const queryValue = (name) => new URLSearchParams(location.search).get(name);

/**
 * @param {string} name
 * @param {string} value
 */
export function setQueryValue(name, value) {
  const address = new URL(location.href);
  address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}

/** A row of buttons, of which one is pressed. Fires "change". */
export class Choice extends EventTarget {
  /**
   * @param {string} label
   * @param {Record<string, string>} options The words for each value.
   * @param {string} value
   */
  constructor(label, options, value) {
    super();
    this.value = value;
    const choose = (/** @type {string} */ chosen) => {
      this.value = chosen;
      for (const each of buttons) each.ariaPressed = String(each.value === chosen);
      this.dispatchEvent(new Event("change"));
    };
    const buttons = Object.entries(options).map(([each, words]) =>
      el("button", { value: each, "aria-pressed": String(each === value), onclick: () => choose(each) }, words),
    );
    this.element = el("div", { class: "tabs", role: "group", "aria-label": label }, buttons);
  }
}

/**
 * @param {string} name The query parameter.
 * @param {string} label
 * @param {Record<string, string>} options
 * @param {string} usual The value when the address has none that fits.
 */
export function queryChoice(name, label, options, usual) {
  const asked = queryValue(name) ?? usual;
  const choice = new Choice(label, options, Object.hasOwn(options, asked) ? asked : usual);
  choice.addEventListener("change", () => setQueryValue(name, choice.value));
  return choice;
}

/**
 * Words between a button that steps back and one that steps on.
 * @param {[string, string]} labels Of the two buttons.
 * @param {(direction: number) => unknown} step Called with -1 or 1.
 */
export function stepper([backLabel, onLabel], step) {
  /** @type {(label: string, arrow: "back" | "forward", direction: number) => HTMLButtonElement} */
  const stepButton = (label, arrow, direction) => {
    // Unlike `disabled`, `aria-disabled` lets a button at the end of its range keep the focus.
    const onclick = () => element.ariaDisabled !== "true" && step(direction);
    const element = button(icon(arrow), onclick, "quiet icon-only", { "aria-label": label });
    return element;
  };
  const [back, on] = [stepButton(backLabel, "back", -1), stepButton(onLabel, "forward", 1)];
  const words = el("span", { "aria-live": "polite" });
  return {
    element: el("div", { class: "stepper" }, back, words, on),
    /** @type {(text: string, canGoBack: boolean, canGoOn: boolean) => void} */
    show(text, canGoBack, canGoOn) {
      if (words.textContent !== text) words.textContent = text;
      back.ariaDisabled = String(!canGoBack);
      on.ariaDisabled = String(!canGoOn);
    },
  };
}
