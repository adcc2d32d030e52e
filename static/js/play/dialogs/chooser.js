/** Choosing a new game: a preset, house rules, and where the deal comes from. */

import { isUnreachable } from "../../lib/api.js";
import { tabRow } from "../../lib/choice.js";
import { DAILY_RULES, GRADES } from "../../lib/contest.js";
import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, folded, note } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { switchField } from "../../lib/forms.js";
import { childOf } from "../../lib/lifetime.js";
import { t } from "../../lib/messages.js";
import { Remote } from "../../lib/remote.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { briefRules, loadCatalogue, loadLookup, rulesName, rulesText, usualName } from "../../table/rulebook.js";
import { rulesPicker } from "../../table/rules-picker.js";
import { newGame } from "../games.js";
import { beforeGames, isBegun, isOffline, isPlaying } from "../state.js";

/** @import {State} from "../types.js" */
/** @typedef {{source: string, line: string, lines: string}} Typed Where the deal is to come from, and the two boxes. */

/** @type {Record<string, {label: string, prompt?: string, help?: string}>} */
const SOURCES = {
  shuffle: { label: t("Shuffle") },
  seed: {
    label: t("Seed"),
    prompt: t("Seed"),
    help: t("Any words or number. The same seed always gives the same deal."),
  },
  pysol: {
    label: "PySolFC",
    prompt: t("PySolFC game number"),
    help: t("The deal that PySolFC's Klondike gives for this number."),
  },
  greenfelt: {
    label: "Green Felt",
    prompt: t("Green Felt game number"),
    help: t("The deal that Green Felt's Klondike gives for this number."),
  },
  deck: {
    label: t("Deck"),
    prompt: t("Deck"),
    help: t("Every card in dealing order, such as 7H TS AC; one pile a line; or what another program saved."),
  },
};

const VEGAS_NOTE = t(
  "Your Vegas balance counts only random deals played without undo. Turn off “Winnable deals only” to play for it.",
);

/** @param {State | null} state */
export async function openChooser(state) {
  const catalogue = await loadCatalogue();
  const life = childOf(state?.signal ?? beforeGames);
  const { signal } = life;
  let { rules } = state?.game ?? catalogue.items[0];
  /** @type {Typed} */
  const typed = { source: "shuffle", line: "", lines: "" };
  const feedback = new Feedback();
  const brief = () => rulesText(briefRules(catalogue, rules));
  // Dealing asks again, and reports a failure.
  const lookup = new Remote(brief, { ask: loadLookup, signal });
  const deal = () =>
    feedback.run(async () => {
      const usual = usualName(catalogue, rules);
      await newGame(state, { rules: usual, ...sourceOf(typed) }, signal);
      changeSettings({ rules: usual });
    });
  // In the fragment, which the server never sees, the text may be of any length.
  const solve = () => location.assign(`/solve#${new URLSearchParams({ ...sourceOf(typed), rules: brief() })}`);
  const body = () => [
    rulesPicker(catalogue, rules, (chosen) => (rules = chosen)),
    sourcePicker(typed, lookup.value?.exact, deal, solve),
    rules.scoring === "vegas" && el("p", { class: "notice small" }, VEGAS_NOTE),
    feedback.view(),
  ];
  const actions = () => {
    const warning = state && isPlaying(state) && leavingText(state);
    const isGraded = typed.source === "shuffle" && settings.winnable && brief() in DAILY_RULES;
    const label = t("Play {name}", { name: rulesName(catalogue, rules) });
    const play = button(label, deal, "primary", { key: "deal", autofocus: true });
    return [isGraded && difficultyPicker(), warning && note(warning), play];
  };
  openDialog(t("New game"), body, { actions, className: "wide chooser", signal }).closed.then(() => life.abort());
}

/** @type {(typed: Typed) => Record<string, string>} */
const sourceOf = ({ source, line, lines }) =>
  source === "shuffle" ? {} : { [source]: source === "deck" ? lines : line.trim() };

/** What becomes of the game on the table. */
function leavingText(/** @type {State} */ state) {
  const isCutOff = !isOffline(state) && isUnreachable(state.delay);
  if (!state.contest && isCutOff) return t("The game on the table stays open, for when the network is back.");
  if (!state.contest) return isBegun(state) && t("The game on the table will count as a loss.");
  if (state.contest.daily) return t("Your daily stays open, and its clock keeps running.");
  if (state.contest.kind === "race") return t("You are in a race, and its clock keeps running.");
  return t("Your game in the match stays open, and its clock keeps running.");
}

/** It stands beside the button that deals, so that it is always in view. */
function difficultyPicker() {
  const tabs = tabRow(t("Difficulty"), { "": t("Mixed"), ...GRADES }, settings.grade, (grade) =>
    changeSettings({ grade }),
  );
  return el("div", { class: "field difficulty" }, el("span", { "aria-hidden": "true" }, t("Difficulty")), tabs);
}

/** @param {boolean} [isExact] Whether the solver can promise a win, once that is known. */
function winnableSwitch(isExact = true) {
  const label = t("Winnable deals only");
  if (!isExact) return note(t("The solver cannot promise a win under these rules."));
  const help = t("Each deal is checked before you get it.");
  return switchField(label, help, settings.winnable, (winnable) => changeSettings({ winnable }));
}

/** @type {(typed: Typed, isExact: boolean | undefined, deal: () => unknown, solve: () => unknown) => HTMLElement} */
function sourcePicker(typed, isExact, deal, solve) {
  const { source } = typed;
  const { prompt, help } = SOURCES[source];
  const plain = {
    spellcheck: "false",
    autocapitalize: "off",
    key: source,
    onmount: (/** @type {any} */ { target }) => target.focus(),
  };
  const onkeydown = (/** @type {KeyboardEvent} */ { key, isComposing }) => key === "Enter" && !isComposing && deal();
  const box =
    source === "deck"
      ? el("textarea", { ...plain, rows: 4, oninput: ({ target }) => (typed.lines = target.value) }, typed.lines)
      : el("input", {
          ...plain,
          value: typed.line,
          enterkeyhint: "go",
          onkeydown,
          oninput: ({ target }) => (typed.line = target.value),
        });
  const labels = Object.fromEntries(Object.entries(SOURCES).map(([name, { label }]) => [name, label]));
  const options = [
    tabRow(t("More ways to deal"), labels, source, (name) => (typed.source = name)),
    prompt ? el("label", { class: "field" }, prompt, box, el("small", {}, help)) : winnableSwitch(isExact),
    source === "deck" &&
      el(
        "p",
        { class: "row" },
        button(t("Solve this deck"), solve),
        el("a", { href: "/solve" }, t("Lay out real cards")),
      ),
    el("p", { class: "small" }, el("a", { href: "/review" }, t("Open a saved game record"))),
  ];
  return folded(t("More ways to deal"), false, options);
}
