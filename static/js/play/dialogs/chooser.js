/** Choosing a new game: a preset, house rules, and where the deal comes from. */

import { isUnreachable } from "../../lib/api.js";
import { DAILY_RULES, GRADES } from "../../lib/contest.js";
import { openDialog, whileOpen } from "../../old/dialog.js";
import { el } from "../../lib/dom.js";
import { fill } from "../../old/fill.js";
import { button, note } from "../../lib/elements.js";
import { Feedback } from "../../old/feedback.js";
import { switchField, tabRow } from "../../old/forms.js";
import { t } from "../../lib/messages.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { briefRules, loadCatalogue, loadLookup, rulesName, rulesText, usualName } from "../../table/rulebook.js";
import { rulesPicker } from "../../old/rules-picker.js";
import { newGame } from "../games.js";
import { beforeGames, isBegun, isOffline, isPlaying } from "../state.js";

/** @import {RuleFields} from "../../lib/api-types.js" */
/** @import {State} from "../types.js" */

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
  let { rules } = state?.game ?? catalogue.items[0];
  const feedback = new Feedback();
  const vegasNote = el("p", { class: "notice small" }, VEGAS_NOTE);
  const difficulty = difficultyPicker();
  const deal = async () => {
    const brief = usualName(catalogue, rules);
    await newGame(state, { rules: brief, ...source.read() }, open);
    changeSettings({ rules: brief });
  };
  const dealButton = button("", () => feedback.run(deal), "primary", { autofocus: true });
  const source = sourcePicker(
    () => dealButton.click(),
    (isWinnable) => difficulty.allow(isWinnable && String(briefRules(catalogue, rules)) in DAILY_RULES),
    () => {
      const query = new URLSearchParams({ ...source.read(), rules: rulesText(briefRules(catalogue, rules)) });
      // In the fragment, which the server never sees, the text may be of any length.
      location.assign(`/solve#${query}`);
    },
  );

  const changeRules = (/** @type {RuleFields} */ asked) => {
    rules = asked;
    dealButton.textContent = t("Play {name}", { name: rulesName(catalogue, rules) });
    vegasNote.hidden = rules.scoring !== "vegas";
    const allowWinnable = (/** @type {{exact: boolean}} */ { exact }) => asked === rules && source.allowWinnable(exact);
    // Dealing asks again, and reports a failure.
    loadLookup(briefRules(catalogue, rules)).then(allowWinnable, () => {});
  };

  const body = [...rulesPicker(catalogue, rules, changeRules), source.element, vegasNote, feedback.element];
  const warning = state && isPlaying(state) && leavingText(state);
  const actions = [difficulty.element, warning && note(warning), dealButton];
  const signal = state?.signal ?? beforeGames;
  const open = whileOpen(openDialog(t("New game"), body, { actions, className: "wide chooser", signal }));
}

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
  const tabs = tabRow([["", t("Mixed")], ...Object.entries(GRADES)], settings.grade, (grade) =>
    changeSettings({ grade }),
  );
  const element = el("fieldset", { class: "field difficulty", hidden: true }, el("legend", {}, t("Difficulty")), tabs);
  return { element, allow: (/** @type {boolean} */ isPossible) => void (element.hidden = !isPossible) };
}

/**
 * @param {() => void} onEnter
 * @param {(isWinnable: boolean) => void} onChange Told whether the deal will be a shuffled, winnable one.
 * @param {() => void} onSolve
 */
function sourcePicker(onEnter, onChange, onSolve) {
  let [chosen, canPromise] = ["shuffle", false];
  const report = () => onChange(chosen === "shuffle" && canPromise && settings.winnable);
  const winnable = switchField(t("Winnable deals only"), "", settings.winnable, (checked) => {
    changeSettings({ winnable: checked });
    report();
  });
  const plain = { spellcheck: "false", autocapitalize: "off" };
  const onkeydown = (/** @type {KeyboardEvent} */ { key, isComposing }) => key === "Enter" && !isComposing && onEnter();
  const [line, lines] = [
    el("input", { ...plain, enterkeyhint: "go", onkeydown }),
    el("textarea", { ...plain, rows: 4 }),
  ];
  const box = () => (chosen === "deck" ? lines : line);
  const detail = el("div", { class: "stack" });
  const tabs = tabRow(
    Object.entries(SOURCES).map(([name, { label }]) => [name, label]),
    chosen,
    (name) => {
      chosen = name;
      const { prompt, help } = SOURCES[name];
      fill(
        detail,
        prompt ? el("label", { class: "field" }, prompt, box(), el("small", {}, help)) : winnable,
        name === "deck" &&
          el(
            "p",
            { class: "row" },
            button(t("Solve this deck"), onSolve),
            el("a", { href: "/solve" }, t("Lay out real cards")),
          ),
      );
      if (prompt) box().focus();
      report();
    },
  );
  const record = el("p", { class: "small" }, el("a", { href: "/review" }, t("Open a saved game record")));
  const options = el("div", { class: "stack deal-source" }, tabs, detail, record);
  return {
    element: el("details", {}, el("summary", {}, t("More ways to deal")), options),
    /** @returns {Record<string, string>} */
    read: () => (chosen === "shuffle" ? {} : { [chosen]: chosen === "deck" ? lines.value : line.value.trim() }),
    /** @param {boolean} isPossible */
    allowWinnable(isPossible) {
      canPromise = isPossible;
      report();
      Object.assign(winnable.querySelector("input") ?? {}, {
        disabled: !isPossible,
        checked: isPossible && settings.winnable,
      });
      const help = isPossible
        ? t("The solver wins each deal before you get it.")
        : t("The solver cannot promise a win under these rules.");
      winnable.querySelector("small")?.replaceChildren(help);
    },
  };
}
