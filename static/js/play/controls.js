/** The toolbar and its menu, and the button beside the clock. */

import { el } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dropMenu } from "../lib/menu.js";
import { t } from "../lib/messages.js";
import { ACTIONS, perform, titleOf } from "./actions.js";
import { takesGhost } from "./ghost.js";
import { canRedo, canUndo } from "./moves.js";

/** @import {Action} from "./actions.js" */
/** @import {State} from "./types.js" */

const MENU = {
  playing: ["solve", "retry", "ghost", "resign"],
  over: ["retry", "ghost", "review"],
  always: ["share", "record", "rules", "lessons", "settings"],
};

const labelOf = (/** @type {Action} */ action) => [icon(action.icon), el("span", {}, action.label)];

/** It is there only while the clock may pause. */
export function pauseButton(/** @type {State} */ state) {
  const { pause } = ACTIONS;
  const attributes = {
    class: "pause",
    title: titleOf(pause),
    "aria-label": pause.label,
    onclick: () => perform(pause),
  };
  return !pause.blocker?.(state) && el("button", attributes, icon(pause.icon));
}

/** @param {State | null} state */
export function toolbar(state) {
  const { deal, undo, redo, hint, finish, more } = ACTIONS;
  const button = (/** @type {Action} */ action) => {
    const isIdle = state && ((action === undo && !canUndo(state)) || (action === redo && !canRedo(state)));
    const attributes = {
      key: action.label,
      class: action === finish && "ready",
      title: titleOf(action),
      // Not `disabled`: a press still explains itself, and the focus is not lost.
      "aria-disabled": String(Boolean(isIdle || action.blocker?.(state))),
      onclick: () => perform(action),
    };
    return el("button", attributes, labelOf(action));
  };
  const isOver = state !== null && state.game.status !== "playing";
  const items = [...(isOver ? MENU.over : MENU.playing), ...MENU.always]
    .filter((name) => name !== "ghost" || isOver || (state && takesGhost(state)))
    .map((name) => ACTIONS[name]);
  const menu = dropMenu([{ title: titleOf(more) }, labelOf(more)], ["div", { id: "menu", class: "menu" }], (isOpen) =>
    isOpen ? items.map(button) : null,
  );
  const tools = [deal, undo, redo, finish.blocker?.(state) ? hint : finish].map(button);
  return el("div", { id: "tools", class: "tools", role: "group", "aria-label": t("Game") }, tools, menu);
}
