"""Ghosts: whose they are, what they tell, and when they are withheld."""

import re

from app.clock import DAY, SECOND
from klondike_client import Client, DealBests, Ghost
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from tests.callers import Guest, ok, refused, study_daily, winning_line
from tests.moderation.moderators import Moderator
from tests.samples import winnable_deal

DECK, WIN = winnable_deal()


def ghost(player, game, ghost_id):
    return player.get(f"/games/{game['id']}/ghosts/{ghost_id}")


def offered(player, game):
    return [(each["id"], each["player"]["id"]) for each in ok(player.get(f"/games/{game['id']}/ghosts"))["items"]]


def retry(player, game, **body):
    return ok(player.post(f"/games/{game['id']}/retry", json=body), 201)


def test_a_ghost_is_two_counts_over_time_and_never_a_card(server):
    player = Guest(server)
    first = player.deal(deck=DECK)
    for part in (WIN[:30], ["undo"], WIN[29:]):
        server.advance(10 * SECOND)
        player.play(first, *part)
    again = retry(player, first)
    reply = ghost(player, again, "best")

    game, expected = Game.start(PRESETS["draw3"].rules, tuple(player.game(first)["deck"].split())), [(0, 0, 21)]
    for entry in ok(player.get(f"/games/{first['id']}/moves"))["items"]:
        game = game.play(entry["move"])
        counts = sum(map(len, game.position.foundations)), sum(map(len, game.position.down))
        if counts != expected[-1][1:]:
            expected.append((entry["elapsed_ms"], *counts))
    best = ok(reply)
    assert [(step["elapsed_ms"], step["cards"], step["face_down"]) for step in best["steps"]] == expected
    assert (best["status"], best["elapsed_ms"]) == ("won", player.game(first)["elapsed_ms"])
    assert set(best) == Ghost.__required_keys__ and not re.search(r'"[2-9TJQKA][CDHS]|draw|undo', reply.text)

    beside = f"/games/{again['id']}/rivals/best/replay"
    refused(player.get(beside), 409, "game_not_over")
    player.resign(again)
    assert ok(player.get(beside)) == ok(player.get(f"/games/{first['id']}/replay"))


def test_bests_are_kept_for_each_deal_and_help_sets_none(server):
    player = Guest(server)

    def win_in(seconds, game, *detour):
        server.advance(seconds * SECOND)
        return player.play(game, *detour, *WIN[game["version"] :])

    first = player.deal(deck=DECK)
    refused(ghost(player, first, "best"), 404, "not_found")
    player.play(first, *WIN[:40])
    second = retry(player, first)
    assert ok(ghost(player, second, "best"))["status"] == "resigned"
    slow = win_in(300, second, "draw", "undo")
    paused = retry(player, first)
    for action in ("pause", "resume"):
        ok(player.post(f"/games/{paused['id']}/{action}"))
    win_in(100, paused)
    hinted = retry(player, first)
    ok(player.post(f"/games/{hinted['id']}/hints"))
    win_in(50, hinted)
    midway = retry(player, first, from_move=40)
    refused(ghost(player, midway, "best"), 409, "no_ghosts")
    win_in(1, midway)
    player.resign(player.play(player.deal(deck=DECK, rules="draw1"), "draw"))
    (rival := Guest(server)).play(rival.deal(deck=DECK), *WIN)

    latest = retry(player, first)
    with Client(server.url, token=player.token) as client:
        bests = client.ghosts(latest)["bests"]
        assert set(bests) == DealBests.__required_keys__
        assert (bests["tries"], bests["wins"], bests["most_cards"]) == (4, 3, 52)
        assert (bests["best_time_ms"], bests["fewest_moves"]) == (slow["elapsed_ms"], len(WIN))
        quick = win_in(200, latest)
        assert client.ghosts(latest)["bests"]["best_time_ms"] == quick["elapsed_ms"]
        # The game that it raced stays its ghost, and the next try races the new best.
        assert client.ghost(latest, "best")["elapsed_ms"] == slow["elapsed_ms"]
        assert client.ghost(retry(player, first), "best")["elapsed_ms"] == quick["elapsed_ms"]
        assert list(ok(player.get("/players/me/export"))["deal_bests"].values()) == [client.ghosts(latest)["bests"]]


def test_a_new_deal_in_play_has_no_ghost_and_a_shared_one_lasts_as_its_link_does(server):
    sharer, player = Guest(server), Guest(server)
    for game in (player.deal(), player.begin_daily()):
        refused(player.get(f"/games/{game['id']}/ghosts"), 409, "no_ghosts")
        refused(ghost(player, game, "house"), 409, "no_ghosts")
    share = f"/games/{sharer.play(sharer.deal(deck=DECK), *WIN)['id']}/share"
    ghost_id, game = f"shared-{ok(sharer.post(share), 201)['code']}", player.deal(deck=DECK)
    assert offered(player, game) == [("house", "house3")]
    assert ok(ghost(player, game, ghost_id))["player"]["id"] == sharer.id
    assert ok(ghost(player, game, "house")) == ok(ghost(player, game, "house"))
    for other in (player.deal(seed="another"), player.deal(deck=DECK, rules="draw1")):
        refused(ghost(player, other, ghost_id), 404, "not_found")
    ok(sharer.delete(share), 204)
    for missing in (ghost_id, "winner", f"player-{sharer.id}", "nobody"):
        refused(ghost(player, game, missing), 404, "not_found")


def test_a_dailys_ghosts_wait_for_the_close_and_follow_its_board(server):
    day = server.fresh_day()
    winner, fastest, friend, player = (Guest(server) for _ in range(4))
    ok(friend.post(f"/invites/{ok(player.post('/groups', json={'name': 'Pals'}), 201)['invite']}/accept"))
    for racer, seconds, detour in ((winner, 400, []), (fastest, 200, ["draw", "undo"])):
        attempt = racer.begin_daily()
        server.advance(seconds * SECOND)
        racer.play(attempt, *detour, *winning_line(server, attempt))
    for quitter in (friend, player):
        quitter.resign(quitter.play(quitter.begin_daily(), "draw"))
    study_daily(server, day, "draw3")
    game = player.practise()
    assert offered(player, game) == [("best", player.id)] and ok(ghost(player, game, "best"))
    for early in ("winner", "fastest", "house", f"player-{friend.id}"):
        refused(ghost(player, game, early), 403, "embargoed")

    server.advance(2 * DAY)
    own, house, pal = ("best", player.id), ("house", "house3"), (f"player-{friend.id}", friend.id)
    assert offered(player, game) == [own, ("winner", winner.id), ("fastest", fastest.id), pal, house]
    for ghost_id, player_id in offered(player, game):
        assert ok(ghost(player, game, ghost_id))["player"]["id"] == player_id
    house_cards = ok(player.get(f"/dailies/{day}/draw3"))["house"]["cards"]
    assert ok(ghost(player, game, "house"))["steps"][-1]["cards"] == house_cards

    moderator = Moderator(server)
    moderator.act("hide", winner, contest=f"{day}/draw3")
    assert offered(player, game) == [own, ("winner", fastest.id), pal, house]
    moderator.act("ban", fastest)
    ok(friend.request("DELETE", "/players/me", json={}), 204)
    assert offered(player, game) == [own, ("winner", player.id), house]
    for gone in (winner, fastest, friend):
        refused(ghost(player, game, f"player-{gone.id}"), 404, "not_found")
