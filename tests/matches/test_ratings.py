"""No rating can be raised by playing identities that one has made."""

import pytest
from sqlalchemy import select

from app.boards.ratings import HOUSE_RATINGS, MOST_ABOVE_THE_HOUSE, MOST_FROM_PEOPLE, Skill, rated
from app.clock import DAY, MINUTE, SECOND
from app.matches.hosting import COUNTDOWN
from app.matches.rating import FIRST_MOVE_WITHIN
from app.matches.tables import house_games, matches
from tests.callers import Guest, ok, peek, winning_line
from tests.matches.racing import begin, enter, establish, rating_after, verify
from tests.operations.contents import execute
from tests.servers import wait_for


@pytest.fixture
def site(start_app, database_url):
    """A server of its own, where no other test's player waits for a race."""
    return start_app(database_url)


def rating(player):
    return ok(player.get("/players/me/rating"))


def paired(server, *players, **choice):
    """A race that has been dealt, as its last entrant was told of it beforehand, and its path."""
    race = [enter(player, **choice) for player in players][-1]
    assert race["size"] == 2 and race["status"] == "waiting"
    server.advance(COUNTDOWN)
    return race, f"/matches/{race['id']}"


def settled(server, race):
    wait_for(lambda: peek(server, select(matches.c.awaits_rating).filter_by(id=race["id"])) == [(False,)])


def thrown(server, winner, loser, **choice):
    race, path = paired(server, winner, loser, **choice)
    loser.resign(begin(loser, path))
    winner.win(begin(winner, path))
    settled(server, race)
    return race["rated"], race["unrated_reason"]


def test_identities_that_one_makes_give_nothing_and_are_told_so(site):
    farmer = establish(site)
    idler, in_a_hurry = Guest(site).register(), establish(site, days=4)
    site.advance(60 * DAY)
    for puppet in (Guest(site), establish(site, Guest(site)), idler, in_a_hurry):
        before = rating(puppet)
        assert thrown(site, farmer, puppet) == (False, "newcomer")
        assert rating(puppet) == before and not before["established"]
    assert (rating(farmer)["rating"], rating(farmer)["races"], rating(farmer)["established"]) == (1500, 10, True)


def test_only_plain_draw_1_and_draw_3_are_rated(site):
    player = Guest(site)
    for rules, reason in (
        ("whitehead", "rules"),
        ({"passes": 50}, "rules"),
        ("vegas-draw3", "rules"),
        ("draw1", None),
        ({"preset": "draw3"}, None),
    ):
        race = enter(player, rules)
        assert (race["rated"], race["unrated_reason"]) == (reason is None, reason)
    assert [match["id"] for match in ok(player.get("/matches?active=true"))["items"]] == [race["id"]]


def test_one_race_at_a_time_is_rated(site):
    player = Guest(site)
    first, path = paired(site, player, house=True)
    second = enter(player, "draw1", house=True)
    assert (first["rated"], second["rated"], second["unrated_reason"]) == (True, False, "other_race")
    player.resign(begin(player, path))
    assert enter(player)["rated"]


def test_established_accounts_give_only_so_much_each_and_in_all(site):
    farmer, puppet = establish(site), establish(site)
    assert [thrown(site, farmer, puppet) for _ in range(4)] == [(True, None)] * 3 + [(False, "repeat")]
    assert thrown(site, farmer, establish(site)) == (True, None)
    assert (rating(farmer)["rating"], rating(farmer)["races"]) == (1500 + MOST_FROM_PEOPLE, 14)
    site.advance(31 * DAY)
    assert thrown(site, puppet, farmer) == (True, None)
    assert rating(farmer)["rating"] < 1500 + MOST_FROM_PEOPLE


def test_points_thrown_away_to_puppets_and_won_back_from_the_house_make_no_room_for_more(site):
    farmer, puppet = establish(site), establish(site)
    past = {"house2": 300, puppet.id: -300}
    for number, (opponent, change) in zip((12, 11), past.items(), strict=True):
        columns = "player_id, number, opponent_id, match_id, at, rating, change"
        race = f"'{farmer.id}', {number}, '{opponent}', 'past', 0, 1500, {change}"
        execute(site.database_url, f"INSERT INTO rating_history ({columns}) VALUES ({race})")
    execute(site.database_url, f"UPDATE ratings SET races = 12 WHERE player_id = '{farmer.id}'")
    assert [thrown(site, farmer, puppet) for _ in range(3)] == [(True, None)] * 3
    assert rating(farmer)["rating"] == 1500 + MOST_FROM_PEOPLE


def test_nobody_can_look_through_deals_for_one_that_suits_them(site):
    player = Guest(site)
    for way in ("leaves", "comes late", "leaves"):
        race, path = paired(site, player, house=True)
        assert race["rated"]
        if way == "comes late":
            site.advance(FIRST_MOVE_WITHIN)
            wait_for(lambda path=path: ok(player.get(path))["unrated_reason"] == "no_show")
            player.play(begin(player, path), "draw")
        ok(player.delete(f"{path}/players/me"))
    assert paired(site, player, house=True)[0]["unrated_reason"] == "absences"
    site.advance(DAY)
    assert enter(player)["rated"] and rating(player)["races"] == 0


def test_a_beaten_house_player_gives_up_and_can_lift_nobody_far_above_itself(site):
    player, ceiling = establish(site), HOUSE_RATINGS["draw3"][3] + MOST_ABOVE_THE_HOUSE
    execute(site.database_url, f"UPDATE ratings SET mu = {Skill.shown_as(ceiling - 2, 0).mu}")
    _, path = paired(site, player, house=True)
    player.win(begin(player, path))
    assert rating_after(player, 11)["rating"] == ceiling
    wait_for(lambda: ok(player.get(path))["status"] == "finished")
    house = ok(player.get(path))["players"][1]
    assert (house["player"]["house_level"], house["status"]) == (3, "resigned")
    assert verify(site, path).returncode == 0


def test_a_house_player_that_cannot_catch_up_keeps_nobody_waiting(site):
    player = Guest(site)
    _, path = paired(site, player, house=True)
    wait_for(lambda: peek(site, select(house_games).where(house_games.c.plan.is_not(None))))
    execute(site.database_url, """UPDATE house_games SET plan = '[["draw", 600000]]'""")
    line = winning_line(site, game := begin(player, path))
    player.resign(player.play(game, *line[:-10]))
    execute(site.database_url, "UPDATE house_games SET due_at = 0")  # a real plan's next move is never far off
    assert rating_after(player, 1)["rating"] > 1500
    assert ok(player.get(path))["status"] == "finished"


def test_the_first_win_is_rated_while_the_rival_plays_on(site):
    winner, rival = establish(site), establish(site)
    race, path = paired(site, winner, rival)
    rival.play(begin(rival, path), "draw")
    winner.win(begin(winner, path))
    assert rating_after(rival, 11)["rating"] < 1500 < rating(winner)["rating"]
    assert enter(rival)["id"] == race["id"]


@pytest.mark.parametrize("way", ["leaves in the countdown", "leaves after the deal", "stays away", "comes late"])
def test_an_unplayed_race_costs_nothing_and_gives_nothing(start_app, way):
    server = start_app()
    absent, rival = establish(server), establish(server)
    race = [enter(player) for player in (absent, rival)][-1]
    path = f"/matches/{race['id']}"
    server.advance(-MINUTE if way == "leaves in the countdown" else COUNTDOWN)
    if way.startswith("leaves"):
        ok(absent.delete(f"{path}/players/me"))
    server.advance(MINUTE + FIRST_MOVE_WITHIN + SECOND)
    wait_for(lambda: ok(rival.get(path))["unrated_reason"] == "no_show")
    player = absent if way == "comes late" else rival
    player.win(begin(player, path))
    server.advance(15 * MINUTE)
    settled(server, race)
    assert [rating(player)["races"] for player in (absent, rival)] == [10, 10]


def test_leaving_after_a_move_is_a_loss(site):
    leaver, rival = establish(site), establish(site)
    _, path = paired(site, leaver, rival)
    leaver.play(begin(leaver, path), "draw")
    ok(leaver.delete(f"{path}/players/me"))
    rival.win(begin(rival, path))
    assert rating_after(leaver, 11)["rating"] < 1500


def test_a_tie_moves_ratings_as_it_always_has():
    assert [skill.shown for skill in rated([Skill(), Skill()], [0, 0])] == [1500, 1500]
    weaker, stronger = rated([Skill(20, 6), Skill(30, 2)], [0, 0])
    assert (*weaker, *stronger) == pytest.approx((21.086, 5.815, 29.879, 1.999), abs=1e-3)
