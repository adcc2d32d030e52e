"""Nothing that the coach says is false, and the checker would notice if it were."""

import ast
import random
from collections import defaultdict
from dataclasses import fields, replace
from functools import cache

import pytest

from klondike_engine.blind.player import suggest_line
from klondike_engine.coach import claims
from klondike_engine.coach.assessment import Assessment, Mistake, Swing
from klondike_engine.coach.commentary import explain_mistake
from klondike_engine.coach.hindsight import Hindsight, WinningLine
from klondike_engine.coach.lines import Play, play_of, step_of
from klondike_engine.coach.plans import plan_of
from klondike_engine.coach.review import Review, begin_review, finish_review
from klondike_engine.coach.wording.reason import Reason
from klondike_engine.puzzles.judge import Judgement, judge
from klondike_engine.puzzles.puzzle import read_puzzles
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from klondike_engine.solver.budget import Budget
from tests.coach.audit import Audit
from tests.coach.checker import CHECKS, check
from tests.coach.checker.table import Table
from tests.samples import blunder, seeded_game
from tests.servers import ROOT
from tests.tables import dealt, hasty_game, rule_sets, small_game, table

KINDS = {name for name, kind in vars(claims).items() if isinstance(kind, type) and issubclass(kind, claims.Claim)}
KINDS = {name for name in KINDS if not name.startswith("_")} - {"Claim"}

PLAYED = {
    "qa98": "2C-t2 AD-f JD-t4 TC-t3 draw 9C-t7 draw draw draw draw draw draw draw recycle draw 8D-t7 draw AS-f "
    "draw draw draw JC-t6 TD-t6 2D-f QS-t7 3D-t4 draw draw draw recycle draw 9D-t3 8S-t3 7D-t3 KH-t2 AC-f 2C-f 3D-f "
    "6C-t3 5H-t3 4S-t3 2H-t4 7S-t6",
    "qa62": "6H-t5 QC-t2 draw KH-t1 draw draw draw draw AD-f draw draw draw recycle draw JD-t2 draw draw draw AH-f "
    "draw draw 5S-t5 4D-t5 2H-f AC-f 6S-t6 draw draw recycle draw 2D-f draw draw AS-f 2S-f 2C-f draw 3C-f draw draw "
    "3D-f 4D-f QS-t1 KC-t4",
}


def review_of(game):
    return finish_review(game, begin_review(game, gave_up=True), Budget(0.5))


@cache
def played(seed):
    game = Game.from_seed(PRESETS["draw3"].rules, seed).play_all(PLAYED[seed].split())
    return game, review_of(game)


def reviews(audit):
    chance = random.Random(0)
    starts = [seeded_game(rules, seed) for seed, rules in enumerate(["draw3", "draw1"] * 2)]
    hasty = [[*hasty_game(start, seed, 110)][-1] for seed, start in enumerate(starts)]
    small = [[small_game(seed), *hasty_game(small_game(seed), seed, 25)][-1] for seed in range(60)]
    for game, review in [*map(played, PLAYED), *((game, review_of(game)) for game in hasty + small)]:
        audit.review(game, review)
        for mistake in review.assessment.mistakes[:1]:
            audit.tries(game, mistake, chance)


def rare_reviews(audit):
    """Figures and verdicts that few games give."""
    game = seeded_game("tarot-run", 1).play_all(["draw"] * 6)
    fading = Assessment([0.5, 0.5, 0.5, 0.2, 0.2, 0.1, 0.1], [], [], 99, 0, None)
    audit.review(game, finish_review(game, Review(fading, 0), Budget(0)))
    audit.review(game, Review(replace(fading, swings=[Swing(3, -0.3)]), 0))
    game = table("draw1-one-pass", ["KS", "KD"], waste="TS", stock="JS QS", unseen="JS QS").play_all(["draw"] * 2)
    unlucky = Assessment([1, 0.5, 0], [], [Swing(2, -0.5)], 99, 0, None)
    win = WinningLine(0, ["TS-f", "draw", "JS-f", "draw", "QS-f", "KS-f", "KD-f"])
    audit.review(game, Review(unlucky, 0, Hindsight("winnable", "unwinnable", win, lost_by=2)))
    game = table("draw1", ["KS QS | JS", "KC"], stock="KH").play("KC-t3")
    mistake = Mistake(1, "KC-t3", ["KC-f"], 0.1, "move-order", False)
    audit.review(game, Review(Assessment([0.9, 0.8], [mistake], [], 90, 0, None), 0))


def stories(audit):
    for seed, rules in enumerate(rule_sets(10)):
        for game in list(hasty_game(dealt(rules, seed), seed, 100))[::9]:
            if better := suggest_line(rules, game.seen_position(), strength=2):
                for move in sorted(set(game.legal_moves()) - {"undo", better[0]}):
                    audit.story(game, move, better)


def hints(audit):
    audit.hints(blunder()[0], Budget(0.1))
    audit.hints(seeded_game("nine-across", "t4"), Budget(0))
    for seed in range(40):
        for game in list(hasty_game(small_game(seed), seed, 30))[::-4]:
            audit.hints(game, Budget(0.05))
    # No small game comes to this, so the claim is made by hand.
    audit.reason(Reason(PRESETS["draw3"].rules, claims.NoPlan(0)), table("draw3", ["KS JS | QS"]))
    game = table("draw3", ["QH", "KD", "QS"], waste="KC KH JS", stock="QC KS")
    audit.reason(Reason(game.rules, *plan_of(game, ["JS-t1", "draw", "recycle", "draw", "QC-t2"]).advice), game)


def puzzles(audit):
    chance, shipped = random.Random(0), read_puzzles("lessons") + read_puzzles("shipped")
    for puzzle in shipped:
        audit.puzzle(puzzle)
    for puzzle in shipped[::10]:
        game = puzzle.start()
        while game.version < 5 and (moves := sorted(set(game.legal_moves()) - {"undo"})):
            game = game.play(chance.choice(moves))
        if (judgement := judge(puzzle, game.log(), Budget(1))).slip:
            audit.puzzle(puzzle, judgement)
    audit.puzzle(shipped[0], Judgement(slip=(shipped[0].trap,)))


SOURCES = (reviews, rare_reviews, stories, hints, puzzles)


@cache
def checked(source):
    source(audit := Audit())
    return audit.checked


@pytest.mark.parametrize("source", SOURCES)
def test_no_claim_is_false(source):
    assert checked(source)


def test_every_kind_of_claim_has_a_check():
    assert set(CHECKS) == KINDS


@cache
def examples():
    found = defaultdict(list)
    for source in SOURCES:
        for claim, at in checked(source):
            found[type(claim).__name__].append((claim, at))
    return found


def other_values(value, name, claims_and_tables, at):
    """What the field might have been instead. A move is described truly, so that only the kind's own check is tried."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + 1, value - 1]
    steps = [step_of(at.now, move) for move in at.game.legal_moves() if move != "undo"]
    if name in ("play", "step"):
        return [step for step in steps if name == "step" or isinstance(step, Play)]
    if name in ("card", "other", "needy"):
        return [card for card in at.rules.layout.pack.cards if at.game.has_seen(card)]
    if isinstance(value, tuple):
        return [value[:-1], value[1:], value[:1]]
    return {getattr(claim, name) for claim, _ in claims_and_tables}


def is_refused(claim, at):
    try:
        CHECKS[type(claim).__name__](claim, at)
    except AssertionError:
        return True
    return False


@pytest.mark.parametrize("kind", sorted(KINDS))
def test_a_falsified_claim_is_refused(kind):
    """Changed evidence fails the check; and so does the wrong table, for a claim that has no evidence but that."""
    true = examples()[kind][:30]
    assert true, "no example"
    names = [field.name for field in fields(getattr(claims, kind)) if field.name != "at"]
    false = (
        (replace(claim, **{name: value}), at)
        for claim, at in true
        for name in names
        for value in other_values(getattr(claim, name), name, true, at)
    )
    if not names or kind == "Begins":
        tables = [at for other in ("Won", "TurnsUp", "CostMost", "EndedWinnable") for _, at in examples()[other][:9]]
        false = ((true[0][0], at) for at in tables if at.figures or kind != "TurningPoint")
    assert any(is_refused(*each) for each in false)


def test_only_the_wording_of_claims_makes_sentences():
    files = [*ROOT.glob("klondike_engine/coach/*.py"), *ROOT.glob("klondike_engine/puzzles/*.py")]
    speakers = {file.name for file in files if "klondike_engine.messages" in imports(file)}
    assert speakers == {"themes.py"}  # whose names and maxims are about no table


def test_the_checker_shares_no_code_with_the_coach():
    files = [*ROOT.glob("tests/coach/checker/*.py"), ROOT / "tests/tables.py"]
    used = {name for file in files for name in imports(file)}
    ours = {name for name in used if name.startswith(("klondike_engine", "app"))}
    assert ours and all(name.startswith(("klondike_engine.rules", "klondike_engine.errors")) for name in ours)


def imports(file):
    return {node.module for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.ImportFrom)}


@pytest.mark.parametrize(
    ("number", "better"),
    [
        (42, "2d 2S-f 4d recycle 5d 3C-f 1d recycle 1d 4D-f 4C-f 3H-t3 KS-t1 QH-t1"),
        (43, "4d 6H-t5 2d recycle 3d 5S-t5 2d 3C-f 3H-t3 1d recycle 4d KC-t1 QH-t1"),
    ],
)
def test_a_card_with_no_move_is_not_said_to_have_one(number, better):
    game, _ = played("qa98")
    line = [move for word in better.split() for move in (["draw"] * int(word[0]) if word[1:] == "d" else [word])]
    mistake = Mistake(number, game.log()[number - 1], line, loss=0.1, theme="buried-card", undone=False)
    assert "QH" not in explain_mistake(game, mistake).reason.cards
    said_once = claims.LeavesHidden(number - 1, "QH", game.log()[number - 1], 4, ("QH-t1",))
    with pytest.raises(AssertionError):
        check(said_once, Table(game, number - 1))


def test_the_stock_is_not_blamed_for_a_card_that_can_still_be_reached():
    game = Game.from_seed(PRESETS["draw3"].rules, "qa62").play_all(PLAYED["qa62"].split())
    better = ["draw", "recycle", "draw", "TS-t2", "9D-t2", "3S-f", "draw", "draw", "8S-t2", "7H-t2"]
    mistake = Mistake(44, "KC-t4", better, loss=0.06, theme="wasted-space", undone=False)
    assert "3S" not in explain_mistake(game, mistake).reason.cards
    play = play_of(game.at_version(43).position, "KC-t4")
    with pytest.raises(AssertionError):
        check(claims.ShiftsStock(43, play, ("3S",), ("TS", "9D")), Table(game, 43))


def test_the_advice_is_about_the_reasons_cards_and_never_the_mistake_itself():
    game, _ = played("qa98")
    mistake = Mistake(41, "4S-t3", ["draw", "4D-f", "4C-t3"], loss=0.1, theme="buried-card", undone=False)
    reason, advice, line = explain_mistake(game, mistake)
    assert str(reason) == "The 4 of spades covers the 5 of hearts, the only open place for the 4 of clubs."
    assert str(advice).endswith("The aim is to move the 4 of clubs onto the 5 of hearts.") and "4S" not in advice.cards
    assert line == ("draw", "4D-f", "4C-t3")


def test_uncovering_the_wastes_next_card_is_not_called_shifting_the_stock():
    game = table("draw1-one-pass", ["QH", "KD", "KH", "KC", "KS", "QS"], waste="QC JS")
    advice = Reason(game.rules, *plan_of(game, ["JS-t1", "QC-t2"]).advice)
    assert str(advice).startswith("Move the Jack of spades onto the Queen of hearts, which frees the Queen of clubs.")
    Audit().reason(advice, game)
