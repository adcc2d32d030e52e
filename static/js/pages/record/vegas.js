/** The running Vegas balance. */

import { el } from "../../lib/dom.js";
import { note, panel } from "../../lib/elements.js";
import { formatNumber } from "../../lib/format.js";
import { plural, t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { lineChart } from "../parts/charts.js";

/** @import {VegasBalance} from "../../lib/api-types.js" */

const TITLE = t("Vegas balance");
const WHAT_COUNTS = t(
  "Vegas games count if they are dealt at random, with “Winnable deals only” off, and played without undo or hints.",
);

/** @param {number} amount */
const signed = (amount) => formatNumber(amount, { signDisplay: "exceptZero" });

/** @param {VegasBalance} vegas */
export function vegasPanel({ games, balance, history }) {
  if (games === 0) return null;
  const recent = history.map((point) => point.balance);
  const balances = games === history.length ? [0, ...recent] : recent;
  const [first, last, high, low] = [balances[0], balance, Math.max(...balances), Math.min(...balances)].map(signed);
  const description = plural(
    "Over the last {count} game the balance went from {first} to {last}. Its highest was {high} and its lowest {low}.",
    "Over the last {count} games the balance went from {first} to {last}. Its highest was {high} and its lowest {low}.",
    history.length,
    { first, last, high, low },
  );
  const total = plural("<b>{last}</b> after {count} game", "<b>{last}</b> after {count} games", games, { last });
  const headline = el("p", { class: "headline" }, phrase(total, { b: el("strong") }));
  return panel(TITLE, headline, lineChart(description, balances), note(WHAT_COUNTS));
}
