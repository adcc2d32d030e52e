"""The review page: the losing move, the winning line, records and pasted decks."""

from playwright.sync_api import expect

from app.coaching.schemas import AssessmentView
from klondike_engine.coach.themes import theme_advice
from tests.browser.axe import serious_faults
from tests.browser.decks import SHORT_DECK, hopeless
from tests.browser.driver import PHONE, TOUCH, piles_of
from tests.samples import blunder, winnable_deal
from tests.servers import wait_for

DECK, WIN = winnable_deal()
# The 9 of hearts looks right on the 10 of clubs, and loses.
LOST = [*WIN[:30], "draw", "9H-t2", "draw", "draw"]


def give_up(table):
    table.page.keyboard.press("g")
    table.button("Give up").click()
    table.expect_status("resigned")


def test_review_marks_the_losing_move_plays_the_winning_line_and_tries_again_from_there(new_table):
    table = new_table(size=PHONE).open_after(LOST, deck=DECK)
    page = table.page
    give_up(table)
    page.get_by_role("link", name="Could I have won?").click()
    expect(page.locator("#hindsight")).to_contain_text("move 32", ignore_case=True)
    expect(page.locator("#findings")).to_be_in_viewport(ratio=1)
    page.locator("#hindsight").get_by_role("button", name="Show on the table").click()
    expect(page.get_by_role("slider")).to_have_value("31")
    assert serious_faults(page) == []
    frames = table.api("GET", f"/games/{table.game()['id']}/replay")["frames"]
    table.button("Step forward").click()
    assert table.shown() == piles_of(frames[32])
    expect(table.button("Try again from before move 32")).to_be_visible()
    expect(table.button("Try again from here")).to_be_hidden()
    expect(page.locator("#findings")).not_to_contain_text("par")
    page.keyboard.press("ArrowLeft")
    assert table.shown() == piles_of(frames[31])

    table.button("Watch the winning line").click()
    expect(page.get_by_role("slider")).not_to_have_value("0")
    table.button("Last move").click()
    assert sorted(table.shown()) == ["f1", "f2", "f3", "f4"]

    table.button("Back to your game").click()
    table.button("Try again from here").dblclick()
    table.expect_status("playing")
    assert (table.shown(), len(table.games())) == (piles_of(frames[31]), 2)

    page.go_back()
    table.button("Watch the winning line").click()
    page.get_by_role("slider").fill("5")
    on_show = table.shown()
    table.button("Try again from here").click()
    table.expect_status("playing")
    assert table.shown() == on_show


def test_a_mistake_is_shown_early_tried_again_by_finger_and_keys_and_found_from_the_record(new_table):
    before, move, better = blunder()
    table = new_table(size=PHONE, **TOUCH).open_after([*before.log(), move, "draw"], deck=before.deck)
    page, path = table.page, f"/games/{table.game()['id']}"
    table.api("POST", f"{path}/resign")
    whole = wait_for(lambda: "summary" in (found := table.api("GET", f"{path}/review")) and found, 90)
    (mistake,) = whole["mistakes"]
    first_half = {name: whole[name] for name in AssessmentView.model_fields}
    page.route("**/review", lambda route: route.fulfill(status=202, json=first_half))
    page.goto(f"/review?game={table.game()['id']}")
    expect(page.locator("#findings")).to_contain_text(f"Accuracy{whole['accuracy']}")
    expect(page.locator("#hindsight")).to_contain_text("The solver is going through your game")
    page.locator("#mistakes").get_by_role("button", name="Show on the table").click()
    for sentence in (mistake["reason"], mistake["advice"], whole["headline"]):
        assert page.get_by_role("main").inner_text().count(sentence) == 1
    expect(page.locator("#table")).to_be_in_viewport(ratio=1)
    expect(page.locator(f".card.meant[data-card='{move[:2]}']")).to_be_in_viewport()
    expect(page.locator(".plot .moment-sign.mistake")).to_have_count(1)

    page.locator("#mistakes").get_by_role("button", name="Show me").click()
    expect(page.locator(".caption")).to_contain_text("Better line: move {0} of {0}".format(len(mistake["line"])))
    assert table.shown() == piles_of(mistake["frames"][-1])
    expect(page.locator("#table")).to_be_in_viewport(ratio=1)
    table.button("Back to your game").click()

    table.button("Learn from your mistakes").click()
    page.unroute("**/review")
    expect(page.locator("#hindsight")).to_contain_text(whole["hindsight"])
    practice = page.locator(".practice")
    page.locator(f"[data-card='{move[:2]}']").tap(position={"x": 10, "y": 8})
    expect(practice.get_by_role("status")).to_contain_text("That is the move you played.")
    assert serious_faults(page) == []
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(practice.get_by_role("status")).to_contain_text("No harm done")
    table.button("Show the answer").click()
    practice.get_by_role("button", name="Try again").click()
    page.locator(f"[data-card='{better[:2]}']").tap(position={"x": 10, "y": 8})
    expect(practice.get_by_role("status")).to_contain_text("Good")
    page.keyboard.press("Enter")
    expect(page.get_by_role("slider")).to_be_focused()
    assert len(table.games()) == 1

    page.goto("/record")
    advice = str(theme_advice(mistake["theme"]))
    expect(page.get_by_role("region", name="Accuracy")).to_contain_text(str(whole["accuracy"]))
    expect(page.get_by_role("region", name="Your commonest mistakes")).to_contain_text(advice)
    page.get_by_role("link", name="Try the latest one again").click()
    expect(practice).to_contain_text(f"At move {mistake['number']} you played")
    practice.get_by_role("button", name="Draw", exact=True).click()
    expect(practice.get_by_role("status")).to_contain_text("No harm done")
    on_show = table.shown()
    table.button("Try again from here").click()
    table.expect_status("playing")
    assert table.shown() == on_show

    page.route("**/review", lambda route: route.fulfill(json=whole | {"losing_move": mistake}))
    page.goto(f"/review?game={path.rpartition('/')[2]}&mistake={mistake['number']}")
    expect(practice).to_be_visible()
    page.locator(f"[data-card='{move[:2]}']").tap(position={"x": 10, "y": 8})
    expect(table.button(f"Try again from before move {mistake['number']}")).to_be_visible()


def test_a_failed_review_can_be_tried_again_and_a_late_one_stays_off_a_record(new_table, tmp_path):
    table = new_table().open_after(LOST, rules={"preset": "draw3", "timed": True}, deck=DECK)
    page, path = table.page, f"/games/{table.game()['id']}"
    table.api("POST", f"{path}/resign")
    (tmp_path / "mine.txt").write_bytes(page.request.get(f"/api/v1{path}/record").body())
    result = table.api("GET", f"{path}/replay") | {"score": 7, "elapsed_ms": 3_600_000}
    page.route("**/replay", lambda route: route.fulfill(json=result))

    review = table.hold_next(f"{path}/review")
    page.goto(f"/review?game={table.game()['id']}")
    review().fulfill(status=500)
    expect(page.get_by_role("heading", level=1)).to_contain_text("1:00:00 · score 7")
    review = table.hold_next(f"{path}/review")
    table.button("Try again").click()
    late = review()
    page.get_by_label("Record file").set_input_files(tmp_path / "mine.txt")
    expect(page.locator("#findings")).to_have_text("Every move in mine.txt is legal.")
    late.fulfill(json={"summary": "Late.", "losing_move": None, "line": None})
    table.button("Last move").click()
    expect(page.locator("#findings")).to_have_text("Every move in mine.txt is legal.")


def test_a_record_downloads_and_reads_back_and_a_bad_move_is_named(new_table, tmp_path):
    table = new_table().open_after(LOST, deck=DECK)
    page, end = table.page, table.shown()
    give_up(table)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    record = download.value.path()
    damaged = tmp_path / "damaged.txt"
    damaged.write_text(record.read_text(encoding="utf-8").replace("9H-t2", "9H-t1"), encoding="utf-16")

    page.keyboard.press("Escape")
    table.button("New game").click()
    page.get_by_text("More ways to deal").click()
    page.get_by_role("link", name="Open a saved game record").click()
    page.get_by_label("Record file").set_input_files(damaged)
    expect(page.get_by_role("alert")).to_contain_text("32")
    page.get_by_label("Record file").set_input_files(record)
    table.button("Last move").click()
    assert table.shown() == end
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_pasted_deck_is_solved(new_table):
    table = new_table().open(seed="any")
    table.button("New game").click()
    table.page.get_by_text("More ways to deal").click()
    table.button("Deck").click()
    table.page.get_by_role("textbox").fill(SHORT_DECK.lower().replace(" ", ",\n"))
    table.button("Solve this deck").click()
    expect(table.page.get_by_role("main")).to_contain_text("This deck can be won.", timeout=90_000)
    table.button("Last move").click()
    assert sorted(table.shown()) == ["f1", "f2", "f3", "f4"]

    table.page.goto(f"/solve#deck={hopeless()['deck']}")
    expect(table.page.get_by_role("main")).to_contain_text("This deck cannot be won")
