/** The player's own result: their place, their name on the board, and text to share. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { figures, note, panel } from "../../lib/elements.js";
import { fill, slot } from "../../old/fill.js";
import { Feedback } from "../../old/feedback.js";
import { formatDuration, formatNumber } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { isUnnamed, nameForm } from "../../old/naming.js";
import { phrase } from "../../lib/phrase.js";
import { shareButton } from "../../lib/sharing.js";
import { ownPlace } from "../boards/ranking.js";

/** @import {Leaderboard, Profile} from "../../lib/api-types.js" */

/**
 * The name form is built once, so that a live update never interrupts typing.
 * @param {Profile | null} player
 * @param {() => unknown} onRename
 */
export function resultPanel(player, onRename) {
  let sharePath = "";
  const [place, sharing] = [slot(), new Feedback()];
  const advice = t("<link>Make an account</link> to keep this name, and your streak on every device.");
  const element = panel(
    t("Your result"),
    place,
    shareButton(async () => (await get(sharePath)).text, sharing),
    sharing.element,
    player?.guest && [
      isUnnamed(player) && nameForm(player, onRename),
      note(phrase(advice, { link: el("a", { href: "/account" }) })),
    ],
  );
  element.classList.add("leading");
  element.hidden = true;
  /**
   * @param {Leaderboard | null} board
   * @param {string} path Where the API has the text to share for that board.
   */
  const show = (board, path) => {
    const me = board?.me;
    sharePath = path;
    element.hidden = !me;
    if (!me) return;
    const measures = figures([
      [t("Score"), formatNumber(me.score)],
      [t("Time"), formatDuration(me.elapsed_ms)],
      [t("Moves"), formatNumber(me.moves)],
    ]);
    fill(place, ownPlace(board), measures);
  };
  return { element, show };
}
