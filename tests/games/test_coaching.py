import pytest
from sqlalchemy import update

from app.coaching.tables import analyses
from app.db.engines import lone_transaction, parse_url
from klondike_engine.formats.described import write_table
from tests.callers import Guest, ok, refused
from tests.samples import blunder, game_of, read_samples, winnable_deal
from tests.servers import wait_for

DECK, LINE = winnable_deal()
LOST_DECK = min(
    (deal for deal in read_samples("deals/draw3") if deal["verdict"] == "unwinnable"),
    key=lambda deal: deal["peer_states"],
)["deck"]


def hint(guest, game, kind):
    return ok(guest.post(f"/games/{game['id']}/hints", json={"kind": kind}))


def review(guest, game):
    def answer():
        response = guest.get(f"/games/{game['id']}/review")
        assert response.status_code == 200 or (response.status_code, response.headers["retry-after"]) == (202, "1")
        return response.status_code == 200 and response.json()

    return wait_for(answer, 90)


def test_solver_hints_followed_to_the_end_win_and_are_counted(server):
    guest = Guest(server)
    game = guest.deal(deck=DECK)
    while game["status"] == "playing":
        advice = hint(guest, game, "solver")
        assert advice["verdict"] == "winnable" and set(advice) == {"move", "reason", "verdict"}
        game = guest.play(game, advice["move"])
    assert (game["status"], game["hints"]) == ("won", game["version"])
    refused(guest.post(f"/games/{game['id']}/hints", json={"kind": "fair"}), 409, "game_over")


def test_a_fair_hint_is_the_same_whatever_the_unseen_cards_are(server):
    guest = Guest(server)
    cards = DECK.split()
    one, other = (hint(guest, guest.deal(deck=deck), "fair") for deck in (cards, cards[:28] + cards[:27:-1]))
    assert one == other
    assert one["move"] and one["reason"] and "verdict" not in one


def test_a_lost_deal_is_called_lost(server):
    guest = Guest(server)
    game = guest.deal(deck=LOST_DECK)
    assert hint(guest, game, "solver")["verdict"] == "unwinnable"
    refused(guest.get(f"/games/{game['id']}/review"), 409, "game_not_over")
    found = review(guest, guest.resign(game))
    assert (found["verdict"], found["losing_move"], found["line"], found["par"]) == ("unwinnable", None, None, None)


def test_a_review_finds_the_losing_move_and_a_retry_from_there_wins(server):
    guest = Guest(server)
    deal = next(
        deal for deal in read_samples("deals/house-rules") if deal["rules"] == "draw1-one-pass" and deal["moves"]
    )
    game = guest.play(guest.deal(rules=deal["rules"], deck=deal["deck"]), "draw", "undo", *["draw"] * 24)
    found = review(guest, guest.resign(game))
    assert (found["verdict"], found["final_verdict"], found["losing_move"]["move"]) == (
        "winnable",
        "unwinnable",
        "draw",
    )
    line = found["line"]
    assert (line["from_move"], line["moves"][0]) == (found["losing_move"]["number"] - 1, found["losing_move"]["better"])
    again = ok(guest.post(f"/games/{game['id']}/retry", json={"from_move": line["from_move"]}), 201)
    assert (again["origin"], again["waste"]) == ("retry", line["frames"][0]["waste"])
    assert guest.play(again, *line["moves"])["foundations"] == line["frames"][-1]["foundations"]
    assert guest.game(again)["status"] == "won"


def blundered(guest):
    """A game given up a few draws after its one mistake."""
    before, move, _ = blunder()
    return guest.resign(guest.play(guest.deal(deck=before.deck), *before.log(), move, "draw"))


def test_a_won_game_is_reviewed_too_and_in_the_readers_language(server):
    guest = Guest(server)
    game = guest.play(guest.deal(deck=DECK), *LINE)
    found = review(guest, game)
    assert (len(found["chances"]), found["chances"][-1], found["rough"]) == (len(LINE) + 1, 1, False)
    assert 0 <= found["accuracy"] <= 100 and 0 < found["luck"] <= 1 and found["par"]["moves"] <= len(LINE)
    assert found["summary"] == f"{found['headline']} {found['hindsight']}" and found["headline"].startswith("You won")
    german = ok(guest.get(f"/games/{game['id']}/review", headers={"Accept-Language": "de"}))
    assert german["chances"] == found["chances"] and "\u00a0%" in german["headline"]


def test_a_mistake_is_explained_tried_again_and_counted_on_the_record(server):
    guest = Guest(server)
    (before, move, better), game = blunder(), blundered(guest)
    (mistake,) = review(guest, game)["mistakes"]
    number = before.version + 1
    assert (mistake["number"], mistake["move"], mistake["better"], mistake["undone"]) == (number, move, better, False)

    after = before.play_all(mistake["line"])
    assert mistake["line"][0] == better and len(mistake["frames"]) == len(mistake["line"]) + 1
    assert [tuple(pile["up"]) for pile in mistake["frames"][-1]["tableau"]] == list(after.position.up)
    texts = " ".join(value for key, value in review(guest, game).items() if key in ("headline", "hindsight"))
    assert mistake["reason"] not in texts and mistake["advice"] not in texts + mistake["reason"]

    def attempt(*moves, number=number):
        return guest.post(f"/games/{game['id']}/review/tries", json={"number": number, "moves": moves})

    assert [ok(attempt(one))["outcome"] for one in (move, "draw", better)] == ["mistake", "undecided", "good"]
    assert ok(attempt("draw"))["table"]["waste"] == list(before.play("draw").position.waste)
    refused(attempt(better, "draw"), 422, "invalid_request")
    refused(attempt("undo"), 422, "invalid_request")
    refused(attempt("KS-f"), 422, "illegal_move")
    refused(attempt(better, number=1), 404, "not_found")

    unreviewed = blundered(guest)
    guest.resign(guest.play(guest.deal(), "draw"))
    progress = wait_for(lambda: (reply := guest.get("/players/me/progress")).status_code == 200 and reply.json(), 90)
    assert {one["id"] for one in progress["games"]} == {game["id"], unreviewed["id"]}
    assert [(one["theme"], one["count"], one["number"]) for one in progress["themes"]] == [
        (mistake["theme"], 2, number)
    ]


def test_a_review_that_an_earlier_release_stored_is_worked_out_again(server):
    guest = Guest(server)
    game = blundered(guest)
    found = review(guest, game)
    stale = update(analyses).filter_by(game_id=game["id"]).values(review='{"assessment":{}}', review_version=2)
    with lone_transaction(parse_url(server.database_url), writes=True) as connection:
        assert connection.execute(stale).rowcount == 1
    assert review(guest, game)["mistakes"] == found["mistakes"]


def test_an_embargoed_game_gets_no_tries_and_stays_off_the_progress(server):
    guest = Guest(server)
    game = guest.resign(guest.play(guest.begin_daily(), *["draw"] * 8, "recycle", "draw"))
    assert ok(guest.get("/players/me/progress")) == {"games": [], "themes": []}
    refused(guest.post(f"/games/{game['id']}/review/tries", json={"number": 1, "moves": ["draw"]}), 403, "embargoed")


def test_auto_finish_is_offered_only_when_it_wins(server):
    guest = Guest(server)
    game = guest.deal(deck=DECK)
    refused(guest.get(f"/games/{game['id']}/finish"), 409, "cannot_finish")
    game = guest.play(game, *LINE[:-6])
    assert game["can_finish"]
    assert guest.play(game, *ok(guest.get(f"/games/{game['id']}/finish"))["moves"])["status"] == "won"


def test_a_pasted_deck_is_solved(server):
    guest = Guest(server)
    solution = ok(guest.post("/solutions", json={"deck": DECK}))
    assert len(solution["frames"]) == len(solution["moves"]) + 1
    assert guest.play(guest.deal(deck=DECK), *solution["moves"])["status"] == "won"
    assert ok(guest.post("/solutions", json={"deck": LOST_DECK})) == {
        "verdict": "unwinnable",
        "moves": None,
        "frames": None,
        "deck": LOST_DECK,
        "table": write_table(game_of("draw3", LOST_DECK)),
        "rules": solution["rules"],
    }


def test_a_retry_resigns_the_old_game_and_cannot_start_from_a_win(server):
    guest = Guest(server)
    game = guest.deal(deck=DECK)
    again = ok(guest.post(f"/games/{game['id']}/retry"), 201)
    assert guest.game(game)["status"] == "resigned"
    guest.play(again, *LINE)
    refused(guest.post(f"/games/{again['id']}/retry", json={"from_move": len(LINE)}), 422, "invalid_request")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_downloaded_record_reads_back_as_the_same_replay(server, encoding):
    guest = Guest(server)
    game = guest.resign(guest.play(guest.deal(seed="Zoë's # deal"), "draw", "draw", "undo"))
    replay = ok(guest.get(f"/games/{game['id']}/replay"))
    assert (len(replay["frames"]), replay["frames"][-1]["waste"]) == (4, game["waste"])
    record = guest.get(f"/games/{game['id']}/record")
    assert record.headers["content-disposition"].startswith("attachment")
    assert ok(guest.post("/replays", content=record.text.encode(encoding)))["frames"] == replay["frames"]
    bad = refused(guest.post("/replays", content=record.text.replace("draw undo", "draw recycle")), 422, "illegal_move")
    assert "ove 3" in bad["detail"]
