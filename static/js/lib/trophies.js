/** The names of trophies, a month's progress towards one, and celebrating new ones. */

import { post } from "./api.js";
import { formatMonth } from "./dates.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";
import { plural, t } from "./messages.js";
import { redraw } from "./patch.js";
import { Remote } from "./remote.js";

/** @import {EarnedTrophy, MonthView, Presets, Trophy} from "./api-types.js" */
/** @import {Child} from "./dom.js" */

const MOST_CELEBRATED = 3;

/** @type {Record<string, string>} Lowest first. */
export const LEVELS = { bronze: t("Bronze"), silver: t("Silver"), gold: t("Gold") };

/** @type {Record<string, string>} */
export const FEATS = {
  no_undo: t("A win without undo"),
  par: t("A win at par"),
  fiendish: t("A win of a fiendish deal"),
};

/** @type {(level?: string | null) => HTMLElement} */
export const medal = (level) => el("span", { class: `medal ${level ?? ""}` }, icon("trophy"));

/** @type {(presets: Presets, id?: string | null) => string} */
export const gameName = (presets, id) => presets.items.find((preset) => preset.id === id)?.name ?? id ?? "";

/** @type {(trophy: EarnedTrophy, presets: Presets) => string} */
export function trophyName({ kind, level, period, rules }, presets) {
  if (kind === "arena" && level) return t("Arena: {level}", { level: LEVELS[level] });
  if (period && level) return t("{month}: {level}", { month: formatMonth(period), level: LEVELS[level] });
  return FEATS[kind] ?? t("A win at {game}", { game: gameName(presets, rules) });
}

/** @param {MonthView} month */
export function monthProgress({ period, won, level, needs }) {
  const next = Object.keys(LEVELS).find((each) => needs[each] > won);
  const month = formatMonth(period);
  const soFar = plural("{month}: {count} day won.", "{month}: {count} days won.", won, { month });
  const outlook = next
    ? plural("{level} takes {count} day.", "{level} takes {count} days.", needs[next], { level: LEVELS[next] })
    : !level && t("This month has too few dailies for a trophy.");
  return [soFar, outlook && [" ", outlook]];
}

/**
 * Gives the view of the trophies that are new. The server gives each out once, so a tab out of sight leaves them.
 * @param {() => Promise<Presets>} loadPresets
 * @param {{signal: AbortSignal, dependsOn?: () => string}} options
 * @returns {() => Child}
 */
export function celebration(loadPresets, options) {
  /** @type {[string | null | undefined, string][]} */
  const won = [];
  const ask = async () => {
    const presets = await loadPresets();
    /** @type {{items: Trophy[]}} */
    const { items } = document.hidden ? { items: [] } : await post("/players/me/trophies/celebrations");
    for (const trophy of items) won.push([trophy.level, trophyName(trophy, presets)]);
    redraw();
    return won;
  };
  const taking = new Remote("", { ask, ...options });
  return () => {
    const all = taking.value ?? won;
    const more = all.length - MOST_CELEBRATED;
    const content = [
      el("strong", {}, plural("A new trophy", "{count} new trophies", all.length)),
      all.slice(0, MOST_CELEBRATED).map(([level, name]) => el("p", {}, medal(level), name)),
      more > 0 && el("a", { href: "/record" }, t("See them all")),
    ];
    return el("div", { class: "celebration", role: "status" }, all.length > 0 && content);
  };
}
