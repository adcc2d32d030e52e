from functools import cache
from statistics import fmean

import pytest

from klondike_engine.blind.player import play_blind
from klondike_engine.coach.assessment import assess
from klondike_engine.coach.commentary import explain_mistake, headline, swing_reason
from klondike_engine.coach.hints import fair_hint
from klondike_engine.coach.practice import judge_try
from tests.samples import blunder, random_walk, seeded_game
from tests.tables import dealt, hasty_game, rule_sets, table, with_unseen_cards_moved


@cache
def best_game(seed):
    start = seeded_game("draw3", seed)
    game = play_blind(start.rules, start.deck)
    return game, assess(game, gave_up=True)


def test_chances_owe_nothing_to_later_moves_or_unseen_cards_even_with_undo():
    *_, game = random_walk(seeded_game("draw3", 3), 40, 3)
    assert game.undos
    found = assess(game, gave_up=False)
    assert len(found.chances) == 41
    assert assess(with_unseen_cards_moved(game, 0), gave_up=False) == found
    assert assess(with_unseen_cards_moved(game.at_version(25), 1), gave_up=True).chances == found.chances[:26]


def test_a_card_seen_and_then_covered_again_by_undo_counts_as_known():
    game = table({"take_back": False}, ["KS 9S QS TS | JS", "KH | QH", "KC QC TC | JC"])
    first, _, last = assess(game.play_all(["JS-t2", "undo"]), gave_up=False).chances
    assert first != last


def test_the_best_player_is_accurate_whether_it_wins_or_loses_and_hasty_play_is_not():
    best = [best_game(seed) for seed in range(4)]
    assert {game.is_won for game, _ in best} == {True, False}
    for game, found in best:
        assert found.mistakes == [] and found.way_on is None
        assert found.chances[-1] == game.is_won
    # Only on average: the player may find a plan that the estimate missed, and so win against the cards.
    lost, won = (fmean(found.luck for game, found in best if game.is_won == result) for result in (False, True))
    assert lost < 0 < won
    hasty = [assess([*hasty_game(seeded_game("draw3", seed), seed, 100)][-1], gave_up=True) for seed in range(4)]
    accuracy = fmean(found.accuracy for _, found in best)
    assert accuracy >= 90 and fmean(found.accuracy for found in hasty) <= accuracy - 15


def test_a_clean_game_is_put_down_to_the_cards_that_decided_it():
    for game, found in map(best_game, range(4)):
        words = headline(game, found, gave_up=True)
        assert "no clear mistake" in str(words)
        for swing in found.swings:
            assert not game.at_version(swing.number - 1).has_seen(swing_reason(game, swing).cards[0])
        if telling := [swing for swing in found.swings if (swing.change > 0) == game.is_won]:
            assert words.claims[-1].at == max(telling, key=lambda swing: abs(swing.change)).number


def test_a_mistake_is_found_explained_and_costs_accuracy_even_if_it_is_undone():
    before, move, better = blunder()
    game = before.play_all([move, "undo"])
    found = assess(game, gave_up=False)
    (mistake,) = found.mistakes
    assert (mistake.number, mistake.move, mistake.better[0]) == (before.version + 1, move, better)
    assert mistake.loss >= 0.1 and found.accuracy < assess(before, gave_up=False).accuracy - 5
    reason, advice, line = explain_mistake(game, mistake)
    assert mistake.undone and line[0] == better and {move[:2], better[:2]} <= set(reason.cards)
    assert better[:2] in advice.cards and str(reason) not in str(headline(game, found, gave_up=False))


@pytest.mark.parametrize("between", [[], ["draw", "undo"], ["draw"]])
def test_a_mistake_that_was_undone_and_made_again_was_not_taken_back(between):
    before, move, _ = blunder()
    game = before.play_all([move, "undo", *between, move])
    (mistake,) = assess(game, gave_up=False).mistakes
    assert (mistake.number, mistake.undone) == (game.version, False)


def test_a_fair_hint_warns_of_the_mistake_in_the_reviews_words():
    before, move, better = blunder()
    hint = fair_hint(before)
    (mistake,) = assess(before.play(move), gave_up=False).mistakes
    harm = str(explain_mistake(before, mistake).reason)
    assert (hint.move, hint.theme) == (better, mistake.theme)
    assert harm in str(hint.reason) and move[:2] in hint.reason.cards


def test_another_try_is_good_only_once_it_makes_the_choice():
    before, move, better = blunder()
    (mistake,) = assess(before.play(move), gave_up=False).mistakes
    outcomes = [judge_try(before, mistake, moves.split()).outcome for moves in (move, better, "draw")]
    assert outcomes == ["mistake", "good", "undecided"]


def test_giving_up_a_good_position_is_pointed_out_with_the_way_on():
    game = next(game for game, _ in map(best_game, range(4)) if game.is_won).at_version(60)
    resigned, expired = assess(game, gave_up=True), assess(game, gave_up=False)
    assert resigned.way_on[0] == fair_hint(game).move and resigned.accuracy < expired.accuracy
    assert str(headline(game, resigned, gave_up=True)).startswith("You gave up with your chance of winning at")
    assert "gave up" not in str(headline(game, expired, gave_up=False))


def test_every_rule_set_is_assessed():
    for seed, rules in enumerate(rule_sets(3)):
        *_, game = random_walk(dealt(rules, seed), 8, seed)
        found = assess(game, gave_up=True)
        assert len(found.chances) == game.version + 1 and all(0 <= chance <= 1 for chance in found.chances)
        assert 0 <= found.accuracy <= 100 and -1 <= found.luck <= 1
        assert str(headline(game, found, gave_up=True)).endswith(".")
