/** "Could this be won?": a table that is laid out or pasted, and the solver's answer. */

import { tabRow } from "../../lib/choice.js";
import { byId, el } from "../../lib/dom.js";
import { button, pageHead } from "../../lib/elements.js";
import { t } from "../../lib/messages.js";
import { openPage, startPage } from "../../lib/page.js";
import { own } from "../../lib/storage.js";
import { briefRules, loadCatalogue, loadLookup, rulesName, rulesText } from "../../table/rulebook.js";
import { rulesPicker } from "../../table/rules-picker.js";
import { Answer } from "./answer.js";
import { planOf } from "./draft.js";
import { Editor } from "./editor.js";

/** @import {Presets, RuleFields} from "../../lib/api-types.js" */
/** @typedef {{way: string, rules: string, text: string}} Question `rules` is as `rulesText` gives it. */
/**
 * @typedef {object} State
 * @property {Presets} catalogue
 * @property {Question} question
 * @property {Answer} answer
 * @property {Editor | null} editor None for a pasted text.
 * @property {Promise<Editor | null> | null} coming The editor for other rules, while those are fetched.
 */

const STORED = "solve";
const WAYS = { deal: t("A deal"), position: t("In progress"), paste: t("Paste") };

/** Take over the deck that a link brings, if it brings one. */
async function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [text, rules] = [address.get("deck"), address.get("rules") || "draw3"];
  if (text === null) return null;
  await loadLookup(rules); // which refuses unknown rules before they are kept
  own.remember(STORED, { way: "paste", rules, text });
  history.replaceState(null, "", location.pathname);
  return { way: "paste", rules, text };
}

/** @type {(player: unknown, signal: AbortSignal) => Promise<State>} */
async function load(_, signal) {
  const catalogue = await loadCatalogue();
  const linked = await readAddress();
  const question = linked ?? { way: "deal", rules: "draw3", text: "", ...own.recall(STORED) };
  /** @type {State} */
  const state = { catalogue, question, answer: new Answer(catalogue, signal), editor: null, coming: null };
  state.editor = await loadEditor(state);
  if (linked) solve(state);
  else state.answer.restore(state.editor?.text ?? question.text, question.rules);
  return state;
}

/** @param {State} state */
async function loadEditor({ question: { way, rules }, answer }) {
  if (way === "paste") return null;
  return new Editor(planOf(await loadLookup(rules), way === "deal"), (isFinished) => {
    answer.clear();
    if (isFinished) byId("solve").focus();
  });
}

/** @type {(state: State, changes: Partial<Question>) => Promise<void>} */
async function change(state, changes) {
  own.remember(STORED, Object.assign(state.question, changes));
  state.answer.clear();
  const coming = (state.coming = loadEditor(state));
  try {
    const editor = await coming;
    if (coming === state.coming) Object.assign(state, { editor, coming: null });
  } catch {
    if (coming === state.coming) openPage(); // which says what is wrong, and keeps trying
  }
}

/** @param {State} state */
function solve({ answer, question, editor, coming }) {
  return answer.ask(async () => (await (coming ?? editor))?.read() ?? question.text, question.rules);
}

/** @type {(catalogue: Presets, text: string) => RuleFields} */
function wholeRules({ items }, text) {
  const changes = text.trim().startsWith("{") ? JSON.parse(text) : { preset: text };
  const { rules } = items.find(({ id }) => id === changes.preset) ?? items[0];
  return { ...rules, ...changes, preset: rules.preset };
}

/** @param {State} state */
function pasteBox(state) {
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) => change(state, { text: target.value });
  const box = el("textarea", { rows: 10, spellcheck: "false", autocapitalize: "off", oninput }, state.question.text);
  const help = t(
    "Every card in dealing order; one pile a line; a sheet; what another program saved; or a game record, which brings its own rules.",
  );
  return el("label", { class: "field" }, t("A deal or a position, as text"), box, el("small", {}, help));
}

/** @param {State} state */
function view(state) {
  const { catalogue, question, editor, coming } = state;
  const rules = wholeRules(catalogue, question.rules);
  const ways = tabRow(t("What you have"), WAYS, question.way, (way) => change(state, { way }));
  const picker = rulesPicker(catalogue, rules, (to) => change(state, { rules: rulesText(briefRules(catalogue, to)) }));
  const rulesTitle = el("summary", {}, t("Rules: {name}", { name: rulesName(catalogue, rules) }));
  const isStale = coming !== null && question.way !== "paste";
  return [
    pageHead(t("Solver"), t("Could this be won?"), ways),
    el("details", { class: "panel rules" }, rulesTitle, el("div", { class: "stack" }, picker)),
    el("div", { class: "stack", inert: isStale }, editor?.view() ?? pasteBox(state)),
    button(t("Solve"), () => solve(state), "primary solve", { id: "solve" }),
    state.answer.view((other) => change(state, { way: "paste", ...other }).then(() => solve(state))),
  ];
}

window.addEventListener("hashchange", () => openPage());
startPage({ load, view, refusal: { title: t("This cannot be solved"), label: t("Lay out a table") } });
