import pytest

from tests.tables import table


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [(29, 10 - 4), (30, 10 - 6 + 23_310), (120, 5_810), (600, 1_155), (20_001, 0)],
)
def test_a_timed_win_earns_a_bonus_from_30_seconds(seconds, expected):
    assert table({"timed": True}, ["KS"]).play("KS-f").score(seconds * 1000 + 999) == expected


def test_time_counts_only_in_timed_standard_scoring():
    assert table({"timed": True}, ["KS QS"]).play("QS-f").score(35_000) == 10 - 6
    assert table("draw3", ["KS QS"]).play("QS-f").score(35_000) == 10
    assert table({"timed": True, "scoring": "vegas"}, ["KS"]).play("KS-f").score(35_000) == 5 * 52 - 52
    assert table({"timed": True, "scoring": "none"}, ["KS"]).play("KS-f").score(35_000) == 0


def test_vegas_follows_the_foundations_and_ignores_undo():
    game = table("vegas-draw3", ["KS", "KD"])
    assert game.score() == 5 * 50 - 52
    assert game.play("QD-t1").score() == 5 * 49 - 52
    assert game.play_all(["KS-f", "undo"]).score() == game.score()


def test_standard_points_for_each_kind_of_move():
    game = table("draw1", ["KD | KS", "KC | QD"], waste="QS")
    scores = []
    for move in ("QD-t1", "recycle", "draw", "QS-f", "QD-f", "QD-t2", "undo"):
        game = game.play(move)
        scores.append(game.score())
    assert scores == [5, 0, 0, 10, 20, 5, 18]


def test_sending_a_card_home_and_back_never_raises_the_score():
    game = table("draw3", ["KS", "KD"], waste="QD").play("QD-t1")
    first = game.score()
    for _ in range(5):
        game = game.play_all(["QD-f", "QD-t1"])
        assert game.score() <= first
