/** The review page. */

import { queryValue } from "../lib/choice.js";
import { el } from "../lib/dom.js";
import { Feedback } from "../lib/feedback.js";
import { formatDuration, formatNumber } from "../lib/format.js";
import { renewableSignal } from "../lib/lifetime.js";
import { plural, t } from "../lib/messages.js";
import { startPage } from "../lib/page.js";
import { packSize } from "../table/position.js";
import { rivalPicker } from "./side-by-side.js";
import { recordIn, subjectAt } from "./subjects.js";

/** @import {Subject} from "./subjects.js" */
/** @typedef {{subject: Subject | null, nextSubject: () => AbortSignal, reading: Feedback}} State */

/** @param {Subject} subject */
function result({ game, replay }) {
  const { rules, status, moves, frames } = game;
  const end = frames[frames.length - 1];
  const [home, count] = [end.foundations.flat().length, packSize(replay.lookup)];
  const time = game.elapsed_ms ?? moves.at(-1)?.elapsed_ms ?? 0;
  const facts = [
    plural("{count} move", "{count} moves", moves.length),
    time >= 1000 && formatDuration(time),
    rules.scoring !== "none" && t("score {score}", { score: formatNumber(game.score ?? end.score) }),
  ];
  const title = status === "won" ? t("Won") : t("{home} of {count} cards", { home, count });
  return [title, el("small", {}, facts.filter(Boolean).join(" · "))];
}

/** @param {State} state */
function recordPicker(state) {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const [file] = target.files ?? [];
    if (!file) return;
    history.replaceState(null, "", "/review");
    const signal = state.nextSubject();
    [state.subject, state.reading] = [null, new Feedback()];
    await state.reading.run(async () => (state.subject = await recordIn(file, signal)));
  };
  const hint = t("Any finished game downloads as a short text file. Every move in it is checked.");
  return el(
    "details",
    { open: !location.search },
    el("summary", {}, t("Open a game record")),
    el("label", { class: "field" }, t("Record file"), el("input", { type: "file", onchange }), el("small", {}, hint)),
  );
}

/** @param {State} state */
function view(state) {
  const { subject } = state;
  const coaching = subject?.coaching;
  const summary = subject?.summary && el("p", { class: "summary" }, subject.summary());
  const offers = el("div", { id: "offers", class: "row" }, subject?.offers());
  const [first, last] = subject?.offersLead ? [offers, null] : [null, [offers, recordPicker(state)]];
  const verdict = [
    el(
      "div",
      {},
      el("p", { class: "eyebrow" }, subject?.kind ?? t("Review")),
      el("h1", {}, subject ? result(subject) : t("Look back at a game")),
    ),
    el("div", { id: "findings", class: "stack", role: "status" }, summary, first, coaching?.findings()),
    subject?.whyAlone && el("p", { class: "notice", role: "status" }, subject.whyAlone),
    state.reading.view(),
  ];
  const rivals = subject?.rivals && rivalPicker(subject.rivals, subject.headings ? queryValue("beside") : null);
  return el(
    "div",
    { class: `review ${subject ? "with-table" : ""} ${subject?.headings ? "two-games" : ""}` },
    el("section", { class: "verdict stack" }, verdict),
    subject?.replay.stage(subject.headings?.()),
    subject?.replay.transport(),
    el("section", { class: "story stack" }, coaching?.next(), coaching?.details(), rivals, last),
  );
}

startPage({
  async load(_, signal) {
    const nextSubject = renewableSignal(signal);
    const subject = await subjectAt(Object.fromEntries(new URLSearchParams(location.search)), nextSubject());
    return { subject, nextSubject, reading: new Feedback() };
  },
  view,
  refusal: {
    title: t("This game cannot be opened"),
    ...(location.pathname === "/shared" ? { label: t("Play a game"), href: "/" } : { label: t("Open a game record") }),
  },
});
