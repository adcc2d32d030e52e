/** Reporting a player to the moderators, from their row on a board. */

import { post } from "../../lib/api.js";
import { openDialog, whileOpen } from "../../old/dialog.js";
import { el } from "../../lib/dom.js";
import { button, note } from "../../lib/elements.js";
import { form } from "../../old/forms.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { ensurePlayer, shownPlayer } from "../../lib/player.js";
import { shownAs, userText } from "./names.js";

/** @import {PlayerBadge} from "../../lib/api-types.js" */

const MAX_REASON_LENGTH = 1000;

/** @param {PlayerBadge} player */
function openReport({ id, name }) {
  const reason = el("textarea", { name: "reason", class: "prose", rows: 3, required: true, dir: "auto" });
  reason.maxLength = MAX_REASON_LENGTH;
  const send = async () => {
    await ensurePlayer();
    await post("/reports", { player_id: id, reason: reason.value }, { signal });
    const close = button(t("Close"), () => dialog.close(), "primary");
    const thanks = el("p", { role: "status" }, t("Thank you. Your report has gone to the moderators."));
    content.replaceWith(el("div", { class: "stack" }, thanks, close));
    close.focus();
  };
  const label = el(
    "span",
    {},
    phrase(t("What is wrong with the name or the play of <name/>?"), { name: userText(name) }),
  );
  const fields = [
    el("label", { class: "field" }, label, reason),
    note(t("Only the moderators read this. They see your name; the player does not.")),
  ];
  const content = form(fields, t("Send the report"), send);
  const dialog = openDialog(t("Report a player"), [content]);
  const signal = whileOpen(dialog);
  reason.focus();
}

/**
 * Null for the player's own row, the house's and a deleted player's.
 * @param {{player: PlayerBadge, label?: string}} row
 */
export function reportButton(row) {
  const player = shownAs(row);
  if (player.deleted || player.house_level || player.id === shownPlayer()) return null;
  const label = t("Report {name}", { name: player.name });
  const attributes = { class: "report", type: "button", "aria-label": label, title: label };
  return el("button", { ...attributes, onclick: () => openReport(player) }, icon("flag"));
}

/** The last column of a board. */
export const REPORT_COLUMN = { title: t("Report a player"), untitled: true, look: "reporting", cell: reportButton };
