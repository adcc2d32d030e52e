/** The page of groups: the player's own, one of them, or an invitation to one. */

import { get, post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { cardFan, emptyState, linkButton, note, pageHead, panel, split } from "../../lib/elements.js";
import { fill, slot } from "../../old/fill.js";
import { leaveFor } from "../../old/feedback.js";
import { form } from "../../old/forms.js";
import { plural, t } from "../../lib/messages.js";
import { signInAddress } from "../../lib/player.js";
import { queryValue } from "../../old/choice.js";
import { guestNameField, playerNamed, signInFirst, userText } from "../parts/names.js";
import { messagePage, startPage, watch } from "../../old/page.js";
import { groupPage } from "./group.js";
import { groupNameField, memberCount } from "./members.js";

/** @import {Page} from "../../old/page.js" */
/** @import {Submit} from "../../old/forms.js" */
/** @import {GroupSummary, InviteView, Profile} from "../../lib/api-types.js" */

/** @param {string} id */
const addressOf = (id) => `/groups?id=${id}`;

/** @returns {Promise<GroupSummary[]>} */
const loadGroups = async () => (await get("/groups")).items;

/** @type {Submit} */
async function create({ name, playerName }) {
  const player = await playerNamed(playerName);
  // An earlier try may have made the group, though its reply was lost.
  const made = (await loadGroups()).find(
    (group) => group.name === name.trim() && group.owner_id === player.id && group.size === 1,
  );
  await leaveFor(addressOf((made ?? (await post("/groups", { name }))).id));
}

/** @type {Page["open"]} */
async function listPage(player, signal) {
  const tile = (/** @type {GroupSummary} */ group) => {
    const about = [memberCount(group), group.owner_id === player?.id && ` · ${t("yours")}`];
    const words = el("div", {}, el("strong", {}, userText(group.name)), el("small", {}, about));
    return el("li", {}, el("a", { class: "felt", href: addressOf(group.id) }, words, cardFan(3)));
  };
  const none = emptyState(
    t("You are in no group yet"),
    t("Make one for your family, class or office, or open a link that a member has sent you."),
  );
  const [list, first] = [slot(), player ? await loadGroups() : []];
  const show = (/** @type {GroupSummary[]} */ groups) =>
    fill(list, groups.length ? el("ul", { class: "tiles groups" }, groups.map(tile)) : none);
  show(first);
  if (player) watch(first, loadGroups, show, { signal });
  const making = panel(
    t("Make a group"),
    note(t("It gets a daily board and standings of its own. Only people with its link can join.")),
    form([groupNameField(), guestNameField(player)], t("Make the group"), create),
  );
  return [pageHead(t("Play among friends"), t("Groups")), split([panel(t("Your groups"), list)], [making])];
}

/**
 * @param {string} invite
 * @param {Profile | null} player
 * @param {AbortSignal} signal
 */
async function invitationPage(invite, player, signal) {
  const path = `/invites/${encodeURIComponent(invite)}`;
  /** @type {InviteView} */
  const { name, size, group_id } = await get(path);
  if (player && group_id) {
    history.replaceState(null, "", addressOf(group_id));
    return groupPage(group_id, player, signal);
  }
  /** @type {Submit} */
  const accept = async ({ playerName }) => {
    await playerNamed(playerName);
    await leaveFor(addressOf((await post(`${path}/accept`)).id), { replace: true });
  };
  const text = plural(
    "You are invited to this group of {count} player, which has a daily board and standings of its own.",
    "You are invited to this group of {count} players, which has a daily board and standings of its own.",
    size,
  );
  return messagePage(
    userText(name),
    text,
    form([guestNameField(player)], t("Join the group"), accept),
    signInFirst(player),
  );
}

/** @type {Page["open"]} */
async function open(player, signal) {
  const [id, invite] = [queryValue("id"), queryValue("invite")];
  if (invite) return invitationPage(invite, player, signal);
  if (!id) return listPage(player, signal);
  if (player) return groupPage(id, player, signal);
  return messagePage(
    t("This group is private"),
    t("Sign in if you are a member, or ask a member for the invitation link."),
    linkButton(signInAddress(), t("Sign in"), "primary"),
  );
}

startPage(open, { title: t("No group to show"), label: t("Go to your groups") });
