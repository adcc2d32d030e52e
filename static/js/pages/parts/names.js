/** How players are named on a page. */

import { el } from "../../lib/dom.js";
import { badge, note } from "../../lib/elements.js";
import { formatNumber } from "../../lib/format.js";
import { nameField } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { renamePlayer } from "../../lib/naming.js";
import { phrase } from "../../lib/phrase.js";
import { ensurePlayer, signInAddress } from "../../lib/player.js";

/** @import {PlayerBadge, Profile} from "../../lib/api-types.js" */

/**
 * Text that a user chose. Isolated, so that a right-to-left name cannot reorder what stands around it.
 * @param {string} text
 */
export const userText = (text) => el("bdi", {}, text);

export const profileAddress = (/** @type {string} */ id) => `/player?id=${encodeURIComponent(id)}`;

/** @typedef {PlayerBadge & {removed?: boolean}} Named One whom a host removed is not named, and so not linked. */
/** @typedef {(player: Named, ...marks: (string | false)[]) => HTMLElement} Naming With more badges than the usual. */

/** @type {(player: Named, name: HTMLElement, marks: (string | false)[]) => HTMLElement} */
function withBadges(player, name, marks) {
  if (player.deleted) return el("span", { class: "player muted" }, t("A deleted player"));
  const all = [player.guest && t("guest"), player.bot && !player.house_level && t("bot"), ...marks];
  const badges = all.flatMap((text) => (text ? [" ", badge(text)] : []));
  const house = player.house_level !== null && [" ", badge(t("house player"), "house")];
  return el("span", { class: "player" }, name, house, badges);
}

/** @type {Naming} For where a link would be in the way, as in a button or beside the cards. */
export const nameOf = (player, ...marks) => withBadges(player, userText(player.name), marks);

/** @type {Naming} It leads to their profile. */
export const playerName = (player, ...marks) =>
  player.removed
    ? nameOf(player, ...marks)
    : withBadges(player, el("a", { href: profileAddress(player.id) }, userText(player.name)), marks);

/**
 * A row's player, under the name that they have in a match. There nobody is marked as a guest, since most are.
 * @type {(row: {player: PlayerBadge, label?: string, removed?: boolean}) => Named}
 */
export const shownAs = ({ player, label, removed }) =>
  label === undefined ? player : { ...player, name: label, guest: false, removed };

/** @param {number} rank */
export const rankMark = (rank) => el("span", { class: "rank", "data-rank": rank }, formatNumber(rank));

/**
 * For a form that puts a player among others: a guest can say what to call them. Pass its value to `playerNamed`.
 * @param {Profile | null} player
 */
export const guestNameField = (player) =>
  player?.guest !== false && nameField(t("Your name"), player?.name, { name: "playerName", required: false });

/** The player, who becomes a guest if need be. A guest takes the name, unless it is blank. */
export async function playerNamed(name = "") {
  const player = await ensurePlayer();
  return player.guest && name.trim() && name !== player.name ? renamePlayer(name) : player;
}

/**
 * For an invitation, to which signing in comes back.
 * @param {Profile | null} player
 */
export const signInFirst = (player) =>
  player?.guest !== false &&
  note(phrase(t("If you have an account, <link>sign in</link> first."), { link: el("a", { href: signInAddress() }) }));
