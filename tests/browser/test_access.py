"""axe-core and sizes of text on the table, its dialogs and the guide. test_review.py has the review page."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.decks import hopeless
from tests.browser.driver import DESKTOP, PHONE
from tests.browser.print_size import faults_of_size

OTHER_VIEWS = [
    ("/play?rules=tarot-evens&seed=axe", "[data-card]"),
    ("/play?daily=draw3", ".overlay button"),
    ("/guide", ".piece"),
]


@pytest.mark.parametrize(("scheme", "size"), [("light", DESKTOP), ("dark", PHONE)])
def test_axe_finds_nothing_serious(new_table, scheme, size):
    deal = hopeless() | {"rules": "thoughtful"}
    table = new_table(color_scheme=scheme, size=size).open_after(["draw"] * 8, **deal)
    page = table.page
    table.expect_notice("No useful moves")
    assert serious_faults(page) + faults_of_size(page) == []

    for key, title in [("n", "New game"), ("o", "Settings"), ("?", "Keys"), ("g", "You gave up this game")]:
        page.keyboard.press(key)
        expect(page.get_by_role("dialog", name=title)).to_be_visible()
        assert serious_faults(page) + faults_of_size(page) == [], title
        page.keyboard.press("Escape")

    for address, last_drawn in OTHER_VIEWS:
        page.goto(address)
        page.locator(last_drawn).first.wait_for()
        assert serious_faults(page) + faults_of_size(page) == [], address
