"""Puzzles, the first game and the course, as a person plays them."""

from playwright.sync_api import expect
from sqlalchemy import select

from app.puzzles.tables import puzzles
from klondike_engine.puzzles.lessons import course
from klondike_engine.puzzles.puzzle import Puzzle, is_at_goal
from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE
from tests.callers import peek

_HIDDEN_WORDS = "(verdict) => verdict.scrollHeight - verdict.clientHeight"


def open_at(table, address):
    table.page.goto(address)
    table.root.wait_for()
    return table.page.locator("#verdict")


def puzzle_on(table, server):
    given = table.api("POST", "/puzzles/next")
    return Puzzle.from_json(peek(server, select(puzzles.c.puzzle).filter_by(id=given["id"]))[0][0])


def needed_moves(puzzle):
    start, moves = puzzle.start(), puzzle.solution
    return next(moves[:made] for made in range(len(moves)) if is_at_goal(start.play_all(moves[:made]), puzzle.goal))


def test_a_level_and_a_theme_are_chosen_for_practice(new_table):
    table = new_table(size=PHONE)
    page, verdict = table.page, open_at(table, "/puzzles")
    table.button("Choose puzzles").click()
    page.get_by_label("Level").select_option(label="Hard")
    page.get_by_role("combobox", name="Theme").select_option(index=1)
    table.button("Play").click()
    expect(verdict).to_contain_text("Unrated")
    given = table.api("POST", "/puzzles/next", level="hard", theme="buried-card")
    assert all(part in page.url for part in (given["game"]["id"], "level=hard", "theme=buried-card"))


def test_a_puzzle_is_failed_tried_again_and_followed_by_one_that_is_solved(new_table, shared_server):
    table = new_table(size=PHONE)
    page, verdict = table.page, open_at(table, "/puzzles")
    expect(verdict).to_contain_text("Find the win")
    expect(page.locator("#rating")).to_have_text("1500")
    puzzle = puzzle_on(table, shared_server)

    table.play(puzzle.trap)
    expect(verdict).to_contain_text("That loses")
    expect(page.locator("#rating")).to_contain_text("(−")
    expect(page.locator(".meant").first).to_be_attached()
    expect(table.button("Try again")).to_be_in_viewport(ratio=1)
    assert serious_faults(page) == []
    table.reload()
    expect(verdict).to_contain_text("The game was lost when you chose to")

    page.keyboard.press("r")
    table.expect_version(2)
    expect(verdict).to_contain_text("Unrated")
    expect(page.locator(".meant")).to_have_count(0)
    table.play(*needed_moves(puzzle))
    expect(verdict).to_contain_text("Solved, unrated")
    table.expect_status("won")

    table.button("Next puzzle").press("Enter")
    table.expect_version(0)
    expect(page.locator("[data-pile=t1]")).to_be_focused()
    table.play(*needed_moves(puzzle_on(table, shared_server)))
    expect(verdict).to_contain_text("Solved!")
    expect(page.locator("#rating")).to_contain_text("(+")
    assert table.games() == []


def test_a_verdict_waits_for_the_network_and_asking_for_the_answer_ends_the_rated_try(new_table, shared_server):
    table = new_table()
    page, verdict = table.page, open_at(table, "/puzzles")
    expect(page.locator("#rating")).to_have_text("1500")
    page.keyboard.press("h")
    table.dialog("Show the winning move?").get_by_role("button", name="Show me").click()
    table.expect_notice("This game can still be won.")
    expect(verdict).to_contain_text("Unrated")

    [tried] = table.api("GET", "/players/me/puzzles")["tries"]
    [(text,)] = peek(shared_server, select(puzzles.c.puzzle).filter_by(id=tried["puzzle_id"]))
    table.button("Dismiss").click()
    page.context.set_offline(True)
    table.play(Puzzle.from_json(text).trap)
    table.expect_notice("Your moves are safe")
    page.context.set_offline(False)
    expect(verdict).to_contain_text("That loses")


def test_the_first_game_is_won_by_tapping_whatever_has_the_gold_ring(new_table):
    table = new_table(size=PHONE)
    page = table.page
    page.goto("/guide")
    page.get_by_role("link", name="Play your first game").click()
    verdict, titles = page.locator("#verdict"), []
    for version in range(40):
        table.expect_version(version)
        titles.append(verdict.get_by_role("heading").text_content())
        assert verdict.evaluate(_HIDDEN_WORDS) == 0, titles[-1]
        if titles[-1] == "You found them all!":
            break
        if titles[-1] == "Now you try!":
            page.keyboard.press("h")
        card = page.locator(".pointed").get_attribute("data-card")
        table.press_at(table.card_point(card) if card else table.pile_point("stock"), version)
    assert len(set(titles[:7])) == 7 and titles[6] == "Now you try!"
    assert serious_faults(page) == []
    page.keyboard.press("a")
    expect(verdict).to_contain_text("You won!")
    table.expect_status("won")


def test_each_lesson_of_the_course_leads_to_the_next(new_table):
    table = new_table(size=PHONE)
    page, lessons = table.page, dict(course())
    page.goto("/guide")
    expect(page.locator(".course li")).to_have_count(len(lessons))
    page.get_by_role("link", name="Play the position").first.click()
    verdict = page.locator("#verdict")
    for number in range(1, len(lessons) + 1):
        expect(page.get_by_role("heading", level=1)).to_contain_text(f"Lesson {number} of")
        table.expect_version(0)
        lesson = lessons.pop(page.evaluate("new URLSearchParams(location.search).get('id')"))
        assert verdict.evaluate(_HIDDEN_WORDS) == 0
        table.play(lesson.trap)
        expect(verdict).to_contain_text("That loses")
        page.keyboard.press("n")
    expect(verdict).to_contain_text("Find the win")


def test_a_lesson_with_unseen_cards_rings_none_before_a_move(new_table):
    table = new_table()
    with table.page.expect_response("**/judgement"):
        table.page.goto("/lesson?id=look-first")
    table.expect_status("playing")
    expect(table.page.locator(".card.down").first).to_be_attached()
    expect(table.page.locator(".meant")).to_have_count(0)
