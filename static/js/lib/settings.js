/**
 * Settings. The visual ones reach the style sheets as attributes of <html>.
 *
 * Most follow the player: the browser keeps the server's copy, and over it each change until the server has that too.
 * Only changes are sent, so two devices never undo each other's. The rest belong to the screen, and stay with it.
 */

import { request } from "./api.js";
import { redraw } from "./patch.js";
import { device, own } from "./storage.js";

const DEFAULTS = {
  theme: "auto",
  felt: "green",
  back: "crimson",
  face: "standard",
  textSize: "normal",
  fourColour: false,
  leftHanded: false,
  stockAtThumb: true,
  reduceMotion: false,
  showTimer: true,
  sound: false,
  tapMoves: true,
  doubleClickGuard: true,
  autoPlay: false,
  autoFinish: false,
  letterKeys: true,
  winnable: true,
  /** How hard a winnable deal should be: a daily's grade, or nothing for any. */
  grade: "",
  /** @type {string | Record<string, unknown>} The rules of the next new game. */
  rules: "draw1",
};

/** @typedef {typeof DEFAULTS} Settings */

/** @import {Store} from "./storage.js" */
/** @typedef {{unsent: [unknown], isOld?: boolean}} Change As unsent moves do, it outlasts signing out. */

/** @type {(keyof Settings)[]} */
const FOLLOWING = [
  "theme",
  "felt",
  "back",
  "fourColour",
  "leftHanded",
  "reduceMotion",
  "showTimer",
  "sound",
  "tapMoves",
  "doubleClickGuard",
  "autoPlay",
  "autoFinish",
  "winnable",
  "grade",
  "rules",
];
const OF_SCREEN = "settings";
const SAVED = "settings.saved";
const changeKey = (/** @type {string} */ name) => `settings.change.${name}`;
const follows = (/** @type {string} */ name) => FOLLOWING.some((each) => each === name);

/** @type {Map<string, any>} What the browser would not store lasts as long as the page. */
const unstored = new Map();
/** @type {(store: Store, key: string) => any} */
const read = (store, key) => (unstored.has(key) ? unstored.get(key) : store.recall(key));
/** @type {(store: Store, key: string, value: unknown) => unknown} */
const write = (store, key, value) => (store.remember(key, value) ? unstored.delete(key) : unstored.set(key, value));

/** @type {AbortSignal | undefined} Of the player's session. A visitor's changes wait for their guest. */
let session;
let isSending = false;

/** @type {Settings} */
export const settings = { ...DEFAULTS, ...device.recall(OF_SCREEN) };

/** @type {(name: string) => Change | null} */
const changeOf = (name) => read(own, changeKey(name));

const unsentChanges = () =>
  Object.fromEntries(FOLLOWING.flatMap((name) => changeOf(name)?.unsent.map((value) => [name, value]) ?? []));

/** A program may have saved anything. */
function savedSettings() {
  const saved = read(own, SAVED) ?? {};
  const fits = (/** @type {keyof Settings} */ name) =>
    typeof saved[name] === typeof DEFAULTS[name] || (name === "rules" && typeof saved.rules?.preset === "string");
  return Object.fromEntries(FOLLOWING.filter(fits).map((name) => [name, saved[name]]));
}

const changed = new EventTarget();

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (follows(name)) write(own, changeKey(name), { unsent: [value] });
    else write(device, OF_SCREEN, { ...read(device, OF_SCREEN), [name]: value });
  }
  applySettings();
  sendChanges();
}

function applySettings() {
  const before = JSON.stringify(settings);
  Object.assign(settings, DEFAULTS, read(device, OF_SCREEN), savedSettings(), unsentChanges());
  const { theme, felt, back, textSize, fourColour, leftHanded, reduceMotion } = settings;
  Object.assign(document.documentElement.dataset, {
    theme,
    felt,
    back,
    textSize,
    fourColour,
    leftHanded,
    reduceMotion,
  });
  if (JSON.stringify(settings) === before) return;
  changed.dispatchEvent(new Event("change"));
  redraw();
}

/** Show the settings that the browser keeps, and follow what other tabs do to them. */
export function mountSettings() {
  applySettings();
  for (const store of [device, own]) store.onStored("settings", applySettings);
}

/** For player.js: the page now acts for another player, or with no session for nobody. */
export function switchSettings(/** @type {AbortSignal | undefined} */ next) {
  if (session) for (const key of unstored.keys()) if (key !== OF_SCREEN) unstored.delete(key);
  session = next;
  applySettings();
}

/** It differs whenever the server has told of other settings. */
export const savedStamp = () => JSON.stringify(read(own, SAVED));

/** Take the server's word for the player's settings, and send it what it lacks. */
export function followSettings(/** @type {Record<string, unknown>} */ saved = {}) {
  write(own, SAVED, Object.keys(saved).length ? saved : null);
  for (const name of FOLLOWING) if (changeOf(name)?.isOld && name in saved) write(own, changeKey(name), null);
  applySettings();
  sendChanges();
}

/** If it fails, the next page tries again, as does a return to this one or to the network. */
async function sendChanges() {
  const [signal, sent] = [session, unsentChanges()];
  if (!signal || isSending || !Object.keys(sent).length) return;
  isSending = true;
  const options = { body: { changed_settings: sent }, signal, keepalive: true };
  const player = await request("PATCH", "/players/me", options).catch(() => null);
  isSending = false;
  if (!player) return;
  for (const [name, value] of Object.entries(unsentChanges()))
    if (JSON.stringify(value) === JSON.stringify(sent[name])) write(own, changeKey(name), null);
  followSettings(player.settings);
}

/**
 * Until 0.3.0 all settings were the device's. They go to its player, but not over a choice made since on another.
 * @param {Store} heir
 * @returns {boolean} Whether there were any.
 */
export function handOverOldSettings(heir) {
  const kept = device.recall(OF_SCREEN) ?? {};
  const moved = Object.keys(kept).filter(
    (name) => follows(name) && heir.remember(changeKey(name), { unsent: [kept[name]], isOld: true }),
  );
  for (const name of moved) delete kept[name];
  if (moved.length) device.remember(OF_SCREEN, kept);
  return moved.length > 0;
}

/** @type {(listener: () => unknown, signal: AbortSignal) => void} For what draws itself. Another tab's changes count. */
export const onSettings = (listener, signal) => changed.addEventListener("change", listener, { signal });

export function prefersReducedMotion() {
  return settings.reduceMotion || matchMedia("(prefers-reduced-motion: reduce)").matches;
}
