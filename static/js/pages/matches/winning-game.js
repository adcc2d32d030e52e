/** The best game of a round that is over, replayed again and again for the room. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button } from "../../lib/elements.js";
import { after, renewableSignal } from "../../lib/lifetime.js";
import { latestRound } from "../../lib/matches.js";
import { inContext, t } from "../../lib/messages.js";
import { component } from "../../lib/patch.js";
import { phrase } from "../../lib/phrase.js";
import { Remote } from "../../lib/remote.js";
import { schedule } from "../../review/pace.js";
import { lineOf, Replay } from "../../review/replay.js";
import { loadLookup } from "../../table/rulebook.js";
import { userText } from "../parts/names.js";
import { dealtIn } from "./lanes.js";

/** @import * as Api from "../../lib/api-types.js" */
/** @import {Lookup} from "../../table/types.js" */
/** @import {FollowedMatch} from "./follow.js" */
/** @typedef {{game: Api.Replay, lookup: Lookup}} Recording */

/** A longer game is sped up to take this long, and so fits an arena's break. */
const LONGEST_MS = 25_000;
const REST_MS = 4000;

/** @type {(path: string, options: {signal: AbortSignal}) => Promise<Recording>} */
async function ask(path, options) {
  const game = await get(path, options);
  return { game, lookup: await loadLookup(game.rules) };
}

/** @type {(recording: Recording, signal: AbortSignal) => {replay: Replay, isOn: boolean, toggle: () => void}} */
function startLoop({ game, lookup }, signal) {
  const replay = new Replay(lookup, lineOf(game, ""), { hasRibbon: false, thoughtful: game.rules.thoughtful, signal });
  const length = schedule(replay.line, { speed: 1, shortens: true }, 0).at(-1) ?? 0;
  replay.pace = { speed: Math.max(1, length / LONGEST_MS), shortens: true };
  const nextRun = renewableSignal(signal);
  /** @type {() => void} */
  const run = () => replay.play(() => after(REST_MS, run, nextRun()));
  const toggle = () => {
    nextRun();
    loop.isOn = !loop.isOn;
    if (loop.isOn) run();
    else replay.seek(replay.index);
  };
  const loop = { replay, isOn: true, toggle };
  run();
  return loop;
}

/** @type {(recording: Recording, winner: Api.MatchPlayer) => Element} */
const screen = (recording, { label, status }) =>
  component(
    "replay",
    (signal) => startLoop(recording, signal),
    ({ replay, isOn, toggle }) => {
      const title = status === "won" ? t("How <name/> won") : t("<name/> got the furthest");
      const control = button(isOn ? t("Pause") : inContext("a replay", "Play"), toggle, "small");
      const head = el("p", {}, el("span", {}, phrase(title, { name: userText(label) })), control);
      return el("div", { class: "contents" }, head, el("div", { class: "table" }, replay.table.cards()));
    },
  );

/** Null if nobody made a move. The server gives the game only once its round has closed. */
export function winningGame(/** @type {FollowedMatch} */ { match, path }) {
  const [winner] = dealtIn(match);
  if (!winner?.moves || winner.player.deleted) return null;
  const question = `${path}/deals/${latestRound(match)?.number}/games/${winner.player.id}`;
  return component(
    question,
    (signal) => new Remote(question, { ask, signal }),
    (recording) =>
      el(
        "section",
        { class: "winning-game", "aria-label": t("The best game of the round") },
        recording.notice(),
        recording.value && screen(recording.value, winner),
      ),
  );
}
