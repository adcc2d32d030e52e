/** A group's members and its invitation, with what a member or the owner can do about them. */

import { post, request } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button, leadingIf, note, panel } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { copyField, formDialog, nameField } from "../../lib/forms.js";
import { plural, t } from "../../lib/messages.js";
import { playerName } from "../parts/names.js";

/** @import {GroupView, PlayerBadge} from "../../lib/api-types.js" */

/** @param {{size: number}} group */
export const memberCount = ({ size }) => plural("{count} member", "{count} members", size);

export const groupNameField = (name = "") => nameField(t("Group name"), name, { autocomplete: "off" });

/**
 * @param {GroupView} group
 * @param {boolean} isOwner
 */
function costOfLeaving(group, isOwner) {
  if (group.size === 1) return t("You are its last member, so the group ends.");
  return isOwner ? t("The member who joined first becomes its owner.") : t("You will need an invitation to come back.");
}

/** @param {import("./group.js").GroupState} state */
export function membersPanels({ subject, player, inviting, managing }) {
  const [group, refresh] = [subject.value, () => subject.refresh()];
  const path = `/groups/${group.id}`;
  const isOwner = group.owner_id === player.id;
  const toList = () => leaveFor("/groups", { replace: true });

  const renew = () =>
    inviting.confirm([t("Renew the link?"), t("The old link stops working. Members stay."), t("Renew")], () =>
      post(`${path}/invite`).then(refresh),
    );
  const remove = (/** @type {PlayerBadge} */ member) =>
    managing.confirm(
      [
        t("Remove {name}?", { name: member.name }),
        t("They could join again with the link. Renew it to keep them out."),
        t("Remove"),
      ],
      () => request("DELETE", `${path}/members/${member.id}`).then(refresh),
    );
  const leave = () =>
    managing.confirm([t("Leave this group?"), costOfLeaving(group, isOwner), t("Leave")], () =>
      request("DELETE", `${path}/members/me`).then(toList),
    );
  const deleteGroup = () =>
    managing.confirm(
      [t("Delete this group?"), t("It ends for every member. Their games and results stay theirs."), t("Delete")],
      () => request("DELETE", path).then(toList),
    );
  const rename = () =>
    formDialog(
      t("Rename"),
      () => groupNameField(group.name),
      (name) => request("PATCH", path, { body: name }).then(refresh),
    );

  const line = (/** @type {PlayerBadge} */ member) => {
    const name = playerName(member, member.id === group.owner_id && t("owner"), member.id === player.id && t("you"));
    const label = { "aria-label": t("Remove {name}", { name: member.name }) };
    const canRemove = isOwner && member.id !== player.id;
    return el(
      "li",
      { key: member.id },
      name,
      canRemove && button(t("Remove"), () => remove(member), "small quiet danger", label),
    );
  };
  const renewButton = isOwner && el("button", { class: "text-button", onclick: renew }, t("Renew the link"));
  const invitation = panel(
    t("Invite"),
    copyField(t("Invitation link"), `${location.origin}/groups?invite=${group.invite}`),
    note(t("Anyone with this link can join."), " ", renewButton),
    inviting.view(),
  );
  const actions = [
    isOwner && button(t("Rename"), rename, "small"),
    button(t("Leave"), leave, "small danger"),
    isOwner && button(t("Delete"), deleteGroup, "small danger"),
  ];
  const list = el("ul", { class: "lines close" }, group.members.map(line));
  return [
    leadingIf(group.size === 1, invitation),
    panel(t("Members"), list, managing.view(), el("div", { class: "row" }, actions)),
  ];
}
