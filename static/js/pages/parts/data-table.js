/** Tables of figures. */

import { el } from "../../lib/dom.js";

/** @import {Child} from "../../lib/dom.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {Child} title
 * @property {(row: Row) => Child} cell
 * @property {string} [look] Classes: `number`, `name` (takes the spare width), `extra` (left out on a phone).
 * @property {boolean} [untitled] The title is for screen readers only.
 */

/**
 * @template Row
 * @typedef {object} TableOptions
 * @property {string} caption
 * @property {Column<Row>[]} columns
 * @property {(row: Row) => string} key
 * @property {(row: Row) => boolean} [isMine]
 * @property {(rows: Row[]) => Child} [heading] A row to stand above each group.
 */

/**
 * @template Row
 * @param {TableOptions<Row>} options
 * @param {...Row[]} groups Each becomes a table body of its own.
 */
export function dataTable({ caption, columns, key, isMine, heading }, ...groups) {
  const titles = columns.map(({ title, look, untitled }) =>
    el("th", { scope: "col", class: look }, el("span", { class: untitled && "visually-hidden" }, title)),
  );
  const tableRow = (/** @type {Row} */ row) => {
    const cells = columns.map(({ cell, look }) => el("td", { class: look }, cell(row)));
    return el("tr", { key: key(row), ...(isMine?.(row) && { class: "mine", "aria-current": "true" }) }, cells);
  };
  const isCrowded = ["undos", "links"].every((name) => columns.some(({ look }) => look?.split(" ").includes(name)));
  return el(
    "table",
    { class: isCrowded ? "data-table flush crowded" : "data-table flush" },
    el("caption", { class: "visually-hidden" }, caption),
    el("thead", {}, el("tr", {}, titles)),
    groups.map((rows) => rows.length > 0 && el("tbody", {}, heading?.(rows), rows.map(tableRow))),
  );
}
