/** The panel beside the cards: what to do or how it went, and the buttons for what can be done next. */

import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { button } from "../lib/elements.js";
import { icon } from "../lib/icons.js";
import { ACTIONS, perform } from "../play/actions.js";
import { onKey } from "../play/keys.js";
import { loadDialogs } from "../play/lazy.js";
import { watch } from "../play/state.js";

/** @import {Action} from "../play/actions.js" */
/** @import {State} from "../play/types.js" */
/** @import {Table} from "../table/table.js" */

/**
 * @typedef {object} Panel
 * @property {"good" | "bad"} [mood]
 * @property {string} title
 * @property {string} [badge]
 * @property {string} text
 * @property {string} [unseen] For a screen reader: what the table shows by marking cards.
 * @property {Action[]} actions
 * @property {Action} [main] The one of them that stands out.
 */

/**
 * @param {State} state
 * @param {Table} table
 * @param {() => Panel} read It is asked after every change.
 */
export function mountPanel(state, table, read) {
  const words = () => JSON.stringify({ ...read(), actions: null, main: null });
  const labels = () => read().actions.map((action) => action.label + (action === read().main));
  watch(words, () => showWords(read()), state.signal);
  watch(
    () => labels().join(),
    () => showActions(read(), table),
    state.signal,
  );

  const offered = () => [ACTIONS.draw, ...read().actions];
  const keys = { ...ACTIONS.keys, run: async () => (await loadDialogs()).openKeys(offered()) };
  onKey((key) => {
    const action = [...offered(), keys].find((each) => each.keys.includes(key));
    if (action) perform(action);
    return action !== undefined;
  }, state.signal);
}

/** @param {Panel} panel */
function showWords({ mood, title, badge, text, unseen }) {
  byId("panel").dataset.mood = mood ?? "";
  fill(
    byId("verdict"),
    el("h2", {}, title, badge && " ", badge && el("span", { class: "badge" }, badge)),
    el("p", {}, text),
    unseen && el("p", { class: "visually-hidden" }, unseen),
  );
}

/** @type {(panel: Panel, table: Table) => void} */
function showActions({ actions, main }, table) {
  const place = byId("actions");
  const focused = place.contains(document.activeElement) ? document.activeElement?.textContent : null;
  const buttons = actions.map((action) =>
    button([icon(action.icon), action.label], () => perform(action), action === main ? "primary" : "", {
      title: `${action.label} (${action.keys[0].toUpperCase()})`,
    }),
  );
  fill(place, buttons);
  // The focus stays on its button or, once that has gone, returns to the cards.
  if (focused) (buttons.find(({ textContent }) => textContent === focused) ?? table.piles.t1).focus();
}
