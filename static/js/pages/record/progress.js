/** The coach's part of the record: accuracy from game to game, and the commonest kinds of mistake. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { badge, figures, note, panel } from "../../lib/elements.js";
import { fill, slot } from "../../old/fill.js";
import { formatNumber } from "../../lib/format.js";
import { listed, plural, t } from "../../lib/messages.js";
import { lineChart } from "../parts/charts.js";
import { loader } from "../../old/loader.js";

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
    {},
    el("p", { class: "row" }, el("strong", {}, title), badge(plural("{count} mistake", "{count} mistakes", count))),
    el("p", {}, advice, " ", el("a", { href }, t("Try the latest one again"))),
  );
}

/** @param {AbortSignal} signal */
export function progressPanel(signal) {
  const element = slot();
  /** @type {(progress: ProgressView | null, isPartial?: boolean) => void} */
  const show = (progress, isPartial = false) => {
    const { games = [], themes = [] } = progress ?? {};
    if (progress && !games.length && !isPartial) return fill(element);
    const working = isPartial && note(t("The coach is going through your latest games…"));
    const accuracy = games.length > 0 && accuracyPart(games.map((game) => game.accuracy));
    const commonest = themes.length
      ? el("ol", { class: "themes stack" }, themes.slice(0, THEMES_SHOWN).map(themeItem))
      : note(t("The coach found no clear mistake in these games."));
    const about =
      games.length > 0 && note(t("Accuracy runs from 0 to 100. It judges your choices, whatever your luck."));
    const panels = [
      panel(t("Accuracy"), notice, working, accuracy || [], about),
      games.length > 0 && panel(t("Your commonest mistakes"), commonest),
    ];
    fill(element, el("div", { class: "columns" }, panels));
  };
  const onPending = (/** @type {ProgressView} */ progress) => show(progress, true);
  const { notice, load } = loader((options) => get("/players/me/progress", { ...options, onPending }), show, signal);
  return { element, open: load };
}
