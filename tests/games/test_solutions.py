import pytest

from klondike_engine.formats.described import write_table
from klondike_engine.formats.reader import read_game
from klondike_engine.formats.record import write_record
from tests.callers import Guest, ok, refused, secret_deal
from tests.samples import read_input

PLAYED = read_input("mid-game-record.txt").partition("Moves:")[2].split()


@pytest.mark.parametrize(
    "question",
    [
        {"deck": read_input("pile-a-line.txt"), "moves": PLAYED},
        {"seed": "kitchen16", "moves": [move.lower() for move in PLAYED]},
        {"deck": read_input("mid-game-record.txt")},
        {"position": read_input("mid-game.json")},
    ],
    ids=["moves", "seed", "record", "position"],
)
def test_a_game_in_progress_is_won_from_where_it_stands(server, question):
    guest = Guest(server)
    solution = ok(guest.post("/solutions", json=question))
    game = guest.play(guest.deal(seed="kitchen16"), *PLAYED)
    assert (solution["frames"][0]["waste"], len(solution["frames"])) == (game["waste"], len(solution["moves"]) + 1)
    assert solution["table"] == write_table(read_game(read_input("mid-game.json")))
    assert guest.play(game, *solution["moves"])["status"] == "won"


def test_the_shortest_line_says_whether_it_is_proven(server):
    line = read_input("record-title.txt").partition("Moves:")[2].split()
    solution = ok(Guest(server).post("/solutions", json={"seed": "kitchen16", "moves": line[:-20], "shortest": True}))
    assert solution["proven"] and solution["lower_bound"] == len(solution["moves"]) <= 20


@pytest.mark.parametrize(
    ("question", "code", "cause"),
    [
        ({}, "invalid_request", "Give a deck"),
        ({"seed": "1", "position": "AS"}, "invalid_request", "only one"),
        ({"seed": "1", "moves": ["draw", "recycle"]}, "illegal_move", "Move 2: The waste"),
        ({"seed": "1", "moves": ["jump"]}, "unreadable_move", "Move 1"),
        ({"seed": "1", "moves": ["KC-f"] * 5001}, "too_many_moves", "5000"),
        ({"deck": read_input("mid-game-record.txt") + "KC-f " * 50_000}, "too_many_moves", "5000"),
        ({"position": read_input("mid-game.json").replace("8d", "8D")}, "invalid_position", "pile 4"),
        ({"position": read_input("mid-game.json").replace("8d", "??")}, "invalid_deck", "needs every card"),
    ],
    ids=range(8),
)
def test_a_wrong_question_is_refused_with_its_fault(server, question, code, cause):
    assert cause in refused(Guest(server).post("/solutions", json=question), 422, code)["detail"]


def test_an_embargoed_deck_gets_no_answer_in_any_form_and_a_position_is_never_compared(server):
    server.fresh_day()
    guest = Guest(server)
    deal, seed = secret_deal(server, guest.begin_daily())

    def as_position(game):
        down, up, _, stock, waste, *_ = game.position
        piles = [f"Pile {n}: <{' '.join(down[n - 1])}> {' '.join(up[n - 1])}" for n in range(1, 8)]
        return "\n".join([*piles, f"Stock: {' '.join(stock)}", f"Waste: {' '.join(waste)}"])

    for question in (
        {"seed": seed},
        {"deck": list(deal.deck), "moves": ["draw"], "rules": "draw1"},
        {"deck": write_record(deal.play("draw"))},
        {"position": as_position(deal)},
        {"position": as_position(deal) + "\nPass: 2", "moves": ["undo"]},
    ):
        refused(guest.post("/solutions", json=question), 403, "embargoed")
    ok(guest.post("/solutions", json={"position": as_position(deal.play("draw"))}))
