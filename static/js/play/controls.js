/** The toolbar and its menu, and their keys. They outlast each game, so that they keep the focus. */

import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { icon } from "../lib/icons.js";
import { attachMenu } from "../lib/menu.js";
import { ACTIONS, perform } from "./actions.js";
import { onKey } from "./keys.js";
import { canRedo, canUndo } from "./moves.js";
import { current, onChange } from "./state.js";

/** @import {Action} from "./actions.js" */

export function mountControls() {
  const { deal, undo, redo, hint, finish, more } = ACTIONS;
  const { solve, retry, resign, review, share, rules, settings } = ACTIONS;
  const menu = byId("menu");
  const button = (/** @type {Action} */ action) => {
    const look = {
      id: action === more && "more",
      class: action === finish && "ready",
      title: `${action.label} (${action.keys[0].toUpperCase()})`,
    };
    const element = el(
      "button",
      { ...look, onclick: action !== more && (() => perform(action)) },
      icon(action.icon),
      el("span", {}, action.label),
    );
    onChange(() => {
      const isIdle = current && ((action === undo && !canUndo(current)) || (action === redo && !canRedo(current)));
      // Not `disabled`: a press still explains itself, and the focus is not lost.
      element.ariaDisabled = String(Boolean(isIdle || action.blocker?.(current)));
      const isOver = current !== null && current.game.status !== "playing";
      element.hidden = [finish.blocker?.(current) ? finish : hint, ...(isOver ? [solve, resign] : [review])].includes(
        action,
      );
    });
    return element;
  };
  fill(menu, [solve, retry, resign, review, share, rules, settings].map(button));
  fill(byId("tools"), [deal, undo, redo, hint, finish, more].map(button), menu);
  attachMenu(byId("more"), menu);
  onKey((key) => {
    const action = Object.values(ACTIONS).find((each) => each.keys.includes(key));
    if (action) perform(action);
    return action !== undefined;
  });
}
