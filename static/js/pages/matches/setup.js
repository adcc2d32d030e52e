/** The form that makes a match. */

import { get, post, serverNow } from "../../lib/api.js";
import { openDialog } from "../../old/dialog.js";
import { el } from "../../lib/dom.js";
import { fill } from "../../old/fill.js";
import { button, cardFan, pageHead, panel } from "../../lib/elements.js";
import { leaveFor } from "../../old/feedback.js";
import { form, nameField, selectField } from "../../old/forms.js";
import { matchAddress, projectorAddress } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { briefRules, houseRules, loadCatalogue, nearestPreset, rulesName } from "../../table/rulebook.js";
import { rulesPicker } from "../../old/rules-picker.js";
import { ORDERS } from "../boards/leaderboard.js";
import { queryValue } from "../../old/choice.js";
import { guestNameField, playerNamed } from "../parts/names.js";

/** @import {GroupSummary, MatchSummary, Presets, Profile, RuleFields} from "../../lib/api-types.js" */
/** @import {Submit} from "../../old/forms.js" */
/** @import {Kind} from "./kinds.js" */

/** With every card shown, a solver would win. */
const withoutThoughtful = (/** @type {Presets} */ presets) => ({
  ...presets,
  items: presets.items
    .filter(({ rules }) => !rules.thoughtful)
    .map((preset) => ({ ...preset, adjustable: preset.adjustable.filter((field) => field !== "thoughtful") })),
});

/** @param {Presets} presets */
function rulesField(presets) {
  let { rules } = presets.items[0];
  const words = el("span", { role: "status" });
  const choose = (/** @type {RuleFields} */ chosen) => {
    rules = chosen;
    fill(words, el("strong", {}, rulesName(presets, rules)), el("small", {}, houseRules(presets, rules)));
  };
  const change = () => {
    const actions = [button(t("Done"), () => dialog.close(), "primary")];
    const dialog = openDialog(t("Rules"), rulesPicker(presets, rules, choose), { actions, className: "wide chooser" });
  };
  choose(rules);
  return {
    element: el("div", { class: "chosen-rules" }, words, button(t("Change the rules"), change, "small")),
    read: () => briefRules(presets, nearestPreset(presets, rules)),
  };
}

/**
 * The choices that every match but a race has.
 * @param {GroupSummary[]} groups
 * @param {string} order How wins rank, unless the host says otherwise.
 */
function commonFields(groups, order) {
  const asked = groups.find(({ id }) => id === queryValue("group"));
  /** @type {{by: string, group_id: string | null}} */
  const chosen = { by: order, group_id: asked?.id ?? null };
  /** @type {[string | null, string][]} */
  const places = groups.map(({ id, name }) => [id, name]);
  const inGroup = (/** @type {string | null} */ id) => (chosen.group_id = id);
  return {
    name: nameField(t("Name of the match"), "", { autocomplete: "off", required: false }),
    order: selectField(t("Wins rank by"), Object.entries(ORDERS), order, (by) => (chosen.by = by)),
    group: groups.length > 0 && selectField(t("Group"), [[null, t("None")], ...places], chosen.group_id, inGroup),
    chosen,
  };
}

/**
 * A function that makes a match. If an earlier try went unanswered, it first looks for the match that it may have made.
 * @returns {(path: string, body: object, hostId: string) => Promise<{id: string}>}
 */
function matchMaker() {
  let firstTry = Infinity;
  return async (path, body, hostId) => {
    const isFromEarlierTry = (/** @type {MatchSummary} */ { host_id, created_at }) =>
      host_id === hostId && Date.parse(created_at) >= firstTry;
    const earlier = firstTry < Infinity && (await get("/matches?active=true&limit=1")).items.find(isFromEarlierTry);
    firstTry = Math.min(firstTry, serverNow());
    const made = earlier || (await post(path, body));
    firstTry = Infinity;
    return made;
  };
}

/** @type {(kind: Kind, player: Profile | null) => Promise<HTMLElement[]>} */
export async function setupPage(kind, player) {
  const plan = kind.plan?.();
  const [presets, groups] = await Promise.all([loadCatalogue(), plan && player && get("/groups")]);
  const [rules, common, make] = [
    rulesField(withoutThoughtful(presets)),
    commonFields(groups?.items ?? [], plan?.order ?? "time"),
    matchMaker(),
  ];
  /** @type {Submit} */
  const create = async (values) => {
    const asked = plan && { ...plan.read(values), ...common.chosen, name: values.name.trim() || null };
    const host = await playerNamed(values.playerName);
    const { id } = await make(asked ? "/matches" : "/races", { ...asked, rules: rules.read() }, host.id);
    await leaveFor(asked?.host_plays === false ? projectorAddress(id) : matchAddress(id));
  };
  const fields = plan ? [common.name, ...plan.fields, rules.element, common.order, common.group] : [rules.element];
  const making = panel(t("Set it up"), form([...fields, guestNameField(player)], kind.submit, create));
  const steps = kind.steps.map(([step, detail]) => el("li", {}, el("strong", {}, step), el("span", {}, detail)));
  const howTo = el("section", { class: "how-it-goes felt", "aria-label": t("How it goes") }, el("ol", {}, steps));
  howTo.append(cardFan(3));
  const eyebrow = el("a", { href: "/matches" }, t("Matches"));
  return [pageHead(eyebrow, kind.title), el("div", { class: "columns setup" }, making, howTo)];
}
