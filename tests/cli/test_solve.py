import io
import json

import pytest

from app.cli import main
from klondike_engine.formats.reader import read_game
from klondike_engine.formats.record import write_record
from tests.samples import game_of, read_input, read_samples
from tests.servers import ROOT

EASY = [sample for sample in read_samples("deals/draw3") if sample["peer_states"] < 200]
WON = next(sample["deck"] for sample in EASY if sample["verdict"] == "winnable")
LOST = next(sample["deck"] for sample in EASY if sample["verdict"] == "unwinnable")


@pytest.fixture
def solve(tmp_path, capsys):
    def run(text, *options, encoding="utf-8"):
        file = tmp_path / "decks.txt"
        file.write_bytes(text.encode(encoding))
        return main(["solve", *options, str(file)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_json_has_a_line_for_each_deck_in_order(solve, jobs):
    status, out, _ = solve(f"{WON}\n{LOST}\n{WON}\n", "--json", "--jobs", jobs)
    won, lost, again = map(json.loads, out.splitlines())
    assert status == 0
    assert list(won) == ["deck", "table", "verdict", "moves", "states", "cpu_ms"]
    assert (won["deck"], won["verdict"], again["deck"]) == (WON, "winnable", WON)
    assert (lost["deck"], lost["verdict"], lost["moves"]) == (LOST, "unwinnable", None)
    assert game_of("draw3", WON).play_all(won["moves"]).is_won


def test_the_default_output_is_for_people(solve):
    _, out, _ = solve(f"{WON}\n\n{LOST}\n")
    won, moves, lost, summary = out.splitlines()
    assert won.startswith(f"Line 1: winnable in {len(moves.split())} moves")
    assert lost.startswith("Line 3: unwinnable")
    assert summary == "In all: 1 winnable, 1 unwinnable, 0 unknown."


def test_the_shortest_line_says_whether_it_is_proven(solve):
    sample = read_samples("deals/par")[21]
    par = len(sample["moves"].split())
    _, out, _ = solve(f"{sample['deck']}\n{LOST}\n", "--json", "--shortest")
    won, lost = map(json.loads, out.splitlines())
    assert (len(won["moves"]), won["proven"], won["lower_bound"]) == (par, True, par)
    assert (lost["moves"], lost["proven"], lost["lower_bound"]) == (None, False, None)
    assert f"winnable in {par} moves, the fewest possible" in solve(sample["deck"], "--shortest")[1]
    assert "moves, and at least " in solve(sample["deck"], "--shortest", "--memory", "1")[1]


def test_a_bad_line_is_reported_and_the_rest_are_solved(solve):
    status, out, err = solve(f"# decks\n{WON}\n{WON[3:]}\n{LOST}\n", "--json")
    assert status == 1
    assert [json.loads(line)["deck"] for line in out.splitlines()] == [WON, LOST]
    assert "line 3" in err and f"missing: {WON[:2]}" in err


def test_a_line_that_names_a_game_by_its_number_is_reported(solve):
    status, out, err = solve(f"{WON}\nGame: 4711\n{LOST}\n", "--json")
    assert (status, [json.loads(line)["deck"] for line in out.splitlines()]) == (1, [WON, LOST])
    assert "decks.txt, line 2: 'Game: 4711'" in err


def test_a_fault_is_placed_by_its_line_in_the_file(solve):
    piles = read_input("piles-labelled.txt")
    status, out, err = solve(piles + "\n" + piles.replace("Pile 3", "Pyle 3") + piles, "--json")
    assert (status, len(out.splitlines())) == (1, 2)
    assert "decks.txt, line 12: 'Pyle' is not understood" in err


def test_a_picture_is_one_fault(solve):
    picture = (ROOT / "static/icons/app-192.png").read_bytes().decode("latin-1")
    status, _, err = solve(picture, encoding="latin-1")
    assert (status, err.count("\n")) == (1, 1) and "not a text file" in err


def test_a_lone_deal_comes_with_its_table_whatever_the_verdict(solve):
    table = json.loads(solve(LOST, "--json")[1])["table"]
    assert " ".join(read_game(table).deck) == LOST
    assert solve(LOST)[1].endswith(f"\n{table}\n")


def test_verdicts_may_be_had_alone(solve):
    answers = map(json.loads, solve(f"{WON}\n{LOST}\n", "--json", "--no-moves")[1].splitlines())
    assert [(each["verdict"], each["moves"]) for each in answers] == [("winnable", None), ("unwinnable", None)]
    assert solve(WON, "--no-moves")[1].startswith("Line 1: winnable (")


def test_a_line_of_damaged_bytes_spoils_no_other(solve):
    status, out, err = solve(f"{WON}\n{chr(0) * 512}\x1b[2J\n{LOST}\n", "--json")
    assert status == 1
    assert [json.loads(line)["deck"] for line in out.splitlines()] == [WON, LOST]
    assert "line 2" in err and err.strip().isprintable()


def test_a_file_from_windows_reads_the_same(solve):
    _, out, _ = solve(WON.lower().replace("t", "10").replace(" ", ", ") + "\r\n", "--json", encoding="utf-16")
    assert json.loads(out)["deck"] == WON


def test_a_dash_is_standard_input_and_rules_may_be_json(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(WON.encode())))
    rules = '{"preset": "draw1", "take_back": false}'
    assert main(["solve", "--json", "--rules", rules, "-"]) == 0
    moves = json.loads(capsys.readouterr().out)["moves"]
    assert game_of(rules, WON).play_all(moves).is_won


def test_failures_are_one_line_that_names_the_cause(solve, capsys, tmp_path, monkeypatch):
    assert "no deck" in solve("# nothing\n")[2]
    assert "no preset 'draw9'" in solve(WON, "--rules", "draw9")[2]
    assert main(["solve", str(tmp_path / "absent")]) == 1
    assert "Cannot read" in capsys.readouterr().err
    monkeypatch.setenv("KLONDIKE_SOLVER_MEMORY_MB", "lots")
    assert "KLONDIKE_SOLVER_MEMORY_MB: 'lots'" in solve(WON)[2]


@pytest.mark.parametrize("option", ["--seconds=0", "--seconds=nan", "--seconds=soon", "--jobs=0", "--memory=1.5"])
def test_a_senseless_option_is_refused(solve, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        solve(WON, option)
    assert repr(option.partition("=")[2]) in capsys.readouterr().err


@pytest.mark.parametrize("name", ["pile-a-line.txt", "sheet.csv", "solvitaire.json", "title.txt", "empty-row.csv"])
def test_a_deal_is_solved_as_it_was_meant(solve, name):
    status, out, err = solve(read_input(name), "--json")
    assert (status, json.loads(out)["deck"], err) == (0, read_input("deck.txt").strip(), "")


@pytest.mark.parametrize("name", ["mid-game-record.txt", "mid-game.json"])
def test_a_game_in_progress_is_won_from_where_it_stands(solve, name):
    _, out, _ = solve(read_input(name), "--json", "--jobs", "2")
    assert read_game(read_input("mid-game-record.txt")).play_all(json.loads(out)["moves"]).is_won


def test_a_record_is_solved_under_its_own_rules(solve):
    game = game_of("draw1", read_input("deck.txt")).play("draw")
    assert game.play_all(json.loads(solve(write_record(game), "--json")[1])["moves"]).is_won
    assert "rules are draw1" in solve(write_record(game), "--rules", "draw3")[2]
    assert solve(read_input("record-title.txt"))[1].startswith("Line 1: already won\n")


def test_a_wrong_deal_on_many_lines_is_one_short_fault(solve):
    status, out, err = solve(read_input("sheet.csv").replace("7H", "8H"))
    assert (status, out) == (1, "")
    assert err.endswith("decks.txt: The deck needs each of the 52 cards once; missing: 7H; repeated: 8H.\n")
    assert err.count("\n") == 1
