import pytest

from klondike_engine.blind.player import suggest_line
from klondike_engine.coach.faults import find_fault
from klondike_engine.coach.lines import coming_up
from klondike_engine.coach.reasons import reason_for
from klondike_engine.coach.themes import THEMES
from klondike_engine.rules.names import card_name
from tests.tables import dealt, hasty_game, rule_sets, table, with_unseen_cards_moved

CASES = [
    (
        table("draw1", ["KS TS | JS", "KH | QH", "KC QC", "QS"], waste="JC"),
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
        ("buried-card", "The Jack of clubs buries the Queen of hearts, which has to go home first."),
    ),
    (
        table("draw1", ["KS TS KC | JS", "KH | QH", "QC | JC", "QS"]),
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
        ("home-too-soon", "The Queen of hearts goes home while the Jack of spades still needs to lie on it."),
    ),
    (
        table("draw1", ["KC QC JC 9C | TC", "KH | QH", "KS JS | QS"]),
        ("QH-f", "JH-t3 TC-t3"),
        ("home-too-soon", "The Queen of hearts goes home on top of the Jack of hearts, which is needed back in play."),
    ),
    (
        table("draw3", ["QC | KC", "KD"], waste="KS 9S QH", stock="JS TS QS KH"),
        ("QH-t1", "draw draw recycle draw draw QS-t2"),
        (
            "stock-order",
            "Taking the Queen of hearts now leaves the 10 of spades covered on the next pass, "
            "and the better move brings it up.",
        ),
    ),
    (
        table("draw3", ["KC"], waste="KS 9S", stock="JS TS QS KH"),
        ("draw", "9S-f"),
        ("missed-card", "Going past the 9 of spades loses it: as the stock lies, it does not turn up again."),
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
        (
            "move-order",
            "It is too soon to move the King of spades into the space at pile 3: "
            "first send the King of clubs to its foundation.",
        ),
    ),
]


@pytest.mark.parametrize(("game", "moves", "expected"), CASES)
def test_a_fault_names_the_cards_and_what_the_move_does_to_them(game, moves, expected):
    theme, cards, reason = find_fault(game, moves[0], moves[1].split())
    assert (theme, str(reason)) == expected
    assert all(str(card_name(game.rules, card)).lower() in str(reason).lower() for card in cards)


def test_every_theme_has_a_case():
    assert {theme for _, _, (theme, _) in CASES} == set(THEMES)


def test_under_any_rules_each_claim_holds_and_owes_nothing_to_unseen_cards():
    themes = set()
    for seed, rules in enumerate(rule_sets(6)):
        for game in list(hasty_game(dealt(rules, seed), seed, 60))[::6]:
            better, twin = suggest_line(rules, game.seen_position(), strength=1), with_unseen_cards_moved(game, seed)
            if not better:
                continue
            assert reason_for(game, better) == reason_for(twin, better)
            for move in set(game.legal_moves()) - {"undo", better[0]}:
                theme, cards, _ = fault = find_fault(game, move, better)
                assert fault == find_fault(twin, move, better) and all(map(game.has_seen, cards))
                themes.add(theme)
                before, after = game.position, game.play(move).position
                if theme == "home-too-soon":
                    assert after.cards_home == before.cards_home + 1
                elif theme == "wasted-space":
                    assert not before.up[int(move.partition("-t")[2]) - 1]
                elif theme == "stock-order":
                    assert cards[0] == before.waste[-1] and cards[1] in after.waste + after.stock
                    assert cards[1] not in coming_up(rules, after)
                elif theme == "missed-card":
                    assert move in ("draw", "recycle") and cards[0] in before.waste
                elif theme == "hidden-cards":
                    assert any(down and up[0] == cards[-1] for down, up in zip(before.down, before.up, strict=True))
    assert len(themes) >= 6
