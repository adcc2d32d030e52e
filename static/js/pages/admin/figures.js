/** How the site is doing. */

import { DAILY_RULES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { badge, figures, note, panel } from "../../lib/elements.js";
import { formatDate, formatMoment, formatNumber } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { barChart } from "../parts/charts.js";
import { details } from "./desk.js";

/** @import {BackupState, DailyReadiness, SiteFigures} from "../../lib/api-types.js" */

/** @param {DailyReadiness} daily */
function readiness({ rules, dealt, graded }) {
  const state = graded
    ? badge(t("Dealt and graded"), "good")
    : dealt
      ? badge(t("Dealt, not yet graded"))
      : badge(t("Not yet dealt"), "error");
  return el("li", { key: rules }, details(DAILY_RULES[rules]), state);
}

/**
 * What is wrong with the backups, if anything.
 * @param {BackupState | null} [backups]
 */
export function backupWarning(backups) {
  if (!backups?.failure) return null;
  const text =
    backups.failure === "disk_full"
      ? t("Backups are failing, because their disk is full. The older ones are kept. Tell the operator.")
      : t("Backups are failing, and the server's log says why. The older ones are kept. Tell the operator.");
  return el("p", { class: "notice error", role: "status" }, text);
}

/** @param {BackupState | null} [backups] */
function lastBackup(backups) {
  if (!backups) return note(t("This server makes no daily backups."));
  const time = backups.last_good_at;
  return note(time ? t("Last good backup: {time}", { time: formatMoment(time) }) : t("There is no backup yet."));
}

/** @param {SiteFigures} site */
export const backupsPanel = (site) => panel(t("Backups"), lastBackup(site.backups));

/** @param {SiteFigures} site */
export function figurePanels(site) {
  /** @type {(title: string, measure: "new_players" | "games") => HTMLElement} */
  const chart = (title, measure) =>
    barChart(
      title,
      site.days.map(({ date, [measure]: count }) => ({
        label: formatNumber(new Date(date).getUTCDate()),
        meaning: formatDate(date),
        count,
        isMine: false,
      })),
    );
  return [
    backupWarning(site.backups),
    panel(
      t("Players and games"),
      figures([
        [t("Players"), formatNumber(site.players)],
        [t("Reported players"), formatNumber(site.reported_players)],
        [t("Flagged results"), formatNumber(site.open_flags)],
        [t("Games still to check"), formatNumber(site.unchecked_games)],
      ]),
      el(
        "div",
        { class: "columns" },
        chart(t("New players each day"), "new_players"),
        chart(t("Games each day"), "games"),
      ),
      note(t("These days begin at midnight UTC, as the dailies do.")),
    ),
    panel(t("Tomorrow's dailies"), el("ul", { class: "lines close" }, site.tomorrow.map(readiness))),
    backupsPanel(site),
  ];
}
