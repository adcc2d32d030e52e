/** The kinds of match that the page can make: the fields of each, and what they ask of the server. */

import { errorText, serverNow } from "../../lib/api.js";
import { DAY_MS, addDays } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { field, numberField, selectField, switchField } from "../../lib/forms.js";
import { plural, t } from "../../lib/messages.js";
import { isMembersOnly } from "../../lib/operator.js";
import { MAX_MINUTES } from "./host.js";
import { MAX_DEALS, calendarOf, deviceZone, leagueDeals, playingDates, timeZones } from "./schedule.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {NewMatch} from "../../lib/api-types.js" */

/** @typedef {import("./schedule.js").Season & {hostPlays: boolean}} Draft The choices that are not read from the form. */

/**
 * @typedef {object} Kind
 * @property {string} title
 * @property {string} pitch
 * @property {string} submit The label of the form's button.
 * @property {[string, string][]} steps How it goes.
 * @property {Plan} [plan] A race has none: it is made from its rules alone.
 *
 * @typedef {object} Plan
 * @property {(draft: Draft) => Child} fields
 * @property {"time" | "score"} order How wins usually rank.
 * @property {(values: Record<string, string>, draft: Draft) => Partial<NewMatch>} read
 */

const MAX_DAYS = 90;
const USUAL_SEASON_DAYS = 27;

const pair = (/** @type {Child[]} */ ...fields) => el("div", { class: "pair" }, fields);

/** @returns {Draft} */
export function newDraft() {
  const timeZone = deviceZone();
  const today = calendarOf(timeZone)(serverNow());
  return { first: today, last: addDays(today, USUAL_SEASON_DAYS), weekdaysOnly: true, timeZone, hostPlays: false };
}

/** @type {Plan} */
const family = {
  fields: () =>
    pair(numberField(t("Deals"), "deals", 5, MAX_DEALS), numberField(t("Days to play them"), "days", 7, MAX_DAYS)),
  order: "score",
  read: ({ deals, days }) => ({
    pace: "own_time",
    deals: Number(deals),
    closes_at: new Date(serverNow() + Number(days) * DAY_MS).toISOString(),
  }),
};

/** @type {Plan} */
const classroom = {
  fields: (draft) => [
    pair(
      numberField(t("Rounds"), "deals", 3, MAX_DEALS),
      numberField(t("Minutes a round"), "minutes", 10, MAX_MINUTES),
    ),
    switchField(t("I play too"), "", draft.hostPlays, (checked) => (draft.hostPlays = checked)),
  ],
  order: "time",
  read: ({ deals, minutes }, { hostPlays }) => ({
    pace: "live",
    deals: Number(deals),
    minutes: Number(minutes),
    host_plays: hostPlays,
  }),
};

/** @param {Draft} season */
function seasonSummary(season) {
  try {
    const { length } = playingDates(season, serverNow());
    const words = plural(
      "{count} deal, open from midnight to midnight.",
      "{count} deals, each open from midnight to midnight.",
      length,
    );
    return el("p", { class: "notice good", role: "status" }, words);
  } catch (error) {
    return el("p", { class: "notice error", role: "status" }, errorText(error));
  }
}

/** @type {Plan} */
const league = {
  fields(draft) {
    /** @type {(label: string, name: "first" | "last") => HTMLElement} */
    const day = (label, name) =>
      field(label, { type: "date", name, value: draft[name], oninput: ({ target }) => (draft[name] = target.value) });
    /** @type {[string, string][]} */
    const zones = timeZones().map((zone) => [zone, zone.replaceAll("_", " ")]);
    return [
      el("div", { class: "pair dates" }, day(t("First day"), "first"), day(t("Last day"), "last")),
      selectField(t("Time zone"), zones, draft.timeZone, (zone) => (draft.timeZone = zone)),
      switchField(t("Weekdays only"), "", draft.weekdaysOnly, (checked) => (draft.weekdaysOnly = checked)),
      seasonSummary(draft),
      numberField(t("Best days that count"), "best", null, MAX_DEALS, t("Leave it empty to count every day.")),
    ];
  },
  order: "score",
  read: ({ best }, draft) => ({ pace: "own_time", deals: leagueDeals(draft, serverNow()), best: Number(best) || null }),
};

/** @type {Record<string, Kind>} */
export const KINDS = {
  race: {
    title: t("A race"),
    pitch: t("One deal, live, for up to sixteen friends."),
    submit: t("Make the race"),
    steps: [
      [
        t("Send the link."),
        isMembersOnly ? t("Two to sixteen can race.") : t("Two to sixteen can race, with no sign-up."),
      ],
      [t("Start together."), t("Everyone gets the same winnable deal at the same instant.")],
      [t("Win first."), t("You see how far the others have got, but never their cards.")],
    ],
  },
  family: {
    title: t("Family and friends"),
    pitch: t("The same few deals over a week, each in their own time."),
    submit: t("Make the match"),
    steps: [
      [t("Send the link."), t("Anyone can join with only a name, from any time zone.")],
      [t("Play when you like."), t("Everyone gets the same winnable deals, and one attempt at each.")],
      [t("Compare."), t("The table shows the points deal by deal.")],
    ],
    plan: family,
  },
  classroom: {
    title: t("A classroom or club"),
    pitch: t("Live rounds on a projector, for up to 300 phones."),
    submit: t("Make the match"),
    steps: [
      [t("Show the code."), t("Players scan it or type it, and give only a name.")],
      [t("Start each round."), t("The projector shows everyone's progress, and never a card.")],
      [t("Crown the winners."), t("Points add up from round to round, to a podium.")],
    ],
    plan: classroom,
  },
  league: {
    title: t("A league"),
    pitch: t("A deal a day for a season, with the best days counting."),
    submit: t("Make the league"),
    steps: [
      [t("Set the season."), t("Each day of play has one winnable deal.")],
      [t("Send the link."), t("Someone who joins late starts from that day.")],
      [t("Miss a day, no harm."), t("You choose how many of each player's best days count.")],
    ],
    plan: league,
  },
};
