/** "Challenge friends": a link with which friends play the deal of a finished game. */

import { post, request } from "./api.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { button, linkButton } from "./elements.js";
import { selectAll } from "./focus.js";
import { copyField, form, nameField } from "./forms.js";
import { matchAddress, matchPath } from "./matches.js";
import { t } from "./messages.js";

/** @import {MatchView} from "./api-types.js" */
/** @import {Feedback} from "./feedback.js" */

/** @type {(challenge: MatchView, signal: AbortSignal) => void} */
function showLink({ id, me }, signal) {
  const url = location.origin + matchAddress(id);
  let saved = me?.label;
  const rename = async (/** @type {Record<string, string>} */ body) => {
    // A default name that came back would count as typed, and no longer follow its reader's language.
    if (body.name !== saved) await request("PATCH", `${matchPath(id)}/players/me`, { body });
    saved = body.name;
    return t("Your name is saved.");
  };
  // Closing the device's share sheet counts as a failure, and needs no words.
  const share = () => navigator.share({ text: t("Can you beat my game of solitaire?"), url }).catch(() => {});
  const name = () => nameField(t("Your name, as they see it"), me?.label, { onfocus: selectAll });
  const body = () => [
    el("p", {}, t("Friends have a week to play this deal blind. Then you can compare, and watch each other's games.")),
    copyField(t("Link to this challenge"), url),
    me?.player.guest && form(name(), t("Save"), rename, { look: "", inline: true }),
  ];
  const actions = () => [
    linkButton(matchAddress(id), t("See the results")),
    "share" in navigator && button(t("Share"), share, "primary"),
  ];
  openDialog(t("Challenge friends"), body, { actions, signal });
}

/**
 * Pressing it again gives the same link.
 * @param {string} gameId A finished game whose deal is no secret.
 * @param {Pick<Feedback, "run">} feedback
 * @param {AbortSignal} signal
 */
export function challengeButton(gameId, feedback, signal) {
  const make = async () => showLink(await post("/matches", { from_game: gameId }, { signal }), signal);
  return button(t("Challenge friends"), () => feedback.run(make));
}
