import asyncio
from functools import cache
from random import Random

import pytest
from sqlalchemy import select

from app.clock import DAY, HOUR, MINUTE
from app.dailies.days import Day
from app.dailies.service import store_daily
from app.moderation.scouting import ScoutingCheck
from app.moderation.tables import choices
from app.server.jobs import clean_up
from bench.scouting.players import HONEST, repeat, solvers_line, with_slips
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS, parse_rules
from klondike_engine.scouting import choices_in, find_scouting
from klondike_engine.solver.budget import Budget
from tests.callers import Guest, ok, peek
from tests.moderation.moderators import Moderator, moderate
from tests.servers import wait_for

DRAW3 = PRESETS["draw3"].rules
QUICK = Budget(0.05)


@cache
def scouted_deal():
    """A seed, a scout's win by much undoing, and another honest win."""
    for seed in map(str, range(1000)):
        start = Game.from_seed(DRAW3, seed)
        scout, honest = (HONEST[name](start, Random(1)) for name in ("level 2, undoes when stuck", "house level 3"))
        if scout.is_won and scout.undos > 50 and honest.is_won:
            return seed, scout, honest
    raise AssertionError("No deal needed a scout.")


def finding(game, *earlier, budget=QUICK):
    return find_scouting(game, choices_in(game), [("earlier", choices_in(each)) for each in earlier], budget)


def test_a_followed_line_is_found_despite_slips_and_a_blind_win_is_not():
    _, scout, honest = scouted_deal()
    start, random = scout.at_version(0), Random(2)
    followed = finding(with_slips(start, solvers_line(start, 10, shortest=False).log(), random))
    assert followed.kind == "solver_line" and followed.moves == followed.out_of > 10
    assert finding(solvers_line(start, 1, shortest=True), budget=Budget(0.4)).kind in ("solver_line", "par")
    assert finding(with_slips(start, repeat(scout).log(), random), honest, scout).kind == "repeat"
    assert finding(repeat(scout), honest) is finding(honest, scout) is finding(scout, honest) is None


def test_a_blind_line_that_several_played_is_no_evidence():
    _, _, honest = scouted_deal()
    assert finding(honest, honest).kind == "repeat"
    assert finding(honest, honest, honest) is None


def test_only_a_game_that_went_from_unseen_cards_to_none_is_judged():
    _, _, honest = scouted_deal()
    assert choices_in(honest.at_version(20)) is None
    assert choices_in(Game.from_seed(parse_rules('{"preset": "draw3", "thoughtful": true}'), "1").play("draw")) is None


def test_the_server_flags_in_the_background_and_changes_no_rank(start_app, database_url):
    server = start_app(database_url, KLONDIKE_CHECK_SCOUTING="on")
    seed, scouts_game, honest_game = scouted_deal()
    day = server.fresh_day(8)
    server.database._transact(server.database._writing, lambda tx: store_daily(tx, Day(day, "draw3"), seed))
    moderator, bot = Moderator(server), Guest(server).register()
    ok(bot.post("/accounts/me/bot"))
    scout, repeater, follower, honest = (Guest(server) for _ in range(4))

    def play(player, moves):
        game = player.begin_daily()
        server.advance(10 * MINUTE)
        return player.play(game, *moves)

    def flags():
        wait_for(lambda: ok(moderator.get("/admin/figures"))["unchecked_games"] == 0, 120)
        return {item["player"]["id"]: item["evidence"] for item in moderator.items("/flags")}

    unfinished = play(scout, scouts_game.log()[:-1])
    line = solvers_line(scouts_game.at_version(0), 10, shortest=False).log()
    for player, moves in (
        (repeater, repeat(scouts_game).log()),
        (follower, line),
        (bot, line),
        (honest, honest_game.log()),
    ):
        play(player, moves)
    board = ok(moderator.get("/dailies/today/draw3/leaderboard"))["items"]
    assert {player: each["kind"] for player, [each] in flags().items()} == {follower.id: "solver_line"}
    assert ok(moderator.get("/dailies/today/draw3/leaderboard"))["items"] == board and len(board) == 3

    # The scout's game ends only at the close, and the game that repeated it is then checked again.
    server.advance(DAY + HOUR)
    assert scout.game(unfinished)["status"] == "won"
    found = flags()
    [evidence] = found[repeater.id]
    assert found.keys() == {follower.id, repeater.id}
    assert (evidence["kind"], evidence["other_player"]["id"], evidence["other_game"]) == (
        "repeat",
        scout.id,
        unfinished["id"],
    )
    listed = moderate(server, "flags")
    assert [each.id in listed for each in (repeater, follower, scout, bot, honest)] == [True, True, False, False, False]

    ok(scout.delete("/players/me"), 204)
    assert flags()[repeater.id] == [evidence | {"other_player": None, "other_game": None}]


@pytest.mark.parametrize("goes_first", [True, False])
def test_a_scout_who_deletes_the_guest_leaves_nameless_choices_until_the_close(start_app, database_url, goes_first):
    server = start_app(database_url)
    seed, scouts_game, _ = scouted_deal()
    asyncio.run(server.database.write(store_daily, Day(server.fresh_day(), "draw3"), seed))
    moderator, scout, repeater = Moderator(server), Guest(server), Guest(server)
    check = server.parts[ScoutingCheck]
    scout.play(scout.begin_daily(), *scouts_game.log()[:-1])  # unfinished, and so never checked
    if goes_first:
        ok(scout.delete("/players/me"), 204)
    game = repeater.begin_daily()
    server.advance(10 * MINUTE)
    repeater.play(game, *repeat(scouts_game).log())
    if not goes_first:
        asyncio.run(check.catch_up())
        assert moderator.items("/flags") == []
        ok(scout.delete("/players/me"), 204)
    asyncio.run(clean_up(server.database))
    asyncio.run(check.catch_up())
    [[evidence]] = (item["evidence"] for item in moderator.items("/flags"))
    assert (evidence["kind"], evidence["other_player"], evidence["other_game"]) == ("repeat", None, None)

    server.advance(DAY)
    asyncio.run(clean_up(server.database))
    assert peek(server, select(choices.c.game_id)) == [(game["id"],)]
    ok(repeater.delete("/players/me"), 204)
    assert peek(server, select(choices)) == []


@pytest.mark.parametrize("ending", ["won", "left", "deleted"])
def test_a_further_try_counts_as_a_scout(start_app, ending):
    server = start_app()
    seed, scouts_game, _ = scouted_deal()
    asyncio.run(server.database.write(store_daily, Day(server.fresh_day(), "draw3"), seed))
    moderator, scout, repeater = Moderator(server), Guest(server), Guest(server)
    scout.resign(scout.begin_daily())
    line = repeat(scouts_game).log()
    further_try = scout.play(scout.practise(), *(line if ending == "won" else line[:-1]))
    game = repeater.begin_daily()
    server.advance(10 * MINUTE)
    repeater.play(game, *line)
    asyncio.run(server.parts[ScoutingCheck].catch_up())
    assert len(moderator.items("/flags")) == (ending == "won")
    if ending == "deleted":
        ok(scout.delete("/players/me"), 204)
    server.advance(DAY)
    asyncio.run(server.parts[ScoutingCheck].catch_up())
    [flag] = moderator.items("/flags")
    assert (flag["player"]["id"], flag["evidence"][0]["kind"]) == (repeater.id, "repeat")
    assert flag["evidence"][0]["other_game"] == (None if ending == "deleted" else further_try["id"])


def test_a_further_try_is_no_blind_line_however_many_copy_it():
    _, _, honest = scouted_deal()
    own = choices_in(honest)
    assert find_scouting(honest, own, [("try", own._replace(knew_deal=True)), ("copy", own)], QUICK).other_game == "try"
