/** The presets and look-ups, and rules in words. Those that have been played are kept, for use with no network. */

import { loadArt } from "../cards/art.js";
import { get, orKept } from "../lib/api.js";
import { inContext, listed, t } from "../lib/messages.js";
import { device, recallEntry, rememberEntry } from "../lib/storage.js";

/** @import {Presets, RuleFields} from "../lib/api-types.js" */
/** @import {Lookup, RulesChoice} from "./types.js" */

export const KEPT_RULES = 50;
const SAME_LAYOUT = ["klondike", "traditional"];

/** @type {Record<string, string>} */
export const FIELD_LABELS = {
  draw: t("Cards drawn at once"),
  passes: t("Passes through the stock"),
  redeal: t("When the stock runs out"),
  build: t("Build piles by"),
  spaces: t("An empty pile takes"),
  scoring: t("Scoring"),
  split_runs: t("Runs may be split"),
  take_back: t("Cards may leave the foundations"),
  thoughtful: t("Show every card"),
  undo: t("Allow undo"),
  timed: t("Time affects the score"),
};

/** @type {Record<string, string>} */
const VALUE_LABELS = {
  ...{ true: t("On"), false: t("Off"), null: t("Unlimited"), king: t("A King"), any: t("Any card") },
  ...{ turn: t("Turn the waste over"), under: t("Put the waste under it"), shuffle: t("Shuffle the waste") },
  ...{ "alternate-colour": t("Alternate colour"), "same-colour": t("Same colour") },
  ...{ "same-suit": t("Same suit"), "other-suit": t("Other suit") },
  ...{ standard: t("Standard"), vegas: t("Vegas"), none: inContext("scoring", "None") },
};

export const valueLabel = (/** @type {unknown} */ value) => VALUE_LABELS[String(value)] ?? String(value);

/** @type {Map<string, Promise<any>>} */
const asked = new Map();

/** @param {string} path */
function getOrRecall(path) {
  const ask = () =>
    orKept(get(path), () => recallEntry("rulebook", path, device)).catch((error) => {
      asked.delete(path);
      throw error;
    });
  if (!asked.has(path)) asked.set(path, ask());
  return /** @type {Promise<any>} */ (asked.get(path));
}

const lookupPath = (/** @type {RulesChoice} */ rules) =>
  `/rules/tables?${new URLSearchParams({ rules: rulesText(rules) })}`;

/** @type {(catalogue: Presets, rules: RuleFields) => Promise<Lookup>} */
export async function keepRules(catalogue, rules) {
  const paths = [briefRules(catalogue, rules), usualName(catalogue, rules)].map(lookupPath);
  const lookup = await getOrRecall(paths[0]);
  for (const path of new Set(paths)) rememberEntry("rulebook", path, lookup, KEPT_RULES, device);
  rememberEntry("rulebook", "/rules", catalogue, KEPT_RULES, device);
  return lookup;
}

/** @returns {Promise<Presets>} */
export const loadCatalogue = () => getOrRecall("/rules");

/**
 * A rule set's look-up, once its cards can be drawn.
 * @param {RulesChoice} rules
 * @returns {Promise<Lookup>}
 */
export async function loadLookup(rules) {
  const lookup = await getOrRecall(lookupPath(rules));
  await loadArt(lookup);
  return lookup;
}

export const rulesText = (/** @type {RulesChoice} */ rules) =>
  typeof rules === "string" ? rules : JSON.stringify(rules);

/** @type {(catalogue: Presets, rules: RuleFields) => [string, unknown][]} The fields that differ from the preset's. */
function changedFields(catalogue, rules) {
  const usual = new Map(Object.entries(catalogue.items.find(({ id }) => id === rules.preset)?.rules ?? {}));
  return Object.entries(rules).filter(([field, value]) => field !== "preset" && value !== usual.get(field));
}

/** @type {(catalogue: Presets, rules: RuleFields) => RulesChoice} Rules in their shortest form. */
export function briefRules(catalogue, rules) {
  const changes = changedFields(catalogue, rules);
  return changes.length ? { preset: rules.preset, ...Object.fromEntries(changes) } : rules.preset;
}

/**
 * The same rules, as changes to the preset that they are nearest to: Draw 3 that draws one card is Draw 1.
 * @type {(catalogue: Presets, rules: RuleFields) => RuleFields}
 */
export function nearestPreset(catalogue, rules) {
  const family = catalogue.items.find(({ id }) => id === rules.preset)?.family;
  // In the other families each preset has a layout of its own.
  const peers = catalogue.items.filter((preset) => preset.family === family && SAME_LAYOUT.includes(family));
  const distance = (/** @type {RuleFields} */ fields) =>
    changedFields(catalogue, fields).reduce((sum, [field]) => sum + (field === "draw" ? Infinity : 1), 0);
  const choices = [rules, ...peers.map(({ id }) => ({ ...rules, preset: id }))];
  return choices.reduce((best, choice) => (distance(choice) < distance(best) ? choice : best));
}

/** @type {(catalogue: Presets, rules: RuleFields) => RulesChoice} The one form that all ways to these rules share. */
export const usualName = (catalogue, rules) => briefRules(catalogue, nearestPreset(catalogue, rules));

/** @type {(catalogue: Presets, choice: RulesChoice) => RuleFields | null} Null unless it names a preset by its id. */
export function ruleFields(catalogue, choice) {
  try {
    const asObject = typeof choice !== "string" ? choice : choice[0] === "{" ? JSON.parse(choice) : { preset: choice };
    const preset = catalogue.items.find(({ id }) => id === (asObject.preset ?? "draw3"));
    return preset ? { ...preset.rules, ...asObject } : null;
  } catch {
    return null;
  }
}

/** @type {(catalogue: Presets, rules: RuleFields) => string} */
export function rulesName(catalogue, chosen) {
  const rules = nearestPreset(catalogue, chosen);
  const name = catalogue.items.find(({ id }) => id === rules.preset)?.name ?? rules.preset;
  const changed = changedFields(catalogue, rules).map(([field]) => field);
  if (changed.includes("draw")) return t("House rules, draw {count}", { count: rules.draw });
  return changed.length ? t("{name}, house rules", { name }) : name;
}

/** @type {(catalogue: Presets, rules: RuleFields) => string} How rules differ from their preset, if they do. */
export function houseRules(catalogue, rules) {
  const changes = changedFields(catalogue, nearestPreset(catalogue, rules)).map(([field, value]) =>
    t("{rule}: {value}", { rule: FIELD_LABELS[field], value: valueLabel(value) }),
  );
  return listed(changes, "unit");
}
