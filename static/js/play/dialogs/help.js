/** The rules of the game on the table, and the list of keys. */

import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";

/** @import {Action} from "../actions.js" */
/** @import {State} from "../types.js" */

/** @type {[string[], string][]} */
const CARD_KEYS = [
  [["←", "→"], t("Go from pile to pile")],
  [["↑", "↓"], t("Choose a card in a pile, or change row")],
  [[t("Enter")], t("Send the card to its best place")],
  [[t("Space")], t("Pick up, or put down; on the stock, draw")],
  [["1", "…", "9", "0"], t("Pick up from that pile, or put down on it")],
  [["W"], t("Pick up from the waste, or the next reserve")],
  [["F"], t("Put the card on its foundation")],
  [[t("Esc")], t("Let go")],
  [[t("Right click")], t("Put the card on its foundation; off the cards, all the safe ones")],
];

/** @param {State} state */
export function openRules({ name, lookup, signal }) {
  const guide = t("New to solitaire? <link>See the guide with pictures</link>.");
  const sentences = () => lookup.help.map((sentence) => el("li", {}, sentence));
  const body = () => [
    el("ul", { class: "sentences" }, sentences()),
    el("p", {}, phrase(guide, { link: el("a", { href: "/guide" }) })),
  ];
  openDialog(name, body, { signal });
}

/** @param {Action[]} actions */
export function openKeys(actions) {
  /** @type {[string[], string][]} */
  const actionKeys = actions.map(({ keys, label }) => [keys.map((key) => key.toUpperCase()), label]);
  const lists = () => [keyList(t("Moving cards"), CARD_KEYS), keyList(t("Everything else"), actionKeys)];
  openDialog(t("Keys"), () => el("div", { class: "columns" }, lists()), { className: "wide" });
}

/**
 * @param {string} title
 * @param {[string[], string][]} entries
 */
function keyList(title, entries) {
  const cap = (/** @type {string} */ key) => (key === "…" ? key : el("kbd", {}, key));
  const rows = entries.flatMap(([keys, meaning]) => [el("dt", {}, keys.map(cap)), el("dd", {}, meaning)]);
  return el("section", {}, el("h3", {}, title), el("dl", { class: "keys" }, rows));
}
