/** Reporting a player to the moderators, from their row on a board or their profile. */

import { post } from "../../lib/api.js";
import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, note } from "../../lib/elements.js";
import { takeFocus } from "../../lib/focus.js";
import { form } from "../../lib/forms.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { ensurePlayer, shownPlayer } from "../../lib/player.js";
import { shownAs, userText } from "./names.js";

/** @import {PlayerBadge} from "../../lib/api-types.js" */
/** @import {Submit} from "../../lib/forms.js" */

const MAX_REASON_LENGTH = 1000;

/** @param {PlayerBadge} player */
export function openReport({ id, name }) {
  let isSent = false;
  /** @type {Submit} */
  const send = async ({ reason }) => {
    await ensurePlayer();
    await post("/reports", { player_id: id, reason }, { signal });
    isSent = true;
  };
  const fields = () => [
    el(
      "label",
      { class: "field" },
      el("span", {}, phrase(t("What is wrong with the name or the play of <name/>?"), { name: userText(name) })),
      el("textarea", {
        name: "reason",
        class: "prose",
        rows: 3,
        required: true,
        dir: "auto",
        autofocus: true,
        maxlength: MAX_REASON_LENGTH,
      }),
    ),
    note(t("Only the moderators read this. They see your name; the player does not.")),
  ];
  const thanks = () => [
    el("p", { role: "status" }, t("Thank you. Your report has gone to the moderators.")),
    button(t("Close"), () => close(), "primary", { onmount: takeFocus }),
  ];
  const body = () => (isSent ? el("div", { class: "stack" }, thanks()) : form(fields(), t("Send the report"), send));
  const { signal, close } = openDialog(t("Report a player"), body);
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
