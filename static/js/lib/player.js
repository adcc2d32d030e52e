/**
 * Who is signed in. No other module asks the server that, or makes a guest.
 * The browser remembers its player, so that it knows whose games it holds with no network, and so that a session which
 * has ended is never taken for a first visit.
 */

import { actFor, get, isSignedOut, isUnanswered, post, request, retrying, serverNow, signedOutError } from "./api.js";
import { keepOnlyUnsent } from "./copies.js";
import { DAY_MS } from "./dates.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { button, linkButton } from "./elements.js";
import { followLanguage } from "./language.js";
import { renewableSignal } from "./lifetime.js";
import { t } from "./messages.js";
import { isGuarded, isMembersOnly } from "./operator.js";
import { redraw } from "./patch.js";
import { phrase } from "./phrase.js";
import { followSettings, savedStamp, switchSettings } from "./settings.js";
import { device, handOver, keepFor, owners, storeOf, VISITOR } from "./storage.js";
import { inOneTab } from "./tabs.js";
import { UNCLAIMED, upgradeStore } from "./upgrade.js";

/** @import {Profile} from "./api-types.js" */
/** @import {Dialog} from "./dialog.js" */
/** @typedef {Pick<Profile, "id" | "name" | "guest"> & {created_at?: string}} Known */

/** After this long the server drops a guest of whom it has no move. */
const UNUSED_GUEST_MS = 30 * DAY_MS;
const MOST_IDS_ASKED = 20;

const events = new EventTarget();
const nextSession = renewableSignal();
let session = nextSession();
/** @type {string | undefined} The player that this page shows and acts for. */
let shown;
let hasAsked = false;
/** @type {Promise<Profile> | null} */
let ensuring = null;
/** @type {Promise<void> | null} */
let findingOwner = null;
/** @type {Promise<unknown>} Resolves once the server has been told the device's time zone, or could not be. */
export let timeZoneSet = Promise.resolve();

/** @returns {string | undefined} The player whose session the browser held when any of its tabs last asked. */
const rememberedId = () => device.recall("player")?.id;

export const shownPlayer = () => shown;

/** Aborted when the page stops acting for its player. */
export const sessionSignal = () => session;

/** @returns {Known | null} Who played here last, if their session has ended without their signing out here. */
export const formerPlayer = () => device.recall("former");

export const signInAddress = () => `/account?next=${encodeURIComponent(location.pathname + location.search)}`;

/** Call back when the page has come to act for somebody else without asking to, as by another tab's doing. */
export const onPlayerChange = (/** @type {() => unknown} */ callback) => events.addEventListener("change", callback);

const announceChange = () => void events.dispatchEvent(new Event("change"));

/** Act for the player that the browser remembers, until the server or another tab knows better. */
export function followPlayer() {
  upgradeStore();
  turnTo(rememberedId());
  device.onStored("player", followOtherTabs);
}

/** @returns {boolean} Whether another tab has changed the player. */
export function followOtherTabs() {
  const hasChanged = turnTo(rememberedId());
  if (hasChanged) announceChange();
  return hasChanged;
}

/** @type {(id: string | undefined, isHeir?: boolean) => boolean} An heir goes on where the visitor left off. */
function turnTo(id, isHeir = false) {
  for (const other of owners()) if (other !== id) keepOnlyUnsent(storeOf(other), other === formerPlayer()?.id);
  if (id === shown) return false;
  const endsSession = !(isHeir && shown === undefined);
  actFor((shown = id));
  keepFor(id ?? VISITOR);
  if (endsSession) session = nextSession();
  switchSettings(id ? session : undefined);
  redraw();
  return true;
}

/** @type {(player: Profile | null) => boolean} Take the server's word. Gives whether that is another player. */
function note(player) {
  followLanguage(player?.language, !hasAsked);
  hasAsked = true;
  const [visitor, former] = [storeOf(VISITOR), device.recall("player") ?? formerPlayer()];
  // As with a guest's, what a visitor has played does not go to an account that signs in after them.
  const isHeir = player !== null && (player.guest || player.id === former?.id || visitor.recall(UNCLAIMED) === true);
  visitor.remember(UNCLAIMED, null);
  if (isHeir) handOver(visitor, storeOf(player.id));
  const { id, name, guest, created_at } = player ?? {};
  device.remember("former", player ? null : former);
  device.remember("player", player && { id, name, guest, created_at });
  const hasChanged = turnTo(id, isHeir);
  if (!player || player.guest || player.banned) shutOut();
  if (player) followSettings(player.settings);
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  // If it fails, the next page tries again.
  if (player && !player.banned && timeZone && player.time_zone !== timeZone)
    timeZoneSet = request("PATCH", "/players/me", { body: { time_zone: timeZone } }).catch(() => {});
  return hasChanged;
}

/** On a site for members, anyone else keeps neither an open page nor the copy that opens with no network. */
async function shutOut() {
  if (!isMembersOnly) return;
  await globalThis.caches?.keys().then(
    (names) => Promise.all(names.map((name) => caches.delete(name))),
    () => {},
  );
  if (isGuarded) location.replace(signInAddress());
}

/** @returns {Promise<Profile | null>} */
async function askServer() {
  const known = () => `${rememberedId()} ${savedStamp()}`;
  const before = known();
  const { player } = await get("/sessions/current");
  // A reply that a sign-in, a sign-out or a change of settings has overtaken is out of date.
  return known() === before ? player : askServer();
}

/** @type {(ids: string[]) => Promise<string[]>} */
const deletedAmong = async (ids) =>
  (await get(`/players/deleted?${new URLSearchParams(ids.map((id) => ["id", id]))}`)).ids;

/** Remove all trace of those who have been deleted since they played here. */
async function forgetDeleted() {
  const absent = new Set([formerPlayer()?.id ?? [], owners()].flat().filter((id) => id !== shown));
  if (!absent.size || (isMembersOnly && !shown)) return;
  for (const id of await deletedAmong([...absent].slice(0, MOST_IDS_ASKED))) {
    const former = formerPlayer();
    const age = serverNow() - Date.parse(former?.created_at ?? "1970");
    // A guest who played only offline looked unused to the server. Their games are still wanted.
    if (former?.id === id && former.guest && age >= UNUSED_GUEST_MS) handOver(storeOf(id), storeOf(VISITOR));
    forgetPlayer(id);
  }
}

/** @param {string} id */
function forgetPlayer(id) {
  for (const key of storeOf(id).keys()) storeOf(id).remember(key, null);
  for (const key of device.keys())
    if ((device.recall(key)?.id ?? device.recall(key)) === id) device.remember(key, null);
  redraw();
}

/** The player for whom the page acts from now on. Null if nobody is signed in: looking at a page makes no guest. */
export async function currentPlayer() {
  const player = await askServer();
  if (note(player)) announceChange();
  const forgetting = forgetDeleted().catch(() => {}); // the next page asks again
  if (!player) await forgetting;
  return player;
}

/** Call this after signing in or registering. */
export const setPlayer = (/** @type {Profile} */ player) => void note(player);

/** Unsent moves wait for the player's return. All else that the browser keeps of them goes. */
export async function signOut() {
  await request("DELETE", "/sessions/current").catch((error) => isSignedOut(error) || Promise.reject(error));
  leave();
}

function leave() {
  device.remember("former", null);
  device.remember("player", null);
  turnTo(undefined);
  shutOut();
}

/** It succeeds if the player is gone, even if the reply was lost, this time or before. */
export async function deletePlayer(/** @type {Record<string, string>} */ proof) {
  const id = shown ?? VISITOR;
  try {
    await request("DELETE", "/players/me", { body: proof });
  } catch (error) {
    const mayBeGone = isUnanswered(error) || isSignedOut(error);
    if (!mayBeGone || !(await retrying(() => deletedAmong([id]))).length) throw error;
  }
  leave();
  forgetPlayer(id);
}

/**
 * The player, who is a new guest if need be. Call it before anything that needs one.
 * @param {Profile | null} [known] What `currentPlayer` has just said, which spares asking again.
 */
export function ensurePlayer(known) {
  return (ensuring ??= findOrMake(known).finally(() => (ensuring = null)));
}

/** @type {(known?: Profile | null) => Promise<Profile>} */
async function findOrMake(known) {
  if (known) return known;
  // That nobody is signed in is old news if a guest has been made since.
  const player = known === undefined || shown || rememberedId() ? await askServer() : null;
  if (player && shown && player.id !== shown) throw signedOutError();
  const hasEnded = note(player) && !player;
  if (player) return player;
  if (isMembersOnly) throw signedOutError();
  if (known === undefined) await forgetDeleted();
  const former = formerPlayer();
  if (former && !(await prefersGuest(former))) {
    if (hasEnded) announceChange();
    throw signedOutError();
  }
  // The network returns to all tabs at once, and a second guest would take the cookie from the one who has the games.
  return (await inOneTab("guest", makeGuest)) ?? findOrMake();
}

/** @returns {Promise<Profile | null>} Null if another tab has made one meanwhile. */
async function makeGuest() {
  if (rememberedId()) return null;
  const guest = await post("/players");
  note(guest);
  return guest;
}

/** A visitor's offline games need a guest to go to. Whoever was signed out has to choose that themselves. */
export async function ensureOwner() {
  const ensure = async () => {
    if (await currentPlayer()) return;
    if (formerPlayer()) throw signedOutError();
    await ensurePlayer(null);
    announceChange();
  };
  if (!shown) await (findingOwner ??= ensure().finally(() => (findingOwner = null)));
}

/** @type {(former: Known) => Promise<boolean>} */
async function prefersGuest(former) {
  const text = t("This device was playing as <name/>. Sign in to go on with that player's games and record.");
  const actions = (/** @type {Dialog} */ { close }) => [
    button(t("Go on as a new guest"), () => close("guest")),
    linkButton(signInAddress(), t("Sign in"), "primary"),
  ];
  const body = () => el("p", {}, phrase(text, { name: el("bdi", {}, former.name) }));
  return (await openDialog(t("You were signed out"), body, { actions }).closed) === "guest";
}
