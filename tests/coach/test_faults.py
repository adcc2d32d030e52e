import pytest

from klondike_engine.blind.player import suggest_line
from klondike_engine.coach.plans import plan_of, story_of
from klondike_engine.coach.themes import THEMES, theme_of
from klondike_engine.coach.wording.reason import Reason
from tests.coach.audit import Audit
from tests.tables import dealt, hasty_game, rule_sets, table, with_unseen_cards_moved

CASES = [
    (
        table("draw1", ["KS TS | JS", "KH | QH", "KC TC | QC", "QS"], waste="JC"),
        ("JC-t2", "JS-t2"),
        (
            "buried-card",
            "The Jack of clubs covers the Queen of hearts, which the Jack of "
            "spades needs to get off 2 face-down cards.",
        ),
    ),
    (
        table("draw1", ["KS QS | JS", "KH | QH", "KC QC"], waste="JC"),
        ("JC-t2", "QH-f"),
        ("buried-card", "The Jack of clubs buries the Queen of hearts, which is next to go home."),
    ),
    (
        table("draw1", ["KS TS KC | JS", "KH | QH", "QC | JC", "TC | QS"]),
        ("JC-t2", "JS-t2"),
        (
            "hidden-cards",
            "The Jack of clubs covers the Queen of hearts, which the Jack of "
            "spades needs to get off 3 face-down cards.",
        ),
    ),
    (
        table("draw1", ["QS | KS", "KC", "QC", "KD", "QD", "QH"], waste="KH"),
        ("KH-t7", "KS-t7"),
        (
            "wasted-space",
            "The King of hearts takes the space that the King of spades needs to get off 1 face-down card.",
        ),
    ),
    (
        table("draw1", ["KS QS TS | JS", "KH | QH"]),
        ("QH-f", "JS-t2"),
        ("home-too-soon", "The Queen of hearts goes home while the Jack of spades has no other card to lie on."),
    ),
    (
        table("draw1", ["KC QC JC 9C | TC", "KH | QH", "KS JS | QS"]),
        ("QH-f", "JH-t3 TC-t3"),
        (
            "home-too-soon",
            "The Queen of hearts goes home on top of the Jack of hearts, and blocks its way back into play.",
        ),
    ),
    (
        table("draw3", ["QC | KC", "JH | KD"], waste="QH", stock="KS QS KH"),
        ("QH-t1", "draw recycle draw QS-t2"),
        (
            "stock-order",
            "Taking the Queen of hearts shifts the stock, "
            "so that drawing alone no longer brings up the Queen of spades.",
        ),
    ),
    (
        table("draw3", ["KC"], waste="KS 9S", stock="JS TS QS KH"),
        ("draw", "9S-f"),
        (
            "missed-card",
            "This goes past the 9 of spades, which can be played first. Drawing alone does not bring it back.",
        ),
    ),
    (
        table("draw1", ["QC | KC"], waste="QH", stock="QD KD KH", unseen="QD KD"),
        ("QH-t1", "draw"),
        (
            "look-first",
            "The Queen of hearts covers the King of clubs, and one of the stock's "
            "2 unseen cards may need that place more.",
        ),
    ),
    (
        table("draw1", ["KS", "KC"]),
        ("KS-t3", "KC-f"),
        ("move-order", ""),
    ),
]


@pytest.mark.parametrize(("game", "moves", "expected"), CASES)
def test_a_fault_names_the_cards_and_what_the_move_does_to_them(game, moves, expected):
    harm = story_of(game, moves[0], moves[1].split()).harm
    assert (theme_of(harm), str(Reason(game.rules, harm)) if harm else "") == expected
    Audit().story(game, moves[0], moves[1].split())


def test_every_theme_has_a_case():
    assert {theme for _, _, (theme, _) in CASES} == set(THEMES)


def test_under_any_rules_a_story_owes_nothing_to_unseen_cards():
    themes = set()
    for seed, rules in enumerate(rule_sets(6)):
        for game in list(hasty_game(dealt(rules, seed), seed, 60))[::6]:
            better, twin = suggest_line(rules, game.seen_position(), strength=1), with_unseen_cards_moved(game, seed)
            if not better:
                continue
            assert plan_of(game, better) == plan_of(twin, better)
            for move in set(game.legal_moves()) - {"undo", better[0]}:
                story = story_of(game, move, better)
                assert story == story_of(twin, move, better)
                themes.add(theme_of(story.harm))
    assert len(themes) >= 6
