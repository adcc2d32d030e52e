import asyncio

import pytest

from app.db.database import DatabaseUnavailableError
from app.games.cache import GameCache
from tests.callers import Guest
from tests.operations.contents import transaction


def test_an_evicted_game_plays_on_from_its_log(start_app):
    server = start_app()
    server.database.caches.make_with(GameCache, lambda: GameCache(25))
    server.database.caches.clear()
    guest, cached = Guest(server), server.database.caches[GameCache]
    first, second, third = (guest.play(guest.deal(), "draw", "draw", "undo") for _ in range(3))
    assert [cached.get(game["id"]) is not None for game in (first, second, third)] == [False, True, True]
    again = guest.play(first, "undo", "draw")
    assert (again["version"], again["waste"], again["stock"]) == (5, first["waste"], first["stock"])
    assert cached.get(second["id"]) is None


def test_a_lock_timeout_leaves_the_cache_alone(start_app, database_url, monkeypatch):
    monkeypatch.setattr("app.db.engines._LOCK_WAIT_SECONDS", 0.05)
    server = start_app(database_url)
    guest = Guest(server)
    game = guest.play(guest.deal(), "draw")
    with transaction(database_url) as holder:
        holder.exec_driver_sql("UPDATE games SET hints = 0")
        with pytest.raises(DatabaseUnavailableError):
            asyncio.run(server.database.write(lambda tx: tx.exec_driver_sql("UPDATE games SET hints = 1")))
    assert server.database.caches[GameCache].get(game["id"]).version == 1
