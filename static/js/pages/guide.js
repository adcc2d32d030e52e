/** The guide's course, and its pictures, which are drawn with the table's own cards. */

import { drawFace } from "../cards/face.js";
import { retrying } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { linkButton, note } from "../lib/elements.js";
import { formatPercent } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/messages.js";
import { mount } from "../lib/patch.js";
import { mountSite } from "../lib/site.js";
import { COURSE } from "../practice/course.js";
import { loadLookup } from "../table/rulebook.js";

/** @import {Lesson} from "../practice/course.js" */

/** @param {Lesson} lesson */
function adviceOf({ advice }) {
  if (!advice) return note(t("No fixed rule won more games here. It depends on the position."));
  const [better, worse] = advice.wins.map((share) => formatPercent(share));
  const rules = t("Draw {count}", { count: advice.draw });
  const proof = t("{rules}: it won {better} of its games this way, and {worse} with the bad habit.", {
    rules,
    better,
    worse,
  });
  return [el("p", {}, advice.text), note(proof)];
}

/** @param {Lesson} lesson */
function lessonItem(lesson) {
  const { id, title } = lesson;
  const play = linkButton(`/lesson?id=${id}`, t("Play the position"));
  play.setAttribute("aria-describedby", id);
  return el("li", { class: "panel" }, el("h3", { id }, title), adviceOf(lesson), play);
}

mountSite();
mount(byId("course-lessons"), () => COURSE.map(lessonItem));
const lookup = await retrying(() => loadLookup("draw1"));

/** @param {string} name */
function drawPiece(name) {
  if (name === "arrow" || name === "cross") return icon(name === "arrow" ? "forward" : "close");
  return name in lookup.faces
    ? el("div", { class: "piece" }, drawFace(lookup, name, false))
    : el("div", { class: `piece ${name}` });
}

for (const group of document.querySelectorAll("[data-cards]")) {
  mount(group, () => group.getAttribute("data-cards")?.split(" ").map(drawPiece));
}
