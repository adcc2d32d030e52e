import { el } from "../lib/dom.js";
import { nodesOf } from "../lib/patch.js";

/** @type {(parent: Element, ...children: import("../lib/dom.js").Child[]) => void} */
export const fill = (parent, ...children) => parent.replaceChildren(...nodesOf(children));

export const slot = () => el("div", { class: "contents" });
