/** The page of groups: the player's own, one of them, or an invitation to one. */

import { get, post } from "../../lib/api.js";
import { queryValue } from "../../lib/choice.js";
import { el } from "../../lib/dom.js";
import { cardFan, emptyState, linkButton, note, pageHead, panel, split } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { form } from "../../lib/forms.js";
import { plural, t } from "../../lib/messages.js";
import { loadSubject, messagePage, startPage } from "../../lib/page.js";
import { signInAddress } from "../../lib/player.js";
import { guestNameField, playerNamed, signInFirst, userText } from "../parts/names.js";
import { groupPage, loadGroup } from "./group.js";
import { groupNameField, memberCount } from "./members.js";

/** @import {GroupSummary, InviteView, Profile} from "../../lib/api-types.js" */
/** @import {Submit} from "../../lib/forms.js" */
/** @typedef {{player: Profile | null, groups: {value: {items: GroupSummary[]}} | null}} Listing */
/** @typedef {{player: Profile | null, path: string, invitation: InviteView}} Invitation */

const addressOf = (/** @type {string} */ id) => `/groups?id=${id}`;

/** @type {Submit} */
async function create({ name, playerName }) {
  const player = await playerNamed(playerName);
  // An earlier try may have made the group, though its reply was lost.
  const isFromEarlierTry = (/** @type {GroupSummary} */ group) =>
    group.name === name.trim() && group.owner_id === player.id && group.size === 1;
  const made = (await get("/groups")).items.find(isFromEarlierTry) ?? (await post("/groups", { name }));
  await leaveFor(addressOf(made.id));
}

/** @param {Listing} state */
function listPage({ player, groups }) {
  const tiles = groups?.value.items.map((group) => {
    const about = [memberCount(group), group.owner_id === player?.id && ` · ${t("yours")}`];
    const words = el("div", {}, el("strong", {}, userText(group.name)), el("small", {}, about));
    return el("li", { key: group.id }, el("a", { class: "felt", href: addressOf(group.id) }, words, cardFan(3)));
  });
  const hint = t("Make one for your family, class or office, or open a link that a member has sent you.");
  const list = tiles?.length
    ? el("ul", { class: "tiles groups" }, tiles)
    : emptyState(t("You are in no group yet"), hint);
  const making = panel(
    t("Make a group"),
    note(t("It gets a daily board and standings of its own. Only people with its link can join.")),
    form([groupNameField(), guestNameField(player)], t("Make the group"), create),
  );
  return [pageHead(t("Play among friends"), t("Groups")), split(panel(t("Your groups"), list), making)];
}

/** @param {Invitation} state */
function invitationPage({ player, path, invitation: { name, size } }) {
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
    form(guestNameField(player), t("Join the group"), accept),
    signInFirst(player),
  );
}

function privatePage() {
  const text = t("Sign in if you are a member, or ask a member for the invitation link.");
  return messagePage(t("This group is private"), text, linkButton(signInAddress(), t("Sign in"), "primary"));
}

startPage({
  /** @returns {Promise<Listing | Invitation | import("./group.js").GroupState | null>} Null for a group that is private. */
  async load(player, signal) {
    const [id, invite] = [queryValue("id"), queryValue("invite")];
    if (!invite && !id) return { player, groups: player && (await loadSubject("/groups", { signal })) };
    if (!invite) return id && player ? loadGroup(id, player, signal) : null;
    const path = `/invites/${encodeURIComponent(invite)}`;
    const invitation = await get(path);
    if (!player || !invitation.group_id) return { player, path, invitation };
    history.replaceState(null, "", addressOf(invitation.group_id));
    return loadGroup(invitation.group_id, player, signal);
  },
  view(state) {
    if (!state) return privatePage();
    return "groups" in state ? listPage(state) : "invitation" in state ? invitationPage(state) : groupPage(state);
  },
  title: (state) => (state && "subject" in state ? state.subject.value.name : undefined),
  refusal: { title: t("No group to show"), label: t("Go to your groups") },
});
