/** "Could this be won?": a table that is laid out or pasted, and the solver's answer. */

import { el } from "../../lib/dom.js";
import { fill } from "../../old/fill.js";
import { button, pageHead } from "../../lib/elements.js";
import { renewableSignal } from "../../lib/lifetime.js";
import { t } from "../../lib/messages.js";
import { recall, remember } from "../../lib/storage.js";
import { briefRules, loadCatalogue, loadLookup, rulesName, rulesText } from "../../table/rulebook.js";
import { rulesPicker } from "../../old/rules-picker.js";
import { Choice } from "../../old/choice.js";
import { onShown, openPage, startPage } from "../../old/page.js";
import { Answer } from "./answer.js";
import { planOf } from "./draft.js";
import { Editor } from "./editor.js";

/** @import {Presets, RuleFields} from "../../lib/api-types.js" */
/** @typedef {{way: string, rules: string, text: string}} Question `rules` is as `rulesText` gives it. */
/** @typedef {{element: HTMLElement, read: () => string}} Input */

const STORED = "solve";
const WAYS = { deal: t("A deal"), position: t("In progress"), paste: t("Paste") };

/** @type {Question} */
const question = { way: "deal", rules: "draw3", text: "", ...recall(STORED) };

const keep = (/** @type {Partial<Question>} */ changes) => remember(STORED, Object.assign(question, changes));

/** Take over the deck that a link brings, if it brings one. */
async function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [text, rules] = [address.get("deck"), address.get("rules") || "draw3"];
  if (text === null) return false;
  await loadLookup(rules); // which refuses unknown rules before they are kept
  keep({ way: "paste", rules, text });
  history.replaceState(null, "", location.pathname);
  return true;
}

/** @type {(catalogue: Presets, text: string) => RuleFields} */
function wholeRules({ items }, text) {
  const changes = text.trim().startsWith("{") ? JSON.parse(text) : { preset: text };
  const { rules } = items.find(({ id }) => id === changes.preset) ?? items[0];
  return { ...rules, ...changes, preset: rules.preset };
}

/** @param {() => void} onChange */
function pasteBox(onChange) {
  const box = el("textarea", { rows: 10, spellcheck: "false", autocapitalize: "off" }, question.text);
  box.addEventListener("input", () => (keep({ text: box.value }), onChange()));
  const help = t(
    "Every card in dealing order; one pile a line; a sheet; what another program saved; or a game record, which brings its own rules.",
  );
  const element = el("label", { class: "field" }, t("A deal or a position, as text"), box, el("small", {}, help));
  return { element, read: () => box.value };
}

/** @type {(player: unknown, signal: AbortSignal) => Promise<HTMLElement[]>} */
async function open(_, signal) {
  const catalogue = await loadCatalogue();
  const isAsked = await readAddress();
  const [rulesTitle, place] = [el("summary"), el("div")];
  const nextInput = renewableSignal(signal);
  const answer = new Answer(catalogue, signal);
  const onChange = () => answer.clear();
  /** @type {Promise<Input>} */
  let input;
  const solve = () => answer.ask(async () => (await input).read(), question.rules);
  const solveButton = button(t("Solve"), solve, "primary solve");

  /** @returns {Promise<Input>} */
  const makeInput = async ({ way, rules } = question) => {
    if (way === "paste") return pasteBox(onChange);
    const editor = new Editor(planOf(await loadLookup(rules), way === "deal"));
    editor.addEventListener("change", onChange);
    editor.addEventListener("complete", () => solveButton.focus());
    return editor;
  };
  const change = (/** @type {Partial<Question>} */ changes) => {
    keep(changes);
    onChange();
    const latest = nextInput();
    place.inert = true;
    input = makeInput();
    const show = (/** @type {Input} */ { element }) => {
      fill(place, element);
      place.inert = false;
    };
    // Opened afresh, the page says what is wrong and keeps trying.
    input.then(
      (made) => void (latest.aborted || show(made)),
      () => void (latest.aborted || openPage()),
    );
  };

  const ways = new Choice(t("What you have"), WAYS, question.way);
  ways.addEventListener("change", () => change({ way: ways.value }));
  if (question.way !== "paste") await loadLookup(question.rules);
  const picker = rulesPicker(catalogue, wholeRules(catalogue, question.rules), (rules) => {
    fill(rulesTitle, t("Rules: {name}", { name: rulesName(catalogue, rules) }));
    change({ rules: rulesText(briefRules(catalogue, rules)) });
  });
  if (isAsked) onShown(solve, signal);
  return [
    pageHead(t("Solver"), t("Could this be won?"), ways.element),
    el("details", { class: "panel rules" }, rulesTitle, el("div", { class: "stack" }, picker)),
    place,
    solveButton,
    answer.element,
  ];
}

window.addEventListener("hashchange", () => openPage());
startPage(open, { title: t("This cannot be solved"), label: t("Lay out a table") });
