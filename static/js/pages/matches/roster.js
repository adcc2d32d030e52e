/** Who has a seat. The host can rename or remove any of them. */

import { openDialog } from "../../old/dialog.js";
import { el } from "../../lib/dom.js";
import { button, note } from "../../lib/elements.js";
import { Feedback } from "../../old/feedback.js";
import { form, nameField } from "../../old/forms.js";
import { isRace, phaseOf } from "../../lib/matches.js";
import { LANGUAGE, plural, t } from "../../lib/messages.js";
import { playerName, shownAs } from "../parts/names.js";
import { redrawer } from "../../old/redraw.js";

/** @import {MatchPlayer, MatchSummary, MatchView} from "../../lib/api-types.js" */
/** @import {FollowedMatch} from "./follow.js" */

export const playerCount = (/** @type {MatchSummary} */ { size }) => plural("{count} player", "{count} players", size);

export const andMore = (/** @type {number} */ count) =>
  count > 0 && plural("and {count} more player", "and {count} more players", count);

/**
 * Rename a player. The host can also remove them.
 * @param {FollowedMatch} followed
 * @param {MatchPlayer} entrant
 */
export function openPlayer(followed, { player, label }) {
  const [path, feedback] = [`/players/${player.id}`, new Feedback()];
  /** @type {(method: string, body?: object) => Promise<void>} */
  const send = (method, body) => followed.send(method, path, body).then(() => dialog.close());
  const isOwn = player.id === followed.player?.id;
  const name = nameField(t("Name in this match"), label, { autocomplete: "off" });
  const body = [
    !player.house_level && form([name], t("Rename"), (values) => send("PATCH", values), { inline: true }),
    !isOwn && note(t("A removed player can join again, unless the match is locked.")),
    feedback.element,
  ];
  const remove = button(t("Remove from the match"), () => feedback.run(() => send("DELETE")), "danger");
  const dialog = openDialog(label, body, { actions: [!isOwn && remove], signal: followed.signal });
}

/** @type {(followed: FollowedMatch, entrant: MatchPlayer) => HTMLElement} */
function seat(followed, entrant) {
  const { match, isHost } = followed;
  const { id, deleted } = entrant.player;
  const hostMark = id === match.host_id && match.kind !== "quick" && (match.host_away ? t("host, away") : t("host"));
  const isMine = id === match.me?.player.id;
  const name = playerName(shownAs(entrant), hostMark, isMine && t("you"));
  const canManage = isHost && match.status !== "finished" && !deleted;
  const content = canManage
    ? el("button", { value: id, "aria-haspopup": "dialog", onclick: () => openPlayer(followed, entrant) }, name)
    : name;
  return el("li", { class: isMine && "mine" }, content);
}

/** Once a round has been dealt the server lists players by rank, which would keep moving them under the pointer. */
function inSteadyOrder(/** @type {MatchView} */ match) {
  if (match.pace !== "live" || phaseOf(match) === "lobby") return match.players;
  return match.players.toSorted((a, b) => a.label.localeCompare(b.label, LANGUAGE, { numeric: true }));
}

/** @param {FollowedMatch} followed */
export function roster(followed, signal = followed.signal) {
  const label = isRace(followed.match) ? t("Racers") : t("Players");
  const list = el("ul", { class: "roster", "aria-label": label, tabindex: 0 });
  const draw = redrawer(list);
  followed.onChange((match) => {
    const more = andMore(match.size - match.players.length);
    const seats = inSteadyOrder(match).map((entrant) => seat(followed, entrant));
    draw(seats, more && el("li", { class: "more" }, more));
  }, signal);
  return list;
}
