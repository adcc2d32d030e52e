/** Bringing what earlier releases kept into today's store. */

import { handOverOldSettings } from "./settings.js";
import { device, handOver, storeOf, VISITOR } from "./storage.js";

/** Until 0.3.0 these had no owner. */
const PLAYERS_KEYS = /^(game\..*|links|loss|grades|seen|solve|solve-drafts)$/;
/** Marks a visitor's store as that of whoever turns out to be signed in: 0.1.0 did not note who that was. */
export const UNCLAIMED = "unclaimed";

/** It is run by every page, since a tab of an earlier release may still be writing. */
export function upgradeStore() {
  splitGames();
  // Someone who played here while Draw 3 was the default keeps it.
  const settings = device.recall("settings");
  if (device.recall("links") && !settings?.rules) device.remember("settings", { ...settings, rules: "draw3" });

  const keys = device.keys().filter((key) => PLAYERS_KEYS.test(key));
  const owner = device.recall("player")?.id ?? VISITOR;
  handOver(device, storeOf(owner), keys);
  const hadSettings = handOverOldSettings(storeOf(owner));
  if ((keys.length || hadSettings) && owner === VISITOR) storeOf(owner).remember(UNCLAIMED, true);
}

/** 0.1.0 kept all its games under one key, and its look-ups had no scores. Those are fetched again. */
function splitGames() {
  /** @type {[string, {game: object, steps: object[], pending: string[]}][] | null} */
  const games = device.recall("games");
  if (!games) return;
  device.remember("rulebook", null);
  const isStored = games.map(([id, { game, steps, pending }]) =>
    device.remember(`game.${id}.0`, {
      key: `game.${id}.0`,
      game: { opening_moves: 0, clock_started: true, points: 0, ...game },
      steps: steps.map((step) => ({ points: 0, ...step })),
      unsent: pending.map((move) => ({ move })),
      receivedAt: Date.now(),
    }),
  );
  if (isStored.every(Boolean)) device.remember("games", null);
}
