import json
import sys

import pytest

from app.cli import main, odds
from klondike_engine import parallel
from klondike_engine.odds import wilson_interval
from tests.samples import seeded_game


def run_odds(capsys, *options):
    assert main(["odds", "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_draw_three_comes_out_near_the_published_figure(capsys):
    result = run_odds(capsys, "--deals", "500", "--jobs", "2", "--seconds", "0.05")
    assert list(result) == ["deals", "won", "lost", "unknown", "low", "high"]
    assert result["won"] + result["lost"] + result["unknown"] == result["deals"] == 500
    assert result["low"] < result["won"] / 500 < result["high"]
    assert result["won"] / 500 == pytest.approx(0.819, abs=0.1)  # nearly six standard errors


@pytest.mark.parametrize("rules", ["draw3", "westcliff"])
def test_blind_play_leaves_nothing_unknown(capsys, rules):
    result = run_odds(capsys, "--deals", "1", "--blind", "--rules", rules)
    assert (result["won"] + result["lost"], result["unknown"]) == (1, 0)


def test_a_seed_repeats_a_run_on_deals_that_anyone_can_make(capsys, monkeypatch):
    monkeypatch.setattr(odds, "_is_winnable", lambda budget, deal: deal.deck[0] < "7")
    expected = sum(seeded_game("draw3", f"picnic:{number}").deck[0] < "7" for number in range(1, 301))
    assert run_odds(capsys, "--deals", "300", "--seed", "picnic")["won"] == expected
    assert len({run_odds(capsys, "--deals", "300")["won"] for _ in range(8)}) > 1


def test_unknown_deals_count_both_ways(capsys, monkeypatch):
    verdicts = iter([True] * 50 + [None] * 31 + [False] * 19)
    monkeypatch.setattr(odds, "_is_winnable", lambda *task: next(verdicts))
    assert main(["odds", "--deals", "100"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Winnable: 50.0% (95% interval 40.4% to 87.5%)",
        "Deals: 100, of which 50 won, 19 lost and 31 unknown",
    ]


def test_the_interval_reaches_the_ends_only_when_every_deal_went_one_way():
    assert wilson_interval(0, 10) == (0, pytest.approx(0.2775, abs=1e-4))
    assert wilson_interval(10, 10) == (pytest.approx(0.7225, abs=1e-4), 1)


@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_run_shows_its_progress_on_a_terminal_only(capsys, monkeypatch, terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(parallel, "_BAR_DELAY_SECONDS", 0)
    main(["odds", "--deals", "3", "--seconds", "0.01"])
    assert ("0/3" in capsys.readouterr().err) == terminal


def test_blind_games_are_written_as_lines_that_replay(capsys, tmp_path):
    file = tmp_path / "games.ndjson"
    result = run_odds(capsys, "--deals", "3", "--blind", "--rules", "draw1", "--seed", "a", "--games", str(file))
    games = list(map(json.loads, file.read_text().splitlines()))
    assert [game["seed"] for game in games] == ["a:1", "a:2", "a:3"]
    for game in games:
        end = seeded_game(game["rules"], game["seed"]).play_all(game["moves"])
        assert (" ".join(end.deck), end.is_won, end.position.cards_home) == (game["deck"], game["won"], game["cards"])
    assert result["won"] == sum(game["won"] for game in games)


@pytest.mark.parametrize(("options", "reason"), [(["--blind"], "Cannot write"), ([], "goes with --blind")])
def test_games_that_cannot_be_written_are_refused_at_once(capsys, tmp_path, options, reason):
    assert main(["odds", "--deals", "100000", "--games", str(tmp_path), *options]) == 1
    assert reason in capsys.readouterr().err
