/** Choosing the level or the theme of the next puzzles. The choice is kept in the address. */

import { queryValue, setQueryValue } from "../lib/choice.js";
import { openDialog } from "../lib/dialog.js";
import { note } from "../lib/elements.js";
import { form, selectField } from "../lib/forms.js";
import { inContext, t } from "../lib/messages.js";
import { Remote } from "../lib/remote.js";

/** @import {PageThemeView} from "../lib/api-types.js" */
/** @typedef {{level: string | null, theme: string | null}} Choice */

/** @type {[string | null, string][]} */
const LEVELS = [
  [null, t("Near my rating")],
  ["easy", t("Easy")],
  ["medium", t("Medium")],
  ["hard", t("Hard")],
];

/** @returns {Choice} */
export const chosenKind = () => ({ level: queryValue("level") || null, theme: queryValue("theme") || null });

/**
 * @param {(choice: Choice) => Promise<unknown>} open Puts such a puzzle on the table.
 * @param {AbortSignal} signal
 * @param {string} [why] If the player did not ask for it.
 */
export function openChooser(open, signal, why) {
  const choice = chosenKind();
  const question = () => `/puzzles/themes${choice.level ? `?level=${choice.level}` : ""}`;
  /** @type {Remote<PageThemeView>} */
  const themes = new Remote(question, { signal });
  openDialog(
    t("Choose puzzles"),
    (dialog) => {
      const left = themes.value?.items.filter(({ theme, untried }) => untried || theme === choice.theme) ?? [];
      /** @type {[string | null, string][]} */
      const options = left.map(({ theme, name }) => [theme, name]);
      const fields = [
        why && note(why),
        selectField(t("Level"), LEVELS, choice.level, (level) => (choice.level = level)),
        selectField(
          inContext("of a puzzle", "Theme"),
          [[null, t("Any theme")], ...options],
          choice.theme,
          (theme) => (choice.theme = theme),
        ),
        note(
          t(
            "Puzzles of a level or theme that you choose are practice, and leave your rating as it is. An unfinished rated puzzle waits for you.",
          ),
        ),
      ];
      return form(fields, t("Play"), async () => {
        await open(choice);
        for (const [name, value] of Object.entries(choice)) setQueryValue(name, value ?? "");
        dialog.close();
      });
    },
    { signal },
  );
}
