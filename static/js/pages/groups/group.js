/** One group: its boards beside its members. */

import { get, serverNow } from "../../lib/api.js";
import { DAY_MS, addDays } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { linkButton, note, pageHead, panel, split } from "../../lib/elements.js";
import { fill, slot } from "../../old/fill.js";
import { formatDate } from "../../lib/format.js";
import { renewableSignal } from "../../lib/lifetime.js";
import { t } from "../../lib/messages.js";
import { setTitle } from "../../lib/operator.js";
import { today, whenServerReaches } from "../../lib/time.js";
import { POINTS_RULE, rulesChoice } from "../boards/dailies.js";
import { leaderboardPanel } from "../boards/leaderboard.js";
import { standingsPanel } from "../boards/standings.js";
import { matchList } from "../matches/list.js";
import { queryChoice, stepper } from "../../old/choice.js";
import { repeatWhileVisible } from "../../lib/freshness.js";
import { userText } from "../parts/names.js";
import { watch } from "../../old/page.js";
import { memberCount, membersPanels } from "./members.js";

/** @import {Choice} from "../../old/choice.js" */
/** @import {DailyView, GroupView, Profile} from "../../lib/api-types.js" */
/** @typedef {{groupId: string, player: Profile, rules: Choice}} Scope */

const GROUP_CHECK_MS = 5000;
const MATCHES_CHECK_MS = 30_000;

/**
 * The daily board, with steps to earlier days. Today's board gives way to the next at midnight.
 * @param {Scope} scope
 * @param {DailyView} daily Any one, for how long a daily stays open.
 * @param {AbortSignal} signal
 */
function dailyBoards(scope, daily, signal) {
  const openMs = Date.parse(daily.closes_at) - Date.parse(daily.opens_at);
  const nextDay = renewableSignal(signal);
  let date = today();
  const days = stepper([t("Earlier day"), t("Later day")], (step) => showDay(addDays(date, step)));
  const board = leaderboardPanel({ ...scope, heading: days.element }, signal);
  const showDay = (/** @type {string} */ chosen) => {
    date = chosen;
    const [isToday, closesAt, showing] = [date === today(), Date.parse(date) + openMs, nextDay()];
    const isClosed = serverNow() >= closesAt;
    if (isToday) whenServerReaches(Date.parse(date) + DAY_MS, () => showDay(today()), showing);
    else if (!isClosed) whenServerReaches(closesAt, () => showDay(date), showing);
    days.show(isToday ? t("Today") : formatDate(date), true, !isToday);
    return board.open({ date, isClosed });
  };
  return { ...board, open: () => showDay(date) };
}

/** @type {(groupId: string, signal: AbortSignal) => Promise<HTMLElement>} */
async function matchesPanel(groupId, signal) {
  const none = () => note(t("This group has no match yet."));
  const list = matchList(() => `/groups/${groupId}/matches`, none, signal);
  const make = (/** @type {string} */ kind) => `/matches?new=${kind}&group=${groupId}`;
  const links = [
    linkButton(make("league"), t("Make a league"), "small"),
    linkButton(make("family"), t("Make a match"), "small"),
  ];
  await list.open();
  repeatWhileVisible(MATCHES_CHECK_MS, list.refresh, signal);
  return panel(t("Matches"), list.elements, el("div", { class: "row" }, links));
}

/**
 * @param {string} id
 * @param {Profile} player
 * @param {AbortSignal} signal
 */
export async function groupPage(id, player, signal) {
  const path = `/groups/${encodeURIComponent(id)}`;
  /** @type {[GroupView, Choice, DailyView]} */
  const [first, rules, daily] = await Promise.all([get(path), rulesChoice(player, path), get("/dailies/today/draw3")]);
  const scope = { groupId: first.id, player, rules };
  const view = queryChoice("view", t("Board"), { daily: t("Daily board"), standings: t("Standings") }, "daily");
  const [head, content, side, nextView] = [slot(), slot(), slot(), renewableSignal(signal)];
  /** @type {() => unknown} */
  let refreshView;

  const showView = () => {
    const ranking = view.value === "daily" ? dailyBoards(scope, daily, nextView()) : standingsPanel(scope, nextView());
    if (view.value === "standings") ranking.element.append(note(POINTS_RULE));
    refreshView = ranking.refresh;
    fill(content, ranking.element);
    return ranking.open();
  };
  const showGroup = (/** @type {GroupView} */ group) => {
    setTitle(group.name);
    const eyebrow = [el("a", { href: "/groups" }, t("Groups")), ` · ${memberCount(group)}`];
    fill(head, pageHead(eyebrow, userText(group.name), linkButton("/daily", t("Play today's daily"), "gold")));
    fill(side, membersPanels(group, player, refresh));
  };
  const onChange = (/** @type {GroupView} */ group) => {
    showGroup(group);
    refreshView();
  };
  const refresh = watch(first, () => get(path), onChange, { signal, everyMs: GROUP_CHECK_MS });
  view.addEventListener("change", showView);
  showGroup(first);
  const [matches] = await Promise.all([matchesPanel(first.id, signal), showView()]);
  return [head, split([view.element, content, matches], [side])];
}
