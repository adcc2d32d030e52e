/** Every layout fits the room that the table has on each kind of screen, for either hand. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut, spread } from "../../static/js/table/layout.js";
import { positionOf } from "../../static/js/table/position.js";
import { sample } from "./samples.js";

const ROOMS = {
  phone: [360, 468],
  tallPhone: [390, 672],
  sideways: [607, 349],
  desktop: [1280, 700],
  smallPhone: [320, 400],
  tablet: [768, 850],
};

const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

for (const [screen, [width, height]] of Object.entries(ROOMS)) {
  test(`no card leaves the table and no piles meet: ${screen}`, () => {
    for (const { rules, lookup, view } of sample("layouts")) {
      for (const [isLeftHanded, stockAtThumb] of [
        [false, false],
        [true, false],
        [false, true],
        [true, true],
      ]) {
        const layout = layOut(lookup, width, height, {
          mirrored: isLeftHanded,
          stockAtThumb,
          largeIndex: isLeftHanded,
        });
        const { boxes, cardWidth, cardHeight } = layout;
        for (const [pile, cards] of Object.entries(positionOf(lookup, view).piles)) {
          const place = `${pile} of ${rules.preset}${isLeftHanded ? ", left-handed" : ""}`;
          for (const offset of spread(layout, pile, cards, rules.thoughtful)) {
            const [x, y] = [boxes[pile].x + offset.x, boxes[pile].y + offset.y];
            assert.ok(x >= 0 && y >= 0 && x + cardWidth <= width + 1 && y + cardHeight <= height + 1, place);
          }
          assert.ok(!Object.entries(boxes).some(([other, box]) => other !== pile && meet(box, boxes[pile])), place);
        }
        assert.equal(boxes.stock.x > boxes.f1.x, isLeftHanded !== layout.foot > 0);
      }
    }
  });
}

test("on an upright phone or tablet the stock is at the foot", () => {
  const { lookup } = sample("layouts").find(({ rules }) => rules.preset === "thoughtful");
  for (const [screen, [width, height]] of Object.entries(ROOMS)) {
    const { boxes, foot, cardWidth, cardHeight } = layOut(lookup, width, height, { stockAtThumb: true });
    assert.equal(foot > 0, height > width, screen);
    if (!foot) continue;
    assert.ok(boxes.stock.y > height - 1.5 * cardHeight && boxes.waste.y === boxes.stock.y);
    assert.equal(cardWidth, layOut(lookup, width, height).cardWidth);
  }
});
