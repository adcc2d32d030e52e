/** Players: searching for one, what was reported of them, and renaming or banning them. */

import { el } from "../../lib/dom.js";
import { badge, button, note, panel } from "../../lib/elements.js";
import { formatMoment } from "../../lib/format.js";
import { field, form, formDialog, nameField } from "../../lib/forms.js";
import { plural, t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { queryValue, setQueryValue } from "../../lib/choice.js";
import { userText } from "../parts/names.js";
import { buttonRow, details, playerLink } from "./desk.js";

/** @import {ModeratedPlayer, ReceivedReport, ReportedPlayer} from "../../lib/api-types.js" */
/** @import {Desk} from "./desk.js" */

/** @type {(desk: Desk, player: ModeratedPlayer) => HTMLElement[]} */
export function playerButtons(desk, { id: player_id, name, guest, banned, moderator, house_level }) {
  if (moderator || house_level) return [];
  const rename = () => {
    const fields = () => [
      note(phrase(t("This replaces <name/>, and any names that they have in matches."), { name: userText(name) })),
      nameField(t("New name"), "", { autocomplete: "off" }),
      !guest && note(t("They have an account, and can still sign in with the old name.")),
    ];
    formDialog(t("Rename this player"), fields, (values) =>
      desk.send("/actions", { action: "rename", player_id, name: values.name }),
    );
  };
  const ban = () =>
    desk.feedback.confirm(
      [
        t("Ban {name}?", { name }),
        t(
          "They can no longer play, and their results leave the boards. Lifting the ban puts the results back, but not their place in an unfinished match.",
        ),
        t("Ban this player"),
      ],
      () => desk.send("/actions", { action: "ban", player_id }).then(() => t("{name} is banned.", { name })),
    );
  return [
    button(t("Rename this player"), rename, "small"),
    banned
      ? desk.button(t("Lift the ban"), { action: "unban", player_id }, t("{name} is no longer banned.", { name }))
      : button(t("Ban this player"), ban, "small danger"),
  ];
}

/** @param {ReceivedReport} report */
export function reportQuote({ reason, reporter, created_at, closed }) {
  const from = phrase(t("From <player/>, {time}", { time: formatMoment(created_at) }), {
    player: playerLink(reporter),
  });
  return el("blockquote", {}, el("p", { dir: "auto" }, reason), note(from, closed && [" ", badge(t("dealt with"))]));
}

/** @param {Desk} desk */
export function reportsPanel(desk) {
  const line = (/** @type {ReportedPlayer} */ { player, count, reports }) => {
    const close = desk.button(
      t("Mark as dealt with"),
      { action: "close_reports", player_id: player.id, last_report: reports[0].id },
      t("The reports of {name} have left the queue.", { name: player.name }),
    );
    const title = el(
      "p",
      { class: "subject" },
      playerLink(player),
      " ",
      badge(plural("{count} report", "{count} reports", count)),
    );
    return el(
      "li",
      { key: player.id },
      details(title, reports.map(reportQuote)),
      buttonRow(playerButtons(desk, player), close),
    );
  };
  return panel(t("Reports"), desk.list("/reports", line, t("No report is waiting.")));
}

/** @param {ModeratedPlayer} player */
export const firstSeen = ({ created_at }) => t("First seen {time}", { time: formatMoment(created_at) });

/** @param {Desk} desk */
export function searchPanel(desk) {
  const q = queryValue("q") ?? "";
  const line = (/** @type {ModeratedPlayer} */ player) =>
    el("li", { key: player.id }, playerLink(player), note(firstSeen(player)));
  const search = async (/** @type {Record<string, string>} */ typed) => (setQueryValue("q", typed.q), desk.refresh());
  const box = { type: "search", name: "q", value: q, maxlength: 200, required: false };
  return panel(
    t("Players"),
    form(field(t("Part of a name, or an id"), box), t("Search"), search, { inline: true }),
    desk.list(`/players?${new URLSearchParams({ q })}`, line, t("Nobody has such a name or id.")),
  );
}
