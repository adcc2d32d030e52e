from app.clock import DAY, HOUR
from app.scheduling.solver_pool import SolverPool
from tests.callers import PASSWORD, Guest, Visitor, ok, refused, unique_name
from tests.matches.racing import begin
from tests.moderation.moderators import Moderator
from tests.samples import winnable_deal
from tests.servers import wait_for

DECK, LINE = winnable_deal()


def share(player, game):
    return "/shared-games/" + ok(player.post(f"/games/{game['id']}/share"), 201)["code"]


def test_a_link_shows_one_finished_game_until_it_is_withdrawn(server):
    player, visitor = Guest(server), Visitor(server)
    game = player.deal(deck=DECK)
    own = f"/games/{game['id']}"
    refused(player.post(f"{own}/share"), 409, "game_not_over")
    player.play(game, *LINE)
    link = share(player, game)
    assert share(player, game) == link
    assert ok(visitor.get(link)) == ok(player.get(f"{own}/replay"))
    assert game["id"] not in visitor.get(link).text
    [listed] = ok(player.get("/players/me/shared-games"))["items"]
    assert link.endswith(listed["code"]) and ok(player.get("/players/me/export"))["shared_games"] == [listed]

    for _ in range(2):
        ok(player.delete(f"{own}/share"), 204)
    assert share(player, game) != link
    for gone in (link, f"{link}/review", f"/shared-games/{game['id']}"):
        refused(visitor.get(gone), 404, "not_found")


def test_sharing_makes_the_review_and_a_reader_never_does(server, monkeypatch):
    player, visitor, jobs = Guest(server), Visitor(server), []
    game = player.resign(player.play(player.deal(deck=DECK), *LINE[:5]))
    link = share(player, game)
    wait_for(lambda: visitor.get(f"{link}/review").status_code == 200, 30)

    async def note(function, *_, **__):
        jobs.append(function)

    monkeypatch.setattr(server.parts[SolverPool], "run", note)
    assert ok(visitor.get(f"{link}/review")) == ok(player.get(f"/games/{game['id']}/review"))
    monkeypatch.setattr("app.coaching.service.REVIEW_VERSION", -1)  # as after an upgrade
    refused(visitor.get(f"{link}/review"), 404, "not_found")
    ok(visitor.get(link))
    assert jobs == []


def test_a_daily_is_shared_only_after_its_close_and_not_while_hidden_banned_or_deleted(server):
    day = server.fresh_day()
    player, visitor, moderator = Guest(server), Visitor(server), Moderator(server)
    game = player.resign(player.begin_daily())
    for secret in (game, player.resign(player.practise())):
        refused(player.post(f"/games/{secret['id']}/share"), 403, "embargoed")
    server.advance(DAY + HOUR)
    link = share(player, game)
    for action, more in (("hide", {"contest": f"{day}/draw3"}), ("ban", {})):
        entry = moderator.act(action, player, **more)
        refused(visitor.get(link), 404, "not_found")
        assert player.post(f"/games/{game['id']}/share").status_code == 403
        ok(moderator.undo(entry), 204)
        ok(visitor.get(link))

    copier = Guest(server)
    copier.win(copier.deal(deck=ok(visitor.get(link))["deck"]))
    assert ok(copier.get(f"/dailies/{day}/draw3/leaderboard"))["me"] is None
    assert ok(copier.get("/players/me/trophies"))["items"] == []
    ok(player.delete("/players/me"), 204)
    refused(visitor.get(link), 404, "not_found")


def test_a_link_is_no_way_to_see_a_challenge_before_playing_it(server):
    maker, friend, stranger = Guest(server), Guest(server), Guest(server)
    game = maker.resign(maker.deal(seed=unique_name()))
    link = share(maker, game)
    copy = stranger.resign(stranger.deal(deck=game["deck"]))
    ok(stranger.post("/matches", json={"from_game": copy["id"]}), 201)
    ok(friend.get(link))  # a stranger's challenge shuts nobody's link

    path = f"/matches/{ok(maker.post('/matches', json={'from_game': game['id']}), 201)['id']}"
    ok(friend.post(f"{path}/players"))
    played = begin(friend, path)
    for reader in (friend, Visitor(server)):
        refused(reader.get(link), 403, "embargoed")
        refused(reader.get(f"{link}/review"), 403, "embargoed")
    friend.resign(played)
    ok(friend.get(link))
    refused(friend.post(f"/games/{played['id']}/share"), 403, "embargoed")
    server.advance(8 * DAY)
    assert ok(Visitor(server).get(link))["deck"] == ok(Visitor(server).get(share(friend, played)))["deck"]


def test_a_guests_links_can_be_withdrawn_by_the_account_that_took_their_games(server):
    server.fresh_day()
    guest, account = Guest(server), Guest(server).register()
    games = [guest.resign(guest.begin_daily()), guest.resign(guest.play(guest.deal(), "draw"))]
    server.advance(DAY + HOUR)
    links = [share(guest, game) for game in games]
    ok(guest.post("/sessions", json={"name": account.name, "password": PASSWORD, "bring_games": True}), 201)
    assert [ok(account.get(link))["player"]["id"] for link in links] == [account.id] * 2
    for each in ok(account.get("/players/me/shared-games"))["items"]:
        ok(account.delete(f"/games/{each['game_id']}/share"), 204)
    assert [account.get(link).status_code for link in links] == [404] * 2
