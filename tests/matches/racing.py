"""Races and matches for tests."""

from datetime import datetime

from sqlalchemy import insert, select

from app.boards.tables import rating_history, ratings
from app.clock import DAY, instant_of
from app.db.engines import lone_transaction, parse_url
from app.matches.hosting import COUNTDOWN
from app.matches.tables import matches
from tests.callers import Guest, Visitor, ok, peek
from tests.servers import klondike_here, wait_for


def lobby(server, size=2, **choice):
    players = [Guest(server) for _ in range(size)]
    path = f"/races/{ok(players[0].post('/races', json=choice), 201)['id']}"
    for player in players[1:]:
        ok(player.post(f"{path}/players"))
    return path, players


def under_way(server, size=2):
    path, players = lobby(server, size)
    ok(players[0].post(f"{path}/start"))
    server.advance(COUNTDOWN)
    return path, players, [player.game({"id": ok(player.get(path))["game_id"]}) for player in players]


def hosted(server, size=2, **choice):
    """A match's path, and its players, of whom the first is the host."""
    players = [Guest(server) for _ in range(size)]
    path = f"/matches/{ok(players[0].post('/matches', json=choice), 201)['id']}"
    for player in players[1:]:
        ok(player.post(f"{path}/players"))
    return path, players


def begin(player, path, number=1):
    response = player.post(f"{path}/deals/{number}/games")
    assert response.status_code in (200, 201), response.text
    return response.json()


def next_round(server, host, path):
    ok(host.post(f"{path}/start"))
    server.advance(COUNTDOWN)


def board(player, path, number=1):
    rows = ok(player.get(f"{path}/deals/{number}/leaderboard"))["items"]
    return {row["player"]["id"]: (row["rank"], row["points"]) for row in rows}


def standings(player, path):
    return {
        row["player"]["id"]: (row["rank"], row["points"], row["deals"])
        for row in ok(player.get(f"{path}/standings"))["items"]
    }


def verify(server, path):
    return klondike_here("verify", server.url, path.rpartition("/")[2])


def enter(player, rules="draw3", **more):
    return ok(player.post("/quick-races", json={"rules": rules, **more}))


def rating_after(player, races):
    return wait_for(lambda: (rating := ok(player.get("/players/me/rating")))["races"] == races and rating)


def establish(server, player=None, days=5):
    """Give a new account, or this player, ten past races against the house, with wins on so many days."""
    player = player or Guest(server).register()
    path, (host,) = hosted(server, 1, pace="live")
    ok(host.post(f"{path}/house-players", json={"level": 2}))
    race = {"player_id": player.id, "opponent_id": "house2", "match_id": "past", "rating": 1500}
    history = [
        race | {"number": number, "at": server.now() - (1 + number // 2 % days) * DAY, "change": (-9, 9)[number % 2]}
        for number in range(1, 11)
    ]
    with lone_transaction(parse_url(server.database_url), writes=True) as connection:
        connection.execute(insert(ratings), {"player_id": player.id, "mu": 25, "sigma": 6, "races": 10})
        connection.execute(insert(rating_history), history)
    return player


def at(text):
    return instant_of(datetime.fromisoformat(text))


def listed(caller, status="waiting", **query):
    return ok(caller.get("/arenas", params={"status": status, **query}))["items"]


def joined(server, players):
    """The path of the next arena's match, once they have all joined it."""
    arena = listed(Visitor(server))[0]
    for player in players:
        ok(player.post(f"/arenas/{arena['id']}/players"))
    return f"/matches/{arena['id']}"


def deal_round(server, path, number):
    """Go to the time of the next round, and wait for the server to deal it."""
    watcher = Visitor(server)
    server.set_time(max(server.now(), at(ok(watcher.get(path))["next_round_at"])))
    return wait_for(lambda: (deal := ok(watcher.get(path))["deals"][number - 1])["opens_at"] and deal)


def open_round(server, path, number):
    deal_round(server, path, number)
    server.advance(COUNTDOWN)


def wait_for_places(server):
    wait_for(lambda: not peek(server, select(matches.c.id).where(matches.c.awaits_places)))
