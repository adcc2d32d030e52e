/** Tables of figures. */

import { el } from "../../lib/dom.js";

/** @import {Child} from "../../lib/dom.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} cell
 * @property {string} [look] Classes: `number`, `name` (takes the spare width), `extra` (left out on a phone).
 * @property {boolean} [untitled] The title is for screen readers only.
 */

/**
 * @template Row
 * @param {string} caption
 * @param {Column<Row>[]} columns
 * @param {...HTMLTableRowElement[]} groups Each becomes a table body of its own.
 */
export function dataTable(caption, columns, ...groups) {
  const titles = columns.map(({ title, look, untitled }) =>
    el("th", { scope: "col", class: look }, el("span", { class: untitled && "visually-hidden" }, title)),
  );
  return el(
    "table",
    { class: "data-table flush" },
    el("caption", { class: "visually-hidden" }, caption),
    el("thead", {}, el("tr", {}, titles)),
    groups.map((rows) => rows.length > 0 && el("tbody", {}, rows)),
  );
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row} row
 * @param {boolean} [isMine]
 */
export function dataRow(columns, row, isMine) {
  const cells = columns.map(({ cell, look }) => el("td", { class: look }, cell(row)));
  return el("tr", { class: isMine && "mine", "aria-current": isMine && "true" }, cells);
}
