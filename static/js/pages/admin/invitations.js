/** Invitations: making one, passing it on, and withdrawing it. */

import { el } from "../../lib/dom.js";
import { openDialog } from "../../lib/dialog.js";
import { button, note, panel } from "../../lib/elements.js";
import { formatMoment } from "../../lib/format.js";
import { copyField, form, numberField } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { qrImage } from "../parts/qr.js";
import { details } from "./desk.js";

/** @import {CreatedInvitation, InvitationView} from "../../lib/api-types.js" */
/** @import {Desk} from "./desk.js" */

const [MOST_USES, MOST_DAYS] = [10_000, 366];

/** @param {InvitationView} invitation */
const terms = ({ used, uses, expires_at }) =>
  t("Used {used} of {uses}. It expires {time}.", { used, uses, time: formatMoment(expires_at) });

/** @param {CreatedInvitation} made */
function show(made) {
  const body = () => [
    qrImage(made.qr, t("A QR code of the invitation")),
    el("code", { translate: "no" }, made.code),
    copyField(t("Link"), made.url),
    note(terms(made), " ", el("strong", {}, t("It is shown only this once."))),
  ];
  openDialog(t("Invitation"), body, { className: "code-dialog" });
}

/** @param {Desk} desk */
export function invitationPanels(desk) {
  const create = async (/** @type {Record<string, string>} */ { uses, days }) =>
    show(await desk.send("/invitations", { uses: Number(uses), days: Number(days) }));
  const line = (/** @type {InvitationView} */ invitation) => {
    const revoke = () =>
      desk.feedback.confirm(
        [t("Revoke this invitation?"), t("The accounts that were made with it stay."), t("Revoke")],
        () => desk.remove(`/invitations/${invitation.id}`).then(() => t("The invitation is revoked.")),
      );
    const made = note(t("Made {time}", { time: formatMoment(invitation.created_at) }));
    const about = details(el("p", {}, terms(invitation)), made);
    return el("li", { key: invitation.id }, about, button(t("Revoke"), revoke, "small danger"));
  };
  const fields = [
    numberField(t("How many people"), "uses", 1, MOST_USES),
    numberField(t("For how many days"), "days", 7, MOST_DAYS),
  ];
  return [
    panel(t("Invite people"), form(fields, t("Make an invitation"), create)),
    panel(t("Open invitations"), desk.list("/invitations", line, t("No invitation is open."))),
  ];
}
