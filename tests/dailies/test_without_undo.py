"""The boards of the games that used no undo."""

from alembic import command
from sqlalchemy import delete, insert, select

from app.boards.ladder import Ladder
from app.boards.service import BoardChanges
from app.boards.tables import ladder_buckets, ladder_entries, tallies
from app.clock import MINUTE, date_of
from app.contests.listing import count_result
from app.contests.rows import ORDERS, BoardKey, Contest, Result
from app.contests.tables import contests, results
from app.db.engines import lone_transaction, parse_url
from app.db.migrate import alembic_config, migrate
from tests.callers import Guest, ok, refused
from tests.matches.racing import begin, hosted
from tests.moderation.moderators import Moderator


def ranks(board):
    return [(row["rank"], row["player"]["id"], row["undos"]) for row in board["items"]]


def test_a_daily_is_ranked_among_the_games_without_undo(server):
    day = server.fresh_day()
    undoer, first, second = players = [Guest(server) for _ in range(3)]
    group = ok(undoer.post("/groups", json={"name": "Club"}), 201)
    ok(second.post(f"/invites/{group['invite']}/accept"))
    for minutes, player in enumerate(players):
        game = player.begin_daily()
        server.advance(minutes * MINUTE)
        player.resign(player.play(game, "draw", "undo" if player is undoer else "draw"))
    path, query = "/dailies/today/draw3/leaderboard", {"by": "time", "undos": "none"}

    assert ranks(ok(undoer.get(path, params={"by": "time"}))) == [
        (1, undoer.id, 1),
        (2, first.id, 0),
        (3, second.id, 0),
    ]
    board = ok(second.get(path, params=query))
    assert (ranks(board), board["total"], board["me"]["rank"]) == ([(1, first.id, 0), (2, second.id, 0)], 2, 2)
    assert board["histogram"]["cards"] == [{"value": 0, "results": 2}]
    assert ok(undoer.get(path, params=query))["me"] is None
    assert ranks(ok(undoer.get(f"/groups/{group['id']}{path}", params=query))) == [(1, second.id, 0)]
    assert len(undoer.get(f"{path}/csv", params=query).text.splitlines()) == 3
    refused(undoer.get(path, params={"undos": "few"}), 422, "invalid_request")

    moderator = Moderator(server)
    entry = moderator.act("hide", first, contest=f"{day}/draw3")
    assert ranks(ok(second.get(path, params=query))) == [(1, second.id, 0)]
    ok(moderator.undo(entry), 204)
    ok(second.delete("/players/me"), 204)
    assert ranks(ok(first.get(path, params=query))) == [(1, first.id, 0)]


def test_a_matchs_deal_is_too_and_keeps_its_points(server):
    path, (undoer, plain) = hosted(server, pace="own_time")
    undoer.win(undoer.play(begin(undoer, path), "draw", "undo"))
    plain.resign(begin(plain, path))
    whole, without = (ok(plain.get(f"{path}/deals/1/leaderboard?undos={undos}")) for undos in ("any", "none"))
    assert (whole["me"]["rank"], without["items"], without["total"]) == (2, [whole["me"] | {"rank": 1}], 1)


def test_an_upgrade_ranks_the_results_that_were_stored(database_url):
    """With enough of them for two buckets. The boards must be those that recording each result now would make."""
    contest = Contest("1970-01-01/draw3", "draw3", "", None, 0, 1, board_date=date_of(0))
    stored = [
        Result(contest.id, f"p{n}", None, 0, n % 3 == 0, n % 53, n % 700, n % 90, n % 5 // 4, n * 997, n, league=league)
        for n, league in enumerate([None, "bots", *["people"] * 2400])
    ]
    url, changes = parse_url(database_url), BoardChanges()
    with lone_transaction(url, writes=True, foreign_keys=False) as tx:
        command.upgrade(alembic_config(tx), "0015")
        tx.execute(insert(contests), contest._asdict())
        tx.execute(insert(results), [result._asdict() for result in stored])
        for result in stored:
            count_result(changes, contest, result, 1)
        changes.apply(tx)
        expected = [set(tx.execute(select(table))) for table in (ladder_entries, tallies)]
        for name in (ladder_entries.c.ladder, ladder_buckets.c.ladder, tallies.c.board):
            tx.execute(delete(name.table).where(name.contains("no-undo")))
    migrate(url)

    with lone_transaction(url, writes=False) as tx:
        assert [set(tx.execute(select(table))) for table in (ladder_entries, tallies)] == expected
        for by in ORDERS:
            ladder = Ladder(tx, BoardKey(contest.id, "people", by, without_undo=True).ladder)
            keys = sorted(each.entry(by).key for each in stored if each.league == "people" and not each.undos)
            assert ladder.size() == len(keys) > 1536
            assert [ladder.rank(keys[at]) for at in (0, 1535, 1536, -1)] == [1, 1536, 1537, len(keys)]
