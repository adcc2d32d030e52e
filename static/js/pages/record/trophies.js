/** The player's trophies, and those that are still to be won. */

import { el } from "../../lib/dom.js";
import { note, panel } from "../../lib/elements.js";
import { formatMoment } from "../../lib/format.js";
import { matchAddress } from "../../lib/matches.js";
import { listed, t } from "../../lib/messages.js";
import { FEATS, gameName, medal, trophyName } from "../../lib/trophies.js";

/** @import {Presets, Trophy} from "../../lib/api-types.js" */

/** @type {(name: string, trophy: Trophy | undefined, detail?: string) => HTMLElement} */
function item(name, trophy, detail = trophy ? formatMoment(trophy.earned_at) : t("Not yet")) {
  const words = el("div", {}, el("strong", {}, name), el("small", {}, detail));
  return el("li", { key: name, class: !trophy && "unearned" }, medal(trophy?.level), words);
}

/** @type {(trophies: Trophy[], presets: Presets) => HTMLElement | false} */
export function trophiesPanel(trophies, presets) {
  const of = (/** @type {string} */ kind) => trophies.filter((trophy) => trophy.kind === kind);
  const games = of("game").map(({ rules }) => gameName(presets, rules));
  const eachGame = t("A win at each game: {won} of {all}", { won: games.length, all: presets.items.length });
  const months = of("month")
    .toSorted((a, b) => String(b.period).localeCompare(String(a.period)))
    .map((trophy) => el("li", { key: trophy.period }, medal(trophy.level), trophyName(trophy, presets)));
  const arenas = of("arena").map((trophy) => {
    const link = el("a", { href: matchAddress(trophy.match_id ?? "") }, trophyName(trophy, presets));
    const words = el("div", {}, link, el("small", {}, formatMoment(trophy.earned_at)));
    return el("li", { key: trophy.match_id }, medal(trophy.level), words);
  });
  const feats = [
    Object.entries(FEATS).map(([kind, name]) => item(name, of(kind)[0])),
    item(eachGame, of("game")[0], listed(games, "unit") || t("Not yet")),
  ];
  return (
    trophies.length > 0 &&
    panel(
      t("Trophies"),
      el("ul", { class: "trophies" }, feats),
      note(t("These need a new deal that the site chose, played online with no hints and no house rules.")),
      months.length > 0 && el("ul", { class: "trophies months" }, months),
      arenas.length > 0 && el("ul", { class: "trophies" }, arenas),
    )
  );
}
