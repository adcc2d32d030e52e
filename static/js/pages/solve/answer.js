/** Asking the solver, and showing its verdict, par and line. */

import { ApiError, post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { linkButton, note } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { takeFocus } from "../../lib/focus.js";
import { renewableSignal } from "../../lib/lifetime.js";
import { plural, t } from "../../lib/messages.js";
import { ensurePlayer } from "../../lib/player.js";
import { own } from "../../lib/storage.js";
import { Replay } from "../../review/replay.js";
import { briefRules, loadLookup, rulesName, rulesText } from "../../table/rulebook.js";
import { reading } from "./reading.js";

/** @import {Presets, SolutionView} from "../../lib/api-types.js" */
/** @import {Lookup} from "../../table/types.js" */
/** @typedef {{solution: SolutionView, lookup: Lookup, replay: Replay | null}} Found */

/** The search takes a few seconds, after any others that are waiting. */
const TIMEOUT_MS = 120_000;

const STORED = "solve-answer";

/** It belongs in the page's state. */
export class Answer {
  #feedback = new Feedback();
  /** @type {Found | null} */
  #found = null;
  #catalogue;
  #nextSignal;

  /**
   * @param {Presets} catalogue
   * @param {AbortSignal} signal
   */
  constructor(catalogue, signal) {
    this.#catalogue = catalogue;
    this.#nextSignal = renewableSignal(signal);
  }

  /** The question has changed, so whatever was said of it goes, and whatever is on its way never shows. */
  clear() {
    this.#nextSignal();
    own.remember(STORED, null);
    [this.#feedback, this.#found] = [new Feedback(), null];
  }

  /**
   * @param {() => Promise<string>} read Gives the text to ask about.
   * @param {string} rules
   * @param {SolutionView} [known] The answer, if it has been given before.
   */
  ask(read, rules, known) {
    return this.#feedback.run(async () => {
      const signal = this.#nextSignal();
      this.#found = null;
      const text = await read();
      const solution = known ?? (await askSolver(text, rules, signal));
      const lookup = await loadLookup(this.#brief(solution));
      signal.throwIfAborted();
      own.remember(STORED, { text, rules, solution });
      const { moves, frames } = solution;
      const line = moves?.length && frames && { name: t("Winning line"), moves, frames };
      const replay = line ? new Replay(lookup, line, { thoughtful: solution.rules.thoughtful, signal }) : null;
      this.#found = { solution, lookup, replay };
    });
  }

  /** @type {(text: string, rules: string) => void} Show the last answer again, if it was to this question. */
  restore(text, rules) {
    const last = own.recall(STORED);
    if (last?.text === text && last.rules === rules) this.ask(async () => text, rules, last.solution);
  }

  /** @param {(question: {text: string, rules: string}) => unknown} onCorrection Called with another table to ask about. */
  view(onCorrection) {
    const found = this.#found;
    const progress = this.#feedback.isBusy && el("p", { class: "muted", role: "status" }, t("Solving…"));
    const content = found ? this.#verdict(found) : progress;
    return el(
      "div",
      { class: "stack answer" },
      this.#feedback.view(),
      content && el("section", { class: "panel stack", "aria-label": t("Answer") }, content),
      found &&
        reading(found.lookup, found.solution, (text) => onCorrection({ text, rules: this.#brief(found.solution) })),
    );
  }

  #brief = (/** @type {SolutionView} */ { rules }) => rulesText(briefRules(this.#catalogue, rules));

  /** @param {Found} found */
  #verdict({ solution, replay }) {
    const { deck, rules } = solution;
    const onmount = (/** @type {{target: HTMLElement}} */ event) => {
      takeFocus(event);
      event.target.closest("section")?.scrollIntoView({ block: "nearest" });
    };
    const heading = el("h2", { tabindex: -1, onmount }, verdictText(solution));
    const words = [el("p", { class: "eyebrow" }, rulesName(this.#catalogue, rules)), heading, parText(solution)];
    const query = deck && new URLSearchParams({ rules: this.#brief(solution), deck });
    return [
      el("div", { class: "offer" }, el("div", {}, words), query && linkButton(`/play?${query}`, t("Play this deal"))),
      replay && el("div", { class: "replay", "data-repeats": true }, replay.stage(), replay.transport()),
    ];
  }
}

/**
 * @param {string} deck A deal, a position or a record, in any form.
 * @param {string} rules They give way to a record's own.
 * @param {AbortSignal} signal
 * @returns {Promise<SolutionView>}
 */
async function askSolver(deck, rules, signal) {
  await ensurePlayer();
  const ask = (/** @type {string | null} */ named) =>
    post("/solutions", { deck, rules: named, shortest: true }, { signal, timeoutMs: TIMEOUT_MS });
  return ask(rules).catch((error) =>
    error instanceof ApiError && error.code === "rules_differ" ? ask(null) : Promise.reject(error),
  );
}

/** @param {SolutionView} solution */
function verdictText({ verdict, deck, moves }) {
  if (moves?.length === 0) return t("This game is already won.");
  return {
    winnable: deck ? t("This deck can be won.") : t("This position can be won."),
    unwinnable: deck
      ? t("This deck cannot be won, however it is played.")
      : t("This position cannot be won, however it is played."),
    unknown: t("The solver could not tell in time whether this can be won."),
  }[verdict];
}

/** @param {SolutionView} solution */
function parText({ moves, proven, lower_bound }) {
  if (!moves?.length) return null;
  const par = el("strong", {}, plural("Par is {count} move.", "Par is {count} moves.", moves.length));
  const least = lower_bound ?? 1;
  const proof = proven
    ? t("No win is shorter.")
    : plural(
        "It is the shortest win found, and any win needs at least {count} move.",
        "It is the shortest win found, and any win needs at least {count} moves.",
        least,
      );
  return note(par, " ", proof);
}
