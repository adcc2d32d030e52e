/** One group: its boards beside its members. */

import { get, serverNow } from "../../lib/api.js";
import { queryChoice, stepper } from "../../lib/choice.js";
import { addDays } from "../../lib/dates.js";
import { el } from "../../lib/dom.js";
import { linkButton, note, pageHead, panel, split } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { formatDate } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { loadSubject } from "../../lib/page.js";
import { redrawEachMidnight, today } from "../../lib/time.js";
import { POINTS_RULE, rulesChoice } from "../boards/dailies.js";
import { dailyBoard, leaderboardPanel } from "../boards/leaderboard.js";
import { standingsBoard, standingsPanel } from "../boards/standings.js";
import { loadMatches, matchList } from "../matches/list.js";
import { userText } from "../parts/names.js";
import { memberCount, membersPanels } from "./members.js";

/** @import {DailyView, GroupView, Profile} from "../../lib/api-types.js" */
/** @import {Remote} from "../../lib/remote.js" */
/** @typedef {Awaited<ReturnType<typeof loadGroup>>} GroupState */

const GROUP_CHECK_MS = 5000;
const MATCHES_CHECK_MS = 30_000;

/**
 * @param {string} id
 * @param {Profile} player
 * @param {AbortSignal} signal
 */
export async function loadGroup(id, player, signal) {
  const path = `/groups/${encodeURIComponent(id)}`;
  /** @type {[Remote<GroupView> & {value: GroupView}, Awaited<ReturnType<typeof rulesChoice>>, DailyView]} */
  const [subject, rules, daily] = await Promise.all([
    loadSubject(path, { signal, everyMs: GROUP_CHECK_MS }),
    rulesChoice(player, path),
    get("/dailies/today/draw3"), // for how long any daily stays open
  ]);
  const openMs = Date.parse(daily.closes_at) - Date.parse(daily.opens_at);
  /** With no date, the board is today's, and gives way to the next at midnight. */
  const past = { date: /** @type {string | null} */ (null) };
  const day = (date = past.date ?? today()) => ({ date, isClosed: serverNow() >= Date.parse(date) + openMs });
  const dependsOn = () => subject.value.members.map((member) => member.id + member.name).join();
  const scope = { groupId: subject.value.id, player, rules, dependsOn };
  const boards = { daily: dailyBoard({ ...scope, day }, signal), standings: standingsBoard(scope, signal) };
  const shown = queryChoice("view", t("Board"), { daily: t("Daily board"), standings: t("Standings") }, "daily");
  const matches = await loadMatches(() => `${path}/matches`, { signal, everyMs: MATCHES_CHECK_MS });
  redrawEachMidnight(signal);
  return { subject, player, past, boards, shown, matches, inviting: new Feedback(), managing: new Feedback() };
}

/** @param {GroupState} state */
function dayStepper({ past }) {
  const stepBy = (/** @type {number} */ days) => () => {
    const date = addDays(past.date ?? today(), days);
    past.date = date < today() ? date : null;
  };
  const words = past.date ? formatDate(past.date) : t("Today");
  return stepper(words, [t("Earlier day"), stepBy(-1)], [t("Later day"), past.date !== null && stepBy(1)]);
}

/** @param {GroupState} state */
export function groupPage(state) {
  const { subject, boards, shown, matches } = state;
  const group = subject.value;
  const board =
    shown.value === "daily"
      ? leaderboardPanel(boards.daily, dayStepper(state))
      : standingsPanel(boards.standings, note(POINTS_RULE));
  const links = Object.entries({ league: t("Make a league"), family: t("Make a match") }).map(([kind, label]) =>
    linkButton(`/matches?new=${kind}&group=${group.id}`, label, "small"),
  );
  const list = panel(
    t("Matches"),
    matchList(matches, t("This group has no match yet.")),
    el("div", { class: "row" }, links),
  );
  const eyebrow = [el("a", { href: "/groups" }, t("Groups")), ` · ${memberCount(group)}`];
  const head = pageHead(eyebrow, userText(group.name), linkButton("/daily", t("Play today's daily"), "gold"));
  return [head, split([shown.view(), board, list], membersPanels(state))];
}
