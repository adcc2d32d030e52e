/** The audit log, from which an action can be undone. */

import { el } from "../../lib/dom.js";
import { button, note, panel } from "../../lib/elements.js";
import { formatMoment } from "../../lib/format.js";
import { matchAddress } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { userText } from "../parts/names.js";
import { details, playerLink } from "./desk.js";
import { contestLink } from "./results.js";

/** @import {LoggedAction, PlayerBadge} from "../../lib/api-types.js" */
/** @import {Desk} from "./desk.js" */

/** @type {Record<LoggedAction["action"], string>} */
const DEEDS = {
  hide: t("A result of <player/> was hidden."),
  restore: t("A result of <player/> was put back."),
  rename: t("<player/> was renamed."),
  rename_match: t("A match was renamed."),
  rename_group: t("A group was renamed."),
  ban: t("<player/> was banned."),
  unban: t("The ban on <player/> was lifted."),
  close_flag: t("A flagged result of <player/> was left standing."),
  reopen_flag: t("A flag on <player/> went back to the queue."),
  close_reports: t("Reports of <player/> were marked as dealt with."),
  reopen_reports: t("Reports of <player/> went back to the queue."),
  grant: t("<player/> became a moderator."),
  revoke: t("<player/> stopped being a moderator."),
  reset: t("The recovery code of <player/> was replaced."),
  delete: t("A player was deleted."),
  remove_idle: t("An idle player was deleted."),
  invite: t("An invitation was made."),
  revoke_invitation: t("An invitation was revoked."),
};

/** @param {PlayerBadge | null} player */
const someone = (player) => (player ? playerLink(player) : el("span", { class: "muted" }, t("A deleted player")));

/** A group has no page that a moderator may open. A match or a group may have nobody who runs it. */
function subject(/** @type {LoggedAction} */ { action, contest, player }) {
  const runner = player && phrase(t("Run by <player/>"), { player: playerLink(player) });
  if (!contest || action === "invite" || action === "revoke_invitation") return null;
  if (action === "rename_group") return runner && el("p", {}, runner);
  if (action === "rename_match")
    return el("p", {}, el("a", { href: matchAddress(contest) }, t("See the match")), runner && [" · ", runner]);
  return el("p", {}, contestLink({ contest, origin: /^\d{4}-/.test(contest) ? "daily" : "match" }));
}

/** @type {(desk: Desk, path: string) => HTMLElement} */
export function logPanel(desk, path) {
  const line = (/** @type {LoggedAction} */ entry) => {
    const { number, old_name, new_name, undoes } = entry;
    const time = formatMoment(entry.at);
    const author =
      entry.source === "command"
        ? t("No. {number}, by the operator's command, {time}", { number, time })
        : entry.source === "provider"
          ? t("No. {number}, by the sign-in provider's groups, {time}", { number, time })
          : phrase(t("No. {number}, by <moderator/>, {time}", { number, time }), {
              moderator: someone(entry.moderator),
            });
    const names = old_name !== null && new_name !== null && { old: userText(old_name), new: userText(new_name) };
    const undo = () =>
      desk.feedback.run(() =>
        desk.send(`/actions/${number}/undo`).then(() => t("No. {number} is undone.", { number })),
      );
    return el(
      "li",
      { key: number },
      details(
        el("p", {}, phrase(DEEDS[entry.action], { player: someone(entry.player) })),
        names && el("p", {}, phrase(t("From <old/> to <new/>"), names)),
        subject(entry),
        note(author),
        undoes !== null && note(t("This undid no. {number}.", { number: undoes })),
      ),
      entry.can_undo && button(t("Undo"), undo, "small", { "aria-label": t("Undo no. {number}", { number }) }),
    );
  };
  return panel(t("Audit log"), desk.list(path, line, t("No moderator has acted yet.")));
}
