/** A new recovery code for a player, deleting one, and removing those who are idle. */

import { get, serverNow } from "../../lib/api.js";
import { dateAt } from "../../lib/dates.js";
import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, note, panel } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { formatDate } from "../../lib/format.js";
import { copyField, field, form, formDialog } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { details, playerLink } from "./desk.js";

/** @import {IdlePlayers, ModeratedPlayer} from "../../lib/api-types.js" */
/** @import {Desk} from "./desk.js" */

const FOR_GOOD = t("Their games, results and tokens are deleted. This cannot be undone.");

/** @type {(desk: Desk, player: ModeratedPlayer) => (HTMLElement | false)[]} */
export function helpButtons(desk, { id, name, guest, moderator, house_level }) {
  if (moderator || house_level) return [];
  const showCode = async () => {
    const { recovery_code } = await desk.send(`/players/${id}/recovery-code`);
    openDialog(t("New recovery code"), () => [
      el("p", {}, t("Give it to {name} alone. They enter it under “Forgot your password?”.", { name })),
      copyField(t("Recovery code"), recovery_code),
      note(t("It is shown only this once.")),
    ]);
  };
  const reset = () =>
    desk.feedback.confirm(
      [
        t("Replace the recovery code of {name}?", { name }),
        t("Whoever has the new one can take over the account, so be sure who is asking."),
        t("Get a new code"),
      ],
      showCode,
    );
  const remove = () =>
    desk.feedback.confirm([t("Delete {name}?", { name }), FOR_GOOD, t("Delete this player")], () =>
      desk.remove(`/players/${id}`, false).then(() => leaveFor("/admin?view=log", { replace: true })),
    );
  return [
    !guest && button(t("New recovery code"), reset, "small"),
    button(t("Delete this player"), remove, "small danger"),
  ];
}

/** @param {number} count */
const leftOut = (count) =>
  t(
    "Left out: {count}, who may have visited before the upgrade, when visits were not noted. They have 30 days from then to come back.",
    { count },
  );

/** @type {(desk: Desk, since: string, idle: IdlePlayers) => void} */
function showPreview(desk, since, { items, total, in_doubt }) {
  const lines = items.map((player) =>
    el(
      "li",
      { key: player.id },
      details(playerLink(player), note(t("Last active {date}", { date: formatDate(player.active_at) }))),
    ),
  );
  const body = () => [
    el("p", {}, t("Idle players: {total}. Listed here: {count}.", { total, count: items.length })),
    el("ul", { class: "lines close" }, lines),
    in_doubt > 0 && note(leftOut(in_doubt)),
    el("p", { class: "notice error" }, FOR_GOOD),
  ];
  const remove = async () => {
    const { removed } = await desk.send("/idle-players/removals", { since, player_ids: items.map(({ id }) => id) });
    desk.feedback.run(async () => t("Players deleted: {count}.", { count: removed }));
  };
  formDialog(t("Delete these players"), body, remove, "danger");
}

/** @param {Desk} desk */
export function idlePanel(desk) {
  const preview = async (/** @type {Record<string, string>} */ { since }) => {
    const idle = await get(`/admin/idle-players?${new URLSearchParams({ since })}`);
    if (idle.total) return showPreview(desk, since, idle);
    return idle.in_doubt ? leftOut(idle.in_doubt) : t("Nobody has been idle for that long.");
  };
  const date = field(t("Idle since"), { type: "date", name: "since", max: dateAt(serverNow()) });
  return panel(
    t("Remove idle players"),
    note(
      t("Those who have not visited, played or hosted since a date. You see who they are before anyone is deleted."),
    ),
    form(date, t("Preview"), preview, { look: "", inline: true }),
  );
}
