"""A player with something on every page, and the addresses at which to see it."""

from app.clock import DAY, SECOND
from tests.browser.pages import MARKUP, give_up_daily, match_of, page_of, win_daily
from tests.callers import Guest, ok

UNBROKEN_NAME = "W" * 40
REGULARS_PAGES = [
    "/daily",
    "/daily?date={closed}",
    "/standings",
    "/player",
    "/record",
    "/account",
    "/groups",
    "/groups?id={group}",
    "/match?id={lobby}",
    "/match?id={race}",
    "/matches",
    "{match}",
]
NEWCOMERS_PAGES = [
    "/solve",
    "/player?id={player}",
    "/record",
    "/account",
    "/groups?invite={invite}",
    "/join",
    "{match}",
    "/matches?new=league",
]


def new_regular(server):
    """A player whose name is markup, with something on every page, and the values for those pages' addresses."""
    closed = server.fresh_day()
    player, rival = Guest(server).register(MARKUP), Guest(server, UNBROKEN_NAME)
    ok(player.patch("/players/me", json={"public": True}))
    ok(player.get("/dailies/today/draw1"))
    for wait in (0, DAY):
        server.advance(wait)
        win_daily(player)
        give_up_daily(rival)
    player.resign(player.play(player.deal(rules="vegas-draw3"), "draw"))
    ok(player.post("/players/me/tokens", json={"label": MARKUP}), 201)
    group = ok(player.post("/groups", json={"name": MARKUP}), 201)
    ok(rival.post(f"/invites/{group['invite']}/accept"))
    lobby, race = (ok(player.post("/races"), 201)["id"] for _ in range(2))
    for race_id in (lobby, race):
        ok(rival.post(f"/races/{race_id}/players"))
    ok(player.post(f"/races/{race}/start"))
    server.advance(5 * SECOND)
    player.win({"id": ok(player.get(f"/races/{race}"))["game_id"]})
    ok(rival.delete(f"/races/{race}/players/me"))
    match = match_of(player, rival, pace="own_time", deals=2, name=MARKUP, group_id=group["id"])
    rival.resign(ok(rival.post(f"{match}/deals/1/games"), 201))
    ids = {"group": group["id"], "invite": group["invite"], "lobby": lobby, "race": race, "player": player.id}
    return player, {"closed": closed, "match": page_of(match), **ids}
