/** The player's own result: their place, their name on the board, and text to share. */

import { get } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { figures, note } from "../../lib/elements.js";
import { withFeedback } from "../../lib/feedback.js";
import { formatDuration, formatNumber } from "../../lib/format.js";
import { t } from "../../lib/messages.js";
import { nameForm } from "../../lib/naming.js";
import { phrase } from "../../lib/phrase.js";
import { shareButton } from "../../lib/sharing.js";
import { ownPlace } from "../boards/ranking.js";

/** @import {DailyBoard} from "../boards/leaderboard.js" */

/** @param {DailyBoard} board */
export function resultPanel({ ranking, player, by, undos, contest }) {
  const page = ranking.value;
  if (!page?.me) return null;
  const measures = figures([
    [t("Score"), formatNumber(page.me.score)],
    [t("Time"), formatDuration(page.me.elapsed_ms)],
    [t("Moves"), formatNumber(page.me.moves)],
  ]);
  const readText = async () => (await get(`/dailies/${contest()}/share?by=${by.value}`)).text;
  const advice = t("<link>Make an account</link> to keep this name, and your streak on every device.");
  const title = t("Your result");
  return withFeedback(title, (sharing) =>
    el(
      "section",
      { class: "panel stack leading", "aria-label": title },
      el("h2", {}, title),
      ownPlace(page),
      undos.value === "none" && note(t("Among the games without undo.")),
      measures,
      shareButton(readText, sharing),
      sharing.view(),
      player?.guest && [
        player.unnamed && nameForm(player, () => ranking.refresh()),
        note(phrase(advice, { link: el("a", { href: "/account" }) })),
      ],
    ),
  );
}
