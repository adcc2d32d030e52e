/** Who has a seat. The host can rename or remove any of them. */

import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, linkButton, note, panel } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { form, nameField } from "../../lib/forms.js";
import { phaseOf, wordsOf } from "../../lib/matches.js";
import { LANGUAGE, plural, t } from "../../lib/messages.js";
import { nameOf, playerName, profileAddress, shownAs } from "../parts/names.js";
import { hostButtons } from "./host.js";

/** @import {MatchPlayer, MatchView} from "../../lib/api-types.js" */
/** @import {FollowedMatch} from "./follow.js" */

const BY_NAME = new Intl.Collator(LANGUAGE, { numeric: true });

export const playerCount = (/** @type {{size: number}} */ { size }) =>
  plural("{count} player", "{count} players", size);

export const andMore = (/** @type {number} */ count) =>
  count > 0 && plural("and {count} more player", "and {count} more players", count);

/**
 * Rename a player. The host can also remove them.
 * @param {FollowedMatch} followed
 * @param {MatchPlayer} entrant
 */
function openPlayer(followed, { player, label }) {
  const [isOwn, feedback] = [player.id === followed.player?.id, new Feedback()];
  /** @type {(method: string, body?: object) => Promise<void>} */
  const send = (method, body) => followed.send(method, `/players/${player.id}`, body).then(() => close());
  const rename = async (/** @type {Record<string, string>} */ { name }) =>
    name === label ? close() : send("PATCH", { name });
  const field = () => nameField(t("Name in this match"), label, { autocomplete: "off" });
  const body = () => [!player.house_level && form(field(), t("Rename"), rename, { inline: true }), feedback.view()];
  const cost = [
    t("Their game in play ends, and their results on open deals stop counting."),
    t("A removed player can join again, unless the match is locked."),
  ];
  const remove = () =>
    feedback.confirm([t("Remove {name}?", { name: label }), cost.join(" "), t("Remove")], () => send("DELETE"));
  const actions = () => [
    linkButton(profileAddress(player.id), t("Profile")),
    !isOwn && button(t("Remove from the match"), remove, "danger"),
  ];
  const { close } = openDialog(label, body, { actions, signal: followed.signal });
}

/** A lobby shows who came last. Later they go by name, where a host can find one, and ranks do not move them about. */
function inSteadyOrder(/** @type {MatchView} */ match) {
  if (match.pace === "live" && phaseOf(match) === "lobby") return match.players;
  return match.players.toSorted((a, b) => BY_NAME.compare(a.label, b.label));
}

/**
 * @param {FollowedMatch} followed
 * @param {(event: {target: HTMLElement}) => unknown} [onmount] Called for each player who appears in it.
 */
export function roster(followed, onmount) {
  const { match, isHost } = followed;
  const seats = inSteadyOrder(match).map((entrant) => {
    const { id, deleted } = entrant.player;
    const hostMark =
      id === match.host_id && match.run_by !== "server" && (match.host_away ? t("host, away") : t("host"));
    const isMine = id === match.me?.player.id;
    const opener = { key: "open", "aria-haspopup": "dialog", onclick: () => openPlayer(followed, entrant) };
    const canManage = isHost && match.status !== "finished" && !deleted;
    const name = (canManage ? nameOf : playerName)(shownAs(entrant), hostMark, isMine && t("you"));
    return el("li", { class: isMine && "mine", key: id, onmount }, canManage ? el("button", opener, name) : name);
  });
  const more = andMore(match.size - match.players.length);
  const attributes = { class: "roster", "aria-label": wordsOf(match).players, tabindex: 0 };
  return el("ul", attributes, seats, more && el("li", { class: "more" }, more));
}

/** @param {FollowedMatch} followed */
function seatButtons(followed) {
  const { match, isHost, feedback } = followed;
  const { me } = match;
  if (!me || isHost || match.first_win || match.status === "finished") return [];
  const cost = t("A game in play is given up. Your points on closed deals stay in the table.");
  const leave = () =>
    feedback.confirm([t("Leave this match?"), cost, t("Leave")], () => followed.send("DELETE", "/players/me"));
  return [
    button(t("Change my name"), () => openPlayer(followed, me), "small"),
    button(t("Leave"), leave, "small danger"),
  ];
}

/** @param {FollowedMatch} followed */
export function playersPanel(followed) {
  const { match, isHost } = followed;
  const hint =
    isHost && match.status !== "finished" && match.size > 1 && t("Choose a player to rename or remove them.");
  const buttons = [...hostButtons(followed), ...seatButtons(followed)];
  const row = buttons.length > 0 && el("div", { class: "row" }, buttons);
  return panel(wordsOf(match).players, roster(followed), hint && note(hint), row);
}
