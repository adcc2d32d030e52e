/**
 * Who is signed in. No other module asks the server that, or makes a guest.
 * The browser remembers its last player, so that a session which has ended is never taken for a first visit.
 */

import { actFor, get, post, request, signedOutError } from "./api.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { button, linkButton } from "./elements.js";
import { followLanguage } from "./language.js";
import { t } from "./messages.js";
import { phrase } from "./phrase.js";
import { forget, onStored, recall, remember } from "./storage.js";

/** @import {Profile} from "./api-types.js" */
/** @import {Dialog} from "./dialog.js" */
/** @typedef {Pick<Profile, "id" | "name" | "guest">} Known */

const events = new EventTarget();
/** @type {string | null | undefined} Whose session the browser held when last asked. */
let sessionOwner;
/** @type {string | undefined} The player that this page shows and acts for. */
let shown;
/** @type {Promise<Profile> | null} */
let ensuring = null;
/** @type {Promise<unknown>} Resolves once the server has been told the device's time zone, or could not be. */
export let timeZoneSet = Promise.resolve();

/** @returns {Promise<Profile | null>} */
const askServer = async () => (await get("/sessions/current")).player;

/** @param {Profile | null} player */
function noteSession(player) {
  followLanguage(player?.language, sessionOwner === undefined);
  sessionOwner = player?.id ?? null;
  if (player) {
    // The table must open the new player's game, and not the old one's.
    if ((recall("player") ?? player).id !== player.id) forget("links");
    remember("player", { id: player.id, name: player.name, guest: player.guest });
  }
  events.dispatchEvent(new Event("session"));
}

/**
 * @template {Profile | null} Player
 * @param {Player} player
 */
function show(player) {
  actFor((shown = player?.id));
  noteSession(player);
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  // If it fails, the next page tries again.
  if (player && !player.banned && timeZone && player.time_zone !== timeZone)
    timeZoneSet = request("PATCH", "/players/me", { body: { time_zone: timeZone } }).catch(() => {});
  return player;
}

/** The player for whom the page acts from now on. Null if nobody is signed in: looking at a page makes no guest. */
export const currentPlayer = async () => show(await askServer());

/** The id of the player for whom the page acts. */
export const shownPlayer = () => shown;

/** Call this after signing in or registering; with null, after signing out or deleting the player. */
export function setPlayer(/** @type {Profile | null} */ player) {
  if (!player) ["player", "links"].forEach(forget);
  show(player);
}

/** @returns {Known | null} Who played here last, if their session has ended without their signing out here. */
export const formerPlayer = () => (sessionOwner === null ? recall("player") : null);

export const signInAddress = () => `/account?next=${encodeURIComponent(location.pathname + location.search)}`;

/**
 * The player, who is a new guest if need be. Call it before anything that needs one.
 * @param {Profile | null} [known] What `currentPlayer` has just said, which spares asking again.
 */
export function ensurePlayer(known) {
  return (ensuring ??= findOrMake(known).finally(() => (ensuring = null)));
}

/** @type {(known?: Profile | null) => Promise<Profile>} */
async function findOrMake(known) {
  const player = known === undefined ? await askServer() : known;
  if (player && shown && player.id !== shown) throw signedOutError();
  if (player) return show(player);
  noteSession(null);
  const former = formerPlayer();
  if (former && !(await prefersGuest(former))) throw signedOutError();
  return show(await post("/players"));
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

/** Call back whenever the server has said who is signed in, or that nobody is. */
export const onSession = (/** @type {() => unknown} */ callback) => events.addEventListener("session", callback);

/**
 * Call back when the browser turns out to have changed hands, by another tab's doing or another device's.
 * The page goes on acting for its own player, and so is refused, until it calls `currentPlayer` again.
 * @param {() => unknown} callback
 * @param {AbortSignal} [signal]
 */
export function onPlayerChange(callback, signal) {
  const check = async () => {
    const before = sessionOwner;
    // With no connection nothing is learnt, and the next return to the tab asks again.
    const player = await askServer().catch(() => undefined);
    if (player === undefined || before !== sessionOwner || before === (player?.id ?? null)) return;
    noteSession(player);
    callback();
  };
  onStored("player", check, signal);
  document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
}
