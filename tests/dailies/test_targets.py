"""Par and the house's game: what is shown, to whom and when."""

from app.clock import DAY
from klondike_engine.blind.player import play_blind
from tests.callers import Guest, Visitor, ok, refused, secret_deal, study_daily


def test_figures_wait_for_the_end_of_ones_attempt_and_lines_for_the_close(server):
    day = server.fresh_day()
    path, player, visitor = f"/dailies/{day}/draw1", Guest(server), Visitor(server)
    game = player.begin_daily("draw1")
    study_daily(server, day, "draw1")

    def shown_to(caller):
        daily = ok(caller.get(path))
        assert daily in ok(caller.get("/dailies?rules=draw1"))["items"]
        return daily["par"], daily["house"]

    assert shown_to(player) == shown_to(visitor) == (None, None)
    [draw1, draw3] = ok(player.get("/dailies/today"))["dailies"]
    assert (draw1["game_id"], draw1["status"], draw1["grade"]) == (game["id"], "playing", ok(player.get(path))["grade"])
    assert draw3 == {"rules": "draw3", "grade": None, "game_id": None, "status": None, "win": None}

    player.resign(game)
    par, house = shown_to(player)
    assert (par["line"], house["line"], shown_to(visitor)) == (None, None, (None, None))
    for line in ("par", "house"):
        refused(player.get(f"{path}/line?of={line}"), 403, "embargoed")

    server.advance(DAY)
    deal, _ = secret_deal(server, game)
    open_par, open_house = shown_to(visitor)
    assert open_par | {"line": None} == par and open_house | {"line": None} == house
    assert deal.play_all(open_par["line"]).is_won and len(open_par["line"]) == par["moves"]
    blind = play_blind(deal.rules, deal.deck)
    figures = {"won": blind.is_won, "cards": blind.position.cards_home, "score": blind.score(0), "moves": blind.version}
    assert open_house == figures | {"line": blind.log()}
    for line, shown in (("par", open_par), ("house", open_house)):
        assert [entry["move"] for entry in ok(visitor.get(f"{path}/line?of={line}"))["moves"]] == shown["line"]


def test_someone_alone_on_a_board_shares_no_rank(server):
    server.fresh_day()
    first, second = Guest(server), Guest(server)
    first.resign(first.begin_daily())
    assert "Rank" not in ok(first.get("/dailies/today/draw3/share"))["text"]
    second.resign(second.begin_daily())
    assert "of 2" in ok(first.get("/dailies/today/draw3/share"))["text"]
