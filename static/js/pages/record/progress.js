/** The coach's part of the record: accuracy from game to game, and the commonest kinds of mistake. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { badge, figures, note, panel } from "../../lib/elements.js";
import { formatNumber } from "../../lib/format.js";
import { listed, plural, t } from "../../lib/messages.js";
import { component, redraw } from "../../lib/patch.js";
import { Remote } from "../../lib/remote.js";
import { lineChart } from "../parts/charts.js";

/** @import {CommonTheme, ProgressView} from "../../lib/api-types.js" */

const RECENT_GAMES = 10;
const THEMES_SHOWN = 3;

/** @param {number[]} values */
const mean = (values) => formatNumber(Math.round(values.reduce((sum, value) => sum + value) / values.length));

/** @param {number[]} accuracies Oldest first. */
function accuracyPart(accuracies) {
  const [earlier, recent] = [accuracies.slice(0, -RECENT_GAMES), accuracies.slice(-RECENT_GAMES)];
  /** @type {[string, string][]} */
  const means = [[plural("Last game", "Last {count} games", recent.length), mean(recent)]];
  if (earlier.length) means.push([plural("The game before", "The {count} before", earlier.length), mean(earlier)]);
  const latest = listed(
    recent.map((value) => formatNumber(value)),
    "unit",
  );
  const description = t("Accuracy from game to game. The latest, oldest first: {latest}.", { latest });
  return [figures(means), accuracies.length > 1 && lineChart(description, accuracies)];
}

/** @param {CommonTheme} theme */
function themeItem({ title, advice, count, game_id, number }) {
  const href = `/review?${new URLSearchParams({ game: game_id, mistake: String(number) })}`;
  return el(
    "li",
    { key: title },
    el("p", { class: "row" }, el("strong", {}, title), badge(plural("{count} mistake", "{count} mistakes", count))),
    el("p", {}, advice, " ", el("a", { href }, t("Try the latest one again"))),
  );
}

/** @typedef {{soFar: ProgressView | null, whole: Remote<ProgressView>}} Progress */

/** @type {(signal: AbortSignal) => Progress} */
function start(signal) {
  const onPending = (/** @type {ProgressView | null} */ soFar) => ((progress.soFar = soFar), redraw());
  const ask = (/** @type {string} */ path) => get(path, { signal, onPending }).finally(() => onPending(null));
  /** @type {Progress} */
  const progress = { soFar: null, whole: new Remote("/players/me/progress", { ask, signal }) };
  return progress;
}

/** It may take the coach a while, so the page does not wait for it, and it is shown as far as it has got. */
export const progressPanels = () => component("progress", start, view);

/** @param {Progress} progress */
function view({ soFar, whole }) {
  const { games = [], themes = [] } = soFar ?? whole.value ?? {};
  const status = soFar ? note(t("The coach is going through your latest games…")) : whole.notice();
  if (games.length === 0)
    return el("div", { class: "columns", hidden: !status.hasChildNodes() }, panel(t("Accuracy"), status));
  const about = note(t("Accuracy runs from 0 to 100. It judges your choices, whatever your luck."));
  const commonest = themes.length
    ? el("ol", { class: "themes stack" }, themes.slice(0, THEMES_SHOWN).map(themeItem))
    : note(t("The coach found no clear mistake in these games."));
  return el(
    "div",
    { class: "columns" },
    panel(t("Accuracy"), status, accuracyPart(games.map((game) => game.accuracy)), about),
    panel(t("Your commonest mistakes"), commonest),
  );
}
