/** Every earlier daily, with how the player did. */

import { get } from "../../lib/api.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { note, panel } from "../../lib/elements.js";
import { formatDate } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { today } from "../../lib/time.js";
import { attemptState } from "../boards/dailies.js";
import { PagedList } from "../parts/paged-list.js";
import { gradeMark } from "./deal.js";

/** @import {Choice} from "../../lib/choice.js" */
/** @import {CalendarEntry, DailyView, PageDailyView, Profile} from "../../lib/api-types.js" */

const DAYS_ON_A_PAGE = 12;

/**
 * @param {DailyView} daily
 * @param {CalendarEntry[]} attempts
 * @param {boolean} isShown
 */
function tile({ date, rules, grade }, attempts, isShown) {
  const attempt = attempts.find((each) => each.date === date && each.rules === rules);
  const { look, short } = attemptState(attempt, rules);
  /** @type {Intl.DateTimeFormatOptions} */
  const detail = date.startsWith(today().slice(0, 4)) ? { weekday: "short" } : { year: "numeric" };
  const link = el(
    "a",
    {
      class: "tile",
      href: `/daily?date=${date}&rules=${rules}`,
      title: formatDate(date),
      "aria-current": isShown && "date",
    },
    el("strong", {}, formatDate(date, { day: "numeric", month: "short", ...detail })),
    grade && gradeMark(grade.label),
    el("span", { class: `attempt ${look}` }, short),
  );
  return el("li", { key: date }, link);
}

/**
 * @param {Choice} rules
 * @param {Profile | null} player
 * @param {AbortSignal} signal
 */
export function archiveList(rules, player, signal) {
  const ask = async (/** @type {string} */ path) => {
    /** @type {PageDailyView} */
    const page = await get(path);
    const played = page.items.filter(({ game_id, win }) => game_id ?? win);
    /** @type {CalendarEntry[]} */
    const attempts =
      played.length && !player?.banned
        ? (await get(`/players/me/calendar?since=${played.at(-1)?.date}&until=${played[0].date}`)).items
        : [];
    return { ...page, attempts };
  };
  return new PagedList(() => `/dailies?rules=${rules.value}`, DAYS_ON_A_PAGE, { ask, signal });
}

/**
 * @param {ReturnType<typeof archiveList>} archive
 * @param {string} rules
 * @param {string} date The one that the page shows.
 */
export function archivePanel(archive, rules, date) {
  const intro = t("Every {rules} daily. Once one has closed, you can play it unranked and watch how others did.", {
    rules: DAILY_RULES[rules],
  });
  const content = archive.view(({ items, attempts }) => {
    const tiles = items.map((daily) => tile(daily, attempts, daily.date === date));
    return el("div", { class: "stack" }, note(intro), el("ul", { class: "tiles" }, tiles));
  });
  return panel(t("Archive"), content);
}
