/** The form that makes a match. */

import { get, post, serverNow } from "../../lib/api.js";
import { queryValue } from "../../lib/choice.js";
import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, cardFan, pageHead, panel } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { form, nameField, selectField } from "../../lib/forms.js";
import { matchAddress, projectorAddress } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { briefRules, houseRules, loadCatalogue, nearestPreset, rulesName } from "../../table/rulebook.js";
import { rulesPicker } from "../../table/rules-picker.js";
import { ORDERS } from "../boards/leaderboard.js";
import { guestNameField, playerNamed } from "../parts/names.js";
import { newDraft } from "./kinds.js";

/** @import {GroupSummary, MatchSummary, Presets, Profile} from "../../lib/api-types.js" */
/** @import {Kind} from "./kinds.js" */
/** @typedef {Awaited<ReturnType<typeof loadSetup>>} Setup */

/** With every card shown, a solver would win. */
const withoutThoughtful = (/** @type {Presets} */ presets) => ({
  ...presets,
  items: presets.items
    .filter(({ rules }) => !rules.thoughtful)
    .map((preset) => ({ ...preset, adjustable: preset.adjustable.filter((field) => field !== "thoughtful") })),
});

/**
 * @param {Kind} kind
 * @param {Profile | null} player
 */
export async function loadSetup(kind, player) {
  const [catalogue, own] = await Promise.all([loadCatalogue(), kind.plan && player && get("/groups")]);
  const [presets, groups] = [withoutThoughtful(catalogue), /** @type {GroupSummary[]} */ (own?.items ?? [])];
  const group_id = groups.find(({ id }) => id === queryValue("group"))?.id ?? null;
  const common = { by: /** @type {string} */ (kind.plan?.order), group_id };
  return {
    kind,
    player,
    presets,
    groups,
    common,
    draft: newDraft(),
    rules: presets.items[0].rules,
    firstTry: Infinity,
  };
}

/** @param {Setup} setup */
function rulesField(setup) {
  const { presets, rules } = setup;
  const change = () =>
    openDialog(t("Rules"), () => rulesPicker(presets, setup.rules, (chosen) => (setup.rules = chosen)), {
      actions: ({ close }) => button(t("Done"), () => close(), "primary"),
      className: "wide chooser",
    });
  const words = [el("strong", {}, rulesName(presets, rules)), el("small", {}, houseRules(presets, rules))];
  const changer = button(t("Change the rules"), change, "small");
  return el("div", { class: "chosen-rules" }, el("span", { role: "status" }, words), changer);
}

/** @param {Setup} setup */
function fields(setup) {
  const { kind, draft, groups, common } = setup;
  if (!kind.plan) return rulesField(setup);
  /** @type {[string | null, string][]} */
  const places = groups.map(({ id, name }) => [id, name]);
  return [
    nameField(t("Name of the match"), "", { autocomplete: "off", required: false }),
    kind.plan.fields(draft),
    rulesField(setup),
    selectField(t("Wins rank by"), Object.entries(ORDERS), common.by, (by) => (common.by = by)),
    groups.length > 0 &&
      selectField(t("Group"), [[null, t("None")], ...places], common.group_id, (id) => (common.group_id = id)),
  ];
}

/** @type {(setup: Setup, values: Record<string, string>) => Promise<void>} */
async function create(setup, values) {
  const { kind, presets, draft, common, firstTry } = setup;
  const asked = kind.plan && { ...kind.plan.read(values, draft), ...common, name: values.name.trim() || null };
  const rules = briefRules(presets, nearestPreset(presets, setup.rules));
  const host = await playerNamed(values.playerName);
  // An earlier try may have made the match, though its reply was lost.
  const isFromEarlierTry = (/** @type {MatchSummary} */ { host_id, created_at }) =>
    host_id === host.id && Date.parse(created_at) >= firstTry;
  const earlier = firstTry < Infinity && (await get("/matches?active=true&limit=1")).items.find(isFromEarlierTry);
  setup.firstTry = Math.min(firstTry, serverNow());
  const { id } = earlier || (await post(asked ? "/matches" : "/races", { ...asked, rules }));
  await leaveFor(asked?.host_plays === false ? projectorAddress(id) : matchAddress(id));
}

/** @param {Setup} setup */
export function setupPage(setup) {
  const { kind, player } = setup;
  const making = form([fields(setup), guestNameField(player)], kind.submit, (values) => create(setup, values));
  const steps = kind.steps.map(([step, detail]) => el("li", {}, el("strong", {}, step), el("span", {}, detail)));
  const howTo = el(
    "section",
    { class: "how-it-goes felt", "aria-label": t("How it goes") },
    el("ol", {}, steps),
    cardFan(3),
  );
  const eyebrow = el("a", { href: "/matches" }, t("Matches"));
  return [pageHead(eyebrow, kind.title), el("div", { class: "columns setup" }, panel(t("Set it up"), making), howTo)];
}
