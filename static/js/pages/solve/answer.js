/** Asking the solver, and showing its verdict, par and line. */

import { ApiError, post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { fill } from "../../old/fill.js";
import { linkButton, note } from "../../lib/elements.js";
import { Feedback } from "../../old/feedback.js";
import { renewableSignal } from "../../lib/lifetime.js";
import { plural, t } from "../../lib/messages.js";
import { ensurePlayer } from "../../lib/player.js";
import { Replay } from "../../review/replay.js";
import { briefRules, loadLookup, rulesName, rulesText } from "../../table/rulebook.js";

/** @import {Presets, SolutionView} from "../../lib/api-types.js" */

/** The search takes a few seconds, after any others that are waiting. */
const TIMEOUT_MS = 120_000;

export class Answer {
  element = el("div", { class: "stack answer" });
  #feedback = new Feedback();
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
    this.#feedback = new Feedback();
    fill(this.element);
  }

  /**
   * @param {() => Promise<string>} read Gives the text to ask about.
   * @param {string} rules
   */
  ask(read, rules) {
    const feedback = this.#feedback;
    return feedback.run(async () => {
      const signal = this.#nextSignal();
      const progress = el("p", { class: "muted", role: "status" }, t("Solving…"));
      const section = el("section", { class: "panel stack", "aria-label": t("Answer") }, progress);
      fill(this.element, feedback.element, section);
      try {
        await showSolution(section, await askSolver(await read(), rules, signal), this.#catalogue, signal);
      } catch (error) {
        section.remove();
        throw error;
      }
    });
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

/**
 * @param {HTMLElement} section It must be in the page.
 * @param {SolutionView} solution
 * @param {Presets} catalogue
 * @param {AbortSignal} signal
 */
async function showSolution(section, solution, catalogue, signal) {
  const { moves, frames, deck, rules } = solution;
  const brief = rulesText(briefRules(catalogue, rules));
  const lookup = await loadLookup(brief);
  signal.throwIfAborted();
  const heading = el("h2", { tabindex: -1 }, verdictText(solution));
  const words = [el("p", { class: "eyebrow" }, rulesName(catalogue, rules)), heading, parText(solution)];
  const play = deck && linkButton(`/play?${new URLSearchParams({ rules: brief, deck })}`, t("Play this deal"));
  fill(section, el("div", { class: "offer" }, el("div", {}, words), play));
  if (moves?.length && frames) {
    section.append(replayFrame());
    new Replay(lookup, { name: t("Winning line"), moves, frames }, { thoughtful: rules.thoughtful, signal });
  }
  heading.focus({ preventScroll: true });
  section.scrollIntoView({ block: "nearest" });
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

/** The elements that a `Replay` fills. */
function replayFrame() {
  const ribbon = { id: "ribbon-place", class: "ribbon-place" };
  return el(
    "div",
    { class: "replay", "data-repeats": true },
    el("div", { id: "stage", class: "stage felt" }, el("div", ribbon), el("div", { id: "table", class: "table" })),
    el("section", { id: "transport", class: "transport", "aria-label": t("Timeline") }),
  );
}
