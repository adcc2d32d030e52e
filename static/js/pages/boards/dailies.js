/** What the boards share: the rule sets that have a daily, and the choices of rule set and league. */

import { get } from "../../lib/api.js";
import { queryChoice } from "../../lib/choice.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { addDays } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { plural, t } from "../../lib/messages.js";
import { settings } from "../../lib/settings.js";
import { today } from "../../lib/time.js";

/** @import {CalendarEntry, Profile, Standings} from "../../lib/api-types.js" */
/** @import {Choice} from "../../lib/choice.js" */
/** @typedef {{rules: Choice, player: Profile | null, groupId?: string, dependsOn?: () => string}} Scope Whose board. */

export const POINTS_RULE = t(
  "A daily that you win is worth 100 points; any other, one point for each card on the foundations. Points add up over the period, and less total time breaks a tie.",
);

const RECENT_DAYS = 30;

/**
 * The rules of the player's latest daily. Failing that, those that they or the others have played more, and then
 * those of their own table.
 * @param {Profile | null} player
 * @param {string} scope The path of a group, or nothing for everyone.
 * @returns {Promise<string>}
 */
async function usualRules(player, scope) {
  const since = addDays(today(), -RECENT_DAYS);
  const latest = player && !player.banned && (await get(`/players/me/calendar?since=${since}`)).items.at(-1);
  if (latest) return latest.rules;
  const [likely, other] = settings.rules === "draw1" ? ["draw1", "draw3"] : ["draw3", "draw1"];
  /** @type {Standings[]} */
  const [first, second] = await Promise.all(
    [likely, other].map((rules) => get(`${scope}/standings/${rules}/all?limit=1`)),
  );
  return (second.me?.played ?? 0) > (first.me?.played ?? 0) || (first.total === 0 && second.total > 0) ? other : likely;
}

/**
 * @param {Profile | null} player
 * @param {string} [scope]
 * @param {string} [usual] If it is known already.
 */
export const rulesChoice = async (player, scope = "", usual = undefined) =>
  queryChoice("rules", t("Rules"), DAILY_RULES, usual ?? (await usualRules(player, scope)));

/** @param {Profile | null} player */
export const leagueChoice = (player) =>
  queryChoice("league", t("League"), { people: t("People"), bots: t("Bots") }, player?.bot ? "bots" : "people");

/** Few people care for the bots' board, so the way there is a link at the foot, and its tabs show only once there. */
export const leagueTabs = (/** @type {Choice} */ league) => league.value === "bots" && league.view();

export const botsLink = (/** @type {Choice} */ league) =>
  league.value !== "bots" &&
  el("button", { class: "text-button", onclick: () => league.choose("bots") }, t("See how programs did"));

/** @type {Record<string, string>} The ways to win a daily, the best first. */
export const WINS = { ranked: t("Won"), further_try: t("Won at a further try"), archive: t("Won later") };

/**
 * How a daily went for the player: its class, its words alone, and its words with the name of its rules.
 * @param {CalendarEntry | undefined} entry
 * @param {string} rulesId
 */
export function attemptState(entry, rulesId) {
  const rules = DAILY_RULES[rulesId];
  if (!entry) return { look: "unplayed", short: t("Not played"), long: t("{rules} not played", { rules }) };
  const { win, won, cards } = entry;
  if (win) {
    const long = {
      ranked: t("{rules} won", { rules }),
      further_try: t("{rules} won at a further try", { rules }),
      archive: t("{rules} won later", { rules }),
    };
    return { look: `won ${win}`, short: WINS[win], long: long[win] };
  }
  if (cards === null) return { look: "tried", short: t("In play"), long: t("{rules} in play", { rules }) };
  if (won) return { look: "tried", short: t("Hidden"), long: t("{rules} hidden by a moderator", { rules }) };
  const result = plural("{count} card on the foundations", "{count} cards on the foundations", cards);
  return { look: "tried", short: result, long: t("{rules}: {result}", { rules, result }) };
}
