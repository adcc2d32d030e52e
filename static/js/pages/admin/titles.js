/** The names of a player's matches and groups, which a moderator can change. */

import { el } from "../../lib/dom.js";
import { badge, button, note, panel } from "../../lib/elements.js";
import { formDialog, nameField } from "../../lib/forms.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { userText } from "../parts/names.js";
import { details } from "./desk.js";

/** @import {PlayerFile, Titled} from "../../lib/api-types.js" */
/** @import {Desk} from "./desk.js" */

/** @type {(desk: Desk, path: string, kind: string, titled: Titled) => HTMLElement} */
function titleLine(desk, path, kind, { id, name }) {
  const warning = t("This replaces <name/>. Whoever runs it is told, and cannot change the name again.");
  const fields = () => [
    note(phrase(warning, { name: userText(name) })),
    nameField(t("New name"), "", { autocomplete: "off" }),
  ];
  const rename = () => formDialog(t("Rename"), fields, (typed) => desk.send(`${path}/${id}/name`, typed));
  const control = button(t("Rename"), rename, "small", { key: "rename", "aria-label": t("Rename {name}", { name }) });
  return el("li", { key: id }, details(el("p", {}, userText(name), " ", badge(kind))), control);
}

/** @type {(desk: Desk, file: PlayerFile) => HTMLElement | false} */
export function titlesPanel(desk, { matches, groups }) {
  const lines = [
    ...groups.map((group) => titleLine(desk, "/groups", t("Group"), group)),
    ...matches.map((match) => titleLine(desk, "/matches", t("Match"), match)),
  ];
  return lines.length > 0 && panel(t("Matches and groups"), el("ul", { class: "lines close" }, lines));
}
