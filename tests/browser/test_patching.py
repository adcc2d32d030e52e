"""The patcher, in a real browser: what the player has done to a page outlasts its being drawn again."""

import pytest
from playwright.sync_api import expect

from app.paths import STATIC

_PAGE = """async () => {
  const { el } = await import("/source/lib/dom.js");
  const { component, island, mount, redraw } = await import("/source/lib/patch.js");
  const state = { rows: ["a", "b", "c"], notice: "", isOn: false, isAllowed: false, hasPart: true, ended: 0 };
  const canvas = el("canvas", { id: "own" });
  const part = () => component(
    "part",
    (signal) => (signal.addEventListener("abort", () => state.ended++), { count: 0 }),
    (local) => el("button", { id: "count", onclick: () => local.count++ }, local.count),
  );
  const onchange = ({ target }) => (state.isOn = state.isAllowed && target.checked);
  const view = () => el("section", {},
    state.notice && el("div", {}, state.notice),
    el("div", {}, el("input", { value: state.notice, "aria-label": "Name" })),
    el("details", {}, el("summary", {}, "More"), state.notice),
    el("ol", { style: { height: "1em", overflow: "auto" } },
      state.rows.map((row) => el("li", { key: row }, el("button", {}, row)))),
    el("input", { type: "checkbox", checked: state.isOn, onchange }),
    state.hasPart && part(),
    island(canvas),
  );
  mount(document.body, view);
  window.change = (changes) => redraw(Object.assign(state, changes)).then(() => state);
}"""


@pytest.fixture
def page(new_page):
    page = new_page()
    page.route("**/source/**", lambda route: route.fulfill(path=STATIC / "js" / route.request.url.split("/source/")[1]))
    page.goto("/privacy")
    page.evaluate(_PAGE)
    return page


def change(page, **changes):
    return page.evaluate("change", changes)


def test_typed_text_its_caret_an_open_section_and_the_scroll_outlast_an_update(page):
    page.get_by_text("More").click()
    page.locator("ol").evaluate("(list) => (list.scrollTop = 20)")
    page.locator("#own").evaluate("(canvas) => (canvas.className = 'drawn')")
    page.get_by_label("Name").press_sequentially("Ptience")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    change(page, notice="<b>News</b>")
    page.keyboard.type("a")
    expect(page.get_by_label("Name")).to_have_value("Patience")
    expect(page.locator("details[open]")).to_have_text("More<b>News</b>")
    expect(page.locator("#own.drawn")).to_be_attached()
    assert page.locator("ol").evaluate("(list) => list.scrollTop") == 20


def test_the_focus_follows_its_row_in_every_order_and_goes_to_the_section_if_the_row_leaves(page):
    page.get_by_role("button", name="b", exact=True).focus()
    for rows in ["bca", "cab", "acb", "bac", "cba", "xbya", "abc"]:
        change(page, rows=list(rows))
        assert page.locator("ol").text_content() == rows
        assert page.evaluate("document.activeElement.textContent") == "b"
    change(page, rows=["a", "c"])
    expect(page.locator("section")).to_be_focused()


def test_a_switch_shows_the_state_and_a_part_keeps_its_own_until_it_leaves(page):
    page.get_by_role("checkbox").click()
    expect(page.get_by_role("checkbox")).not_to_be_checked()
    change(page, isAllowed=True)
    page.get_by_role("checkbox").check()
    change(page, isOn=False)
    expect(page.get_by_role("checkbox")).not_to_be_checked()

    page.locator("#count").click()
    assert change(page, notice="News")["ended"] == 0
    expect(page.locator("#count")).to_have_text("1")
    assert change(page, hasPart=False)["ended"] == 1
    change(page, hasPart=True)
    expect(page.locator("#count")).to_have_text("0")
