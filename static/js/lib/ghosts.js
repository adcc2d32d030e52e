/** What any page needs to know about ghosts: recorded games, of which a player sees only the progress. */

import { t } from "./messages.js";

/** @import {GhostSummary} from "./api-types.js" */

export const ghostsPath = (/** @type {string} */ gameId) => `/games/${encodeURIComponent(gameId)}/ghosts`;

/** Whose game it is, and why that one. */
export const ghostTitle = (/** @type {GhostSummary} */ { kind, player: { name } }) =>
  ({
    best: t("Your best"),
    winner: t("The winner, {name}", { name }),
    fastest: t("The fastest, {name}", { name }),
    house: t("The house"),
    player: name,
    shared: name,
  })[kind];
