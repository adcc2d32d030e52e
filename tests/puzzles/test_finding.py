"""What makes a position a puzzle, checked on those that ship and on fresh ones."""

import random
from collections import Counter

import pytest

from klondike_engine.coach.finishing import can_finish
from klondike_engine.coach.themes import THEMES
from klondike_engine.puzzles.finder import MOVES_TO_GOAL, puzzle_in_lost_game
from klondike_engine.puzzles.judge import judge
from klondike_engine.puzzles.lessons import FIRST_DECK, FIRST_RULES, course
from klondike_engine.puzzles.natural import natural_move, play_on
from klondike_engine.puzzles.puzzle import Puzzle, is_at_goal, read_puzzles
from klondike_engine.rules.cards import STANDARD
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import verdict_of
from tests.servers import klondike_here

AMPLE = Budget(30)
SHIPPED = read_puzzles("shipped")


def verdict(game):
    return verdict_of(game.rules, game.position, AMPLE)


def moves_to_goal(puzzle):
    start = puzzle.start()
    return next(made for made in range(200) if is_at_goal(start.play_all(puzzle.solution[:made]), puzzle.goal))


def check_is_a_trap(puzzle):
    start = puzzle.start()
    assert start.play_all(puzzle.solution).is_won
    assert verdict(start.play(puzzle.trap)) == "unwinnable"
    assert puzzle.themes and set(puzzle.themes) <= set(THEMES)


def check_is_a_puzzle(puzzle):
    check_is_a_trap(puzzle)
    start = puzzle.start()
    assert all(map(start.has_seen, STANDARD.cards))
    assert puzzle.trap == natural_move(start.rules, start.position)
    assert moves_to_goal(puzzle) in MOVES_TO_GOAL


def test_every_shipped_puzzle_has_a_win_and_a_natural_move_that_loses():
    for puzzle in SHIPPED:
        check_is_a_puzzle(puzzle)


def test_the_shipped_puzzles_are_many_and_varied():
    assert len({puzzle.deck for puzzle in SHIPPED}) == len({puzzle.name() for puzzle in SHIPPED}) == len(SHIPPED) >= 500
    bands = Counter(min(puzzle.rating // 400, 4) for puzzle in SHIPPED)
    assert all(bands[band] >= 50 for band in (2, 3, 4))
    assert len({puzzle.themes[0] for puzzle in SHIPPED}) >= 5


def test_the_command_makes_puzzles_easiest_first():
    made = klondike_here("puzzles", "--count", 3, "--seed", "a test")
    puzzles = list(map(Puzzle.from_json, made.stdout.splitlines()))
    assert len(puzzles) == 3 and puzzles == sorted(puzzles, key=lambda puzzle: puzzle.rating)
    for puzzle in puzzles:
        check_is_a_puzzle(puzzle)


def test_any_move_stands_unless_it_loses_and_then_the_first_such_is_blamed():
    chance, seen = random.Random(1), Counter()
    for puzzle in SHIPPED[::15]:
        games = [puzzle.start()]
        while len(games) < 8 and not is_at_goal(games[-1], None) and (legal := set(games[-1].legal_moves()) - {"undo"}):
            games.append(games[-1].play(chance.choice(sorted(legal))))
        moves, judgement = games[-1].log(), judge(puzzle, games[-1].log(), AMPLE)
        lost = next((made for made, game in enumerate(games) if verdict(game) == "unwinnable"), 0)
        assert judgement.slip == tuple(moves[:lost])
        assert not lost or games[lost - 1].play_all(judgement.better).is_won
        seen[min(lost, 2)] += 1
    assert all(seen[kind] for kind in range(3))


@pytest.mark.parametrize("rules", ["draw1", "draw3", "vegas-draw3", "easthaven"])
def test_a_lost_game_gives_the_position_before_its_losing_move(rules):
    deals = (Game.from_seed(PRESETS[rules].rules, f"lost:{number}") for number in range(60))
    played = (deal.play_all(move for move, _ in play_on(deal.rules, deal.position)) for deal in deals)
    found = ((game, puzzle_in_lost_game(game, Budget(0.5))) for game in played if not game.is_won)
    game, puzzle = next(each for each in found if each[1])
    check_is_a_trap(puzzle)
    assert [*puzzle.opening, puzzle.trap] == game.log()[: len(puzzle.opening) + 1]
    assert puzzle.rules.thoughtful and Puzzle.from_json(puzzle.to_json()) == puzzle
    needed = moves_to_goal(puzzle)
    assert 1 < needed <= 30
    assert [judge(puzzle, puzzle.solution[:made], AMPLE).is_solved for made in (needed - 1, needed)] == [False, True]


def test_the_course_has_a_position_for_each_theme():
    assert set(course()) == set(THEMES)
    for lesson in course().values():
        check_is_a_trap(lesson)


def test_the_first_game_cannot_be_lost():
    assert sorted(FIRST_DECK) == sorted(STANDARD.cards)
    chance = random.Random(2)
    for _ in range(20):
        game = Game.start(FIRST_RULES, FIRST_DECK)
        for _ in range(chance.randrange(60)):
            game = game.play(chance.choice(game.legal_moves()))
        while game.position.face_down:
            game = game.play(next(move for move in game.legal_moves() if move.endswith("-f")))
        assert can_finish(game.play_all(["draw"] * len(game.position.stock)))
