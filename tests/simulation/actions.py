"""What people do on the site. An action makes its requests, holds the replies to the model, and updates the model.

It returns the people whom it concerns, or None if nobody is in a position to do it.
"""

from datetime import UTC, datetime

from klondike_engine.coach.finishing import can_finish
from tests.callers import PASSWORD, ok, refused
from tests.matches.racing import at
from tests.servers import wait_for
from tests.simulation.model import DAILY_RULES, DAY, HOUR, MINUTE, SECOND, Deal, Group, Match, Seat

ACTIONS = {}
MOST_PEOPLE = 7
_ZONES = ["America/Los_Angeles", "Europe/Berlin", "Asia/Tokyo", "Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC"]
_COUNTDOWN = 3 * SECOND


def action(weight):
    def register(function):
        ACTIONS[function] = weight
        return function

    return register


def _one(site, choices):
    choices = list(choices)
    return site.chance.choice(choices) if choices else None


def _active(site):
    return [person for person in site.model.present() if not person.banned]


def _unfinished_matches(site):
    return [match for match in site.model.matches if match.status(site.model.now) != "finished"]


def _hosted(site):
    return [match for match in _unfinished_matches(site) if match.host in _active(site)]


def _text(instant):
    return datetime.fromtimestamp(instant // 1000, UTC).isoformat()


# People


@action(3)
def arrive(site):
    return [site.new_person()] if len(_active(site)) < MOST_PEOPLE else None


@action(2)
def register(site):
    if person := _one(site, (each for each in _active(site) if each.guest)):
        invitation = ok(site.moderator.post("/admin/invitations", json={}), 201)["code"] if site.model.now % 2 else None
        account = {"name": person.name, "password": PASSWORD, "invitation": invitation}
        assert ok(person.client.post("/accounts", json=account), 201)["id"] == person.id
        person.guest = False
        return [person]
    return None


@action(1)
def rename(site):
    if person := _one(site, _active(site)):
        person.name = site.new_name()
        person.aliases.append(person.name)
        ok(person.client.patch("/players/me", json={"name": person.name}))
        return [person]
    return None


@action(3)
def travel(site):
    if person := _one(site, _active(site)):
        person.zone = _one(site, _ZONES)
        person.first_zone = person.first_zone or person.zone
        ok(person.client.patch("/players/me", json={"time_zone": person.zone}))
        return [person]
    return None


@action(1)
def show_more_or_less(site):
    if person := _one(site, site.model.present()):
        person.public = not person.public
        ok(person.client.patch("/players/me", json={"public": person.public}))
        return [person]
    return None


@action(1)
def read_notices(site):
    model = site.model
    if person := _one(site, (each for each in model.present() if each.notices or model.reviews_to_tell(each))):
        for notice in site.get(person, "/players/me/notices")["items"]:
            ok(person.client.delete(f"/players/me/notices/{notice['id']}"), 204)
        person.notices.clear()
        person.dismissed.update(site.model.reviews_to_tell(person))
        return [person]
    return None


@action(1)
def sign_in_with_a_code_and_bring_games(site):
    """The guest stays, as if on another device of theirs. Ranked games are left to the tests of accounts."""
    in_matches = {person for match in site.model.matches for person in match.seats}
    guest = _one(site, (each for each in _active(site) if each.guest and each not in in_matches))
    heir = _one(site, (each for each in _active(site) if each is not guest))
    if not (guest and heir):
        return None
    heir.settings[guest.name[-4:]] = True
    ok(heir.client.patch("/players/me", json={"changed_settings": {guest.name[-4:]: True}}))
    code = {"device_code": ok(heir.client.post("/players/me/device-links"), 201)["code"]}
    brings = all(play.kind == "winnable" for play in guest.plays)
    assert ok(guest.client.post("/sessions", json=code | {"bring_games": brings}), 201)["id"] == heir.id
    refused(guest.client.post("/sessions", json=code), 403, "device_code_used")
    if brings:
        for play in guest.plays:
            play.person = heir
        heir.plays, guest.plays = sorted(heir.plays + guest.plays, key=lambda play: play.began_at), []
    return [guest, heir]


@action(0.7)
def delete(site):
    model = site.model
    if not (person := _one(site, model.present())):
        return None
    if model.now % 2:
        ok(site.moderator.delete(f"/admin/players/{person.id}"), 204)
    else:
        ok(person.client.request("DELETE", "/players/me", json={"password": None if person.guest else PASSWORD}), 204)
    for match in _unfinished_matches(site):
        match.leave(person, model.now)
    for match in model.matches:
        match.leave(person, model.now)
        if match.host is person:
            heirs = match.seated() if match.kind == "match" else []
            match.host = next((each for each in heirs if not each.deleted), None)
    _leave_groups(site, person, model.groups)
    person.deleted = True
    refused(person.client.get("/players/me"), 401, "unauthenticated")
    assert site.traces_of(person) == []
    return model.present()


# Games


def _advance(site, play, count):
    """Make some of the winning moves. A game that has only Finish left is finished."""
    moves = ["draw", "undo"] if play.game.rules.undo and play.game.version == 0 and play.began_at % 3 == 0 else []
    for move in moves:
        play.game = play.game.play(move)
        play.look()
    while play.line and (len(moves) < count or can_finish(play.game)):
        moves.append(play.line.pop(0))
        play.game = play.game.play(moves[-1])
        play.look()
    play.person.client.play({"id": play.id}, *moves)
    if not play.deal:
        play.deadline = site.model.now + 7 * DAY
    if play.game.is_won:
        play.end("won", site.model.now)


def _go_on(site, play):
    """Win, give up, or make some moves and walk away."""
    site.pass_time(site.chance.randrange(20 * SECOND, 2 * MINUTE))
    if play.is_over:
        return [play.person]
    wish = site.chance.choices(["win", "give up", "walk away"], [6, 2, 2])[0]
    _advance(site, play, 1000 if wish == "win" else site.chance.randrange(1, 50))
    if wish == "give up" and not play.is_over:
        play.person.client.resign({"id": play.id})
        play.end("resigned", site.model.now)
    return [play.person]


@action(22)
def play_daily(site):
    model = site.model
    # The earliest to arrive play most, so that streaks grow.
    people = [person for place, person in enumerate(model.present()) for _ in range(max(1, 6 - 2 * place))]
    if not (person := _one(site, people)):
        return None
    rules = _one(site, DAILY_RULES)
    deal, reply = model.daily(model.today, rules), person.client.post(f"/dailies/today/{rules}/games")
    if person.banned:
        refused(reply, 403, "banned")
    elif person in deal.plays:
        assert ok(reply)["id"] == deal.plays[person].id
    else:
        key = model.today, rules
        play = site.new_play(person, ok(reply, 201)["id"], "daily", model.now, deal.closes_at, deal)
        _go_on(site, play)
        if play.status == "resigned" and site.chance.random() < 0.7:
            _practise(site, person, key)
    return [person]


def _practise(site, person, key):
    now, deal = site.model.now, site.model.dailies[key]
    reply, is_open = person.client.post(f"/dailies/{key[0]}/{key[1]}/practice"), now < deal.closes_at
    if is_open and not (person in deal.plays and deal.plays[person].is_over):
        refused(reply, 403, "embargoed")
        return [person]
    play = site.new_play(
        person, ok(reply, 201)["id"], "retry" if is_open else "chosen", now, now + 7 * DAY, practises=key
    )
    return _go_on(site, play)


@action(4)
def try_a_daily_again(site):
    still_open = [(key, deal) for key, deal in site.model.dailies.items() if site.model.now < deal.closes_at]
    tries = [(person, key) for key, deal in still_open for person in deal.plays if person in _active(site)]
    lost = [(person, key) for person, key in tries if key not in site.model.wins_of(person)]
    chosen = _one(site, lost or tries)
    return chosen and _practise(site, *chosen)


@action(6)
def play_from_the_archive(site):
    """The earliest to arrive fills the gaps, so that a month earns a trophy."""
    if not (person := _one(site, _active(site)[:1])):
        return None
    won, dealt = (
        {day for day, _ in site.model.wins_of(person)},
        [(day, rules) for (day, rules), deal in site.model.dailies.items() if deal.plays or rules == "draw3"],
    )
    gaps = {day: (day, rules) for day, rules in dealt if day not in won}
    sitting = list(gaps.values()) or dealt[:1]
    for key in sitting:
        _practise(site, person, key)
    return [person] if sitting else None


@action(2)
def celebrate(site):
    if not (person := _one(site, _active(site))):
        return None
    given = ok(person.client.post("/players/me/trophies/celebrations"))["items"]
    new = site.model.months(person).items() - person.celebrated
    assert {(each["period"], each["level"]) for each in given if each["kind"] == "month"} == new
    person.celebrated |= new
    return [person]


@action(3)
def play_casually(site):
    if person := _one(site, _active(site)):
        game, now = person.client.deal(rules=_one(site, DAILY_RULES), winnable=True), site.model.now
        return _go_on(site, site.new_play(person, game["id"], "winnable", now, now + 7 * DAY))
    return None


@action(6)
def come_back_to_a_game(site):
    play = _one(site, (play for person in _active(site) for play in person.plays if not play.is_over))
    return play and _go_on(site, play)


@action(1)
def move_in_a_game_that_is_over(site):
    if play := _one(site, (play for person in _active(site) for play in person.plays if play.is_over)):
        refused(play.person.client.submit({"id": play.id}, "draw"), 409, "game_over")
        return [play.person]
    return None


@action(3)
def share_or_withdraw(site):
    if not (play := _one(site, (play for person in _active(site) for play in person.plays if play.is_over))):
        return None
    client, path = play.person.client, f"/games/{play.id}/share"
    if play.code:
        ok(client.delete(path), 204)
        refused(client.get(f"/shared-games/{play.code}"), 404, "not_found")
        play.code = None
    elif play.hidden or site.model.is_secret(play):
        assert client.post(path).status_code == 403
    else:
        play.code = ok(client.post(path), 201)["code"]
    return [play.person]


# Matches


@action(4)
def host_a_match(site):
    if len(_hosted(site)) >= 2 or not (host := _one(site, _active(site))):
        return None
    chance, now, is_live = site.chance, site.model.now // SECOND * SECOND, site.chance.random() < 0.5
    count, by, best = chance.randint(1, 3), _one(site, ["time", "moves", "score"]), _one(site, [None, 1])
    if is_live:
        deals, asked = [Deal(is_live=True) for _ in range(count)], {"pace": "live", "deals": count, "minutes": 600}
    else:
        starts = [now + number * chance.randint(2, 30) * HOUR for number in range(count)]
        deals = [Deal(start, start + chance.randint(1, 4) * DAY) for start in sorted(starts)]
        windows = [{"opens_at": _text(deal.opens_at), "closes_at": _text(deal.closes_at)} for deal in deals]
        asked = {"pace": "own_time", "deals": windows}
    asked |= {"by": by, "best": best, "host_plays": chance.random() < 0.7}
    match = Match(ok(host.client.post("/matches", json=asked), 201)["id"], host, is_live, by, best, deals)
    if asked["host_plays"]:
        match.seats[host] = Seat()
    site.model.matches.append(match)
    for person in _active(site):
        if chance.random() < 0.6:
            _join(site, match, person)
    return [host]


def _join(site, match, person):
    name = site.new_name() if site.chance.random() < 0.4 else None
    reply = person.client.post(f"/matches/{match.id}/players", json={"name": name})
    if person in match.seated():
        ok(reply)
    elif match.status(site.model.now) == "finished":
        refused(reply, 409, "race_started" if match.is_race else "match_finished")
    elif match.locked and person is not match.host:
        refused(reply, 409, "match_locked")
    else:
        ok(reply)
        seat = match.seats.setdefault(person, Seat())
        seat.state, seat.name = "seated", name
        match.host = match.host or (person if match.kind == "match" else None)
        person.aliases += [name] if name else []


@action(4)
def join_a_match(site):
    match, person = _one(site, site.model.matches[-3:]), _one(site, _active(site))
    if match and person:
        _join(site, match, person)
        return [person]
    return None


@action(8)
def start_a_round(site):
    model = site.model
    if not (match := _one(site, (each for each in _hosted(site) if each.is_live))):
        return None
    reply = match.host.client.post(f"/matches/{match.id}/start")
    if any(deal.status(model.now) == "running" for deal in match.deals):
        refused(reply, 409, "deal_in_play")
        return [match.host]
    if not match.seated():
        refused(reply, 409, "too_few_players")
        return [match.host]
    ok(reply)
    number, deal = next((at, deal) for at, deal in enumerate(match.deals) if deal.opens_at is None)
    deal.opens_at, deal.closes_at = model.now + _COUNTDOWN, model.now + _COUNTDOWN + 600 * MINUTE
    site.pass_time(_COUNTDOWN)
    for person in match.seated():
        game_id = site.get(person, f"/matches/{match.id}")["deals"][number]["game_id"]
        site.new_play(person, game_id, "match", deal.opens_at, deal.closes_at, deal)
    for play in list(deal.plays.values()):
        if site.chance.random() < 0.7:
            _go_on(site, play)
    return match.seated()


@action(10)
def play_in_own_time(site):
    now = site.model.now
    open_to = [
        (match, number, deal, person)
        for match in _unfinished_matches(site)
        for number, deal in enumerate(match.deals, 1)
        for person in match.seated()
        if not match.is_live and deal.status(now) == "running" and person not in deal.plays
    ]
    if not open_to:
        return None
    match, number, deal, person = _one(site, open_to)
    game = ok(person.client.post(f"/matches/{match.id}/deals/{number}/games"), 201)
    return _go_on(site, site.new_play(person, game["id"], match.kind, now, deal.closes_at, deal))


@action(3)
def race(site):
    """One that a player hosts, or a quick one, which no newcomers can have rated. It is played out at once."""
    model, kind, rules = site.model, _one(site, ["race", "quick"]), {"rules": _one(site, DAILY_RULES)}
    if len(_active(site)) < 3:
        return None
    host, *others = racers = site.chance.sample(_active(site), 2 if kind == "quick" else 3)
    if kind == "quick":
        shown = [ok(person.client.post("/quick-races", json=rules)) for person in racers][-1]
        assert (shown["rated"], shown["unrated_reason"]) == (False, "newcomer")
    else:
        shown = ok(host.client.post("/races", json=rules), 201)
        for person in others:
            ok(person.client.post(f"/races/{shown['id']}/players"))
        ok(host.client.post(f"/races/{shown['id']}/start"))
    deal = Deal(model.now + _COUNTDOWN, model.now + _COUNTDOWN + 15 * MINUTE, is_live=True)
    seats = {person: Seat() for person in racers}
    model.matches.append(Match(shown["id"], host, True, "time", None, [deal], seats, kind == "quick", kind))
    site.pass_time(_COUNTDOWN)
    for person in racers:
        game_id = site.get(person, f"/races/{shown['id']}")["game_id"]
        site.new_play(person, game_id, "race", deal.opens_at, deal.closes_at, deal)
    for play in deal.plays.values():
        _go_on(site, play)
    site.pass_time(15 * MINUTE)
    winner = next((person.id for person, play in deal.plays.items() if play.is_on_record_as_won), None)
    assert site.get(None, f"/races/{shown['id']}")["winner_id"] == winner
    return racers


@action(1.5)
def play_an_arena(site):
    """With four people, so that no house player is needed, and perhaps a latecomer. It is played out at once."""
    model = site.model
    if len(_active(site)) < 4:
        return None
    people, arena = site.chance.sample(_active(site), len(_active(site))), site.get(None, "/arenas")["items"][0]
    due_at, path = (model.now // HOUR + 1) * HOUR, f"/matches/{arena['id']}"
    assert (at(arena["starts_at"]), arena["size"]) == (due_at, 0)
    match = Match(arena["id"], None, True, "time", None, [Deal(is_live=True) for _ in range(3)], kind="arena")
    model.matches.append(match)
    for number, (deal, newcomers) in enumerate(zip(match.deals, (people[:4], people[4:5], []), strict=True)):
        for person in newcomers:
            ok(person.client.post(f"/arenas/{match.id}/players"))
            match.seats[person] = Seat()
        site.pass_time(max(0, due_at - model.now))
        deal.opens_at, deal.closes_at = model.now + _COUNTDOWN, model.now + _COUNTDOWN + 10 * MINUTE
        assert at(wait_for(lambda n=number: site.get(None, path)["deals"][n]["opens_at"])) == deal.opens_at
        site.pass_time(_COUNTDOWN)
        for person in match.seated():
            game_id = site.get(person, path)["deals"][number]["game_id"]
            _advance(site, site.new_play(person, game_id, "match", deal.opens_at, deal.closes_at, deal), 1)
        for play in deal.plays.values():
            if not play.is_over:
                _go_on(site, play)
        due_at = deal.closes_at + 30 * SECOND
    site.pass_time(max(0, due_at - model.now))
    return match.seated()


@action(3)
def challenge(site):
    play = _one(site, (play for person in _active(site) for play in person.plays if play.is_over and not play.deal))
    if not play or len(_hosted(site)) >= 2:
        return None
    now, maker = site.model.now // SECOND * SECOND, play.person
    deal = Deal(now, now + DAY, plays={maker: play})
    made = ok(maker.client.post("/matches", json={"from_game": play.id, "closes_at": _text(deal.closes_at)}), 201)
    match = Match(made["id"], maker, False, "score", None, [deal], {maker: Seat()}, kind="challenge")
    site.model.matches.append(match)
    for person in _active(site):
        _join(site, match, person)
    return [maker]


@action(2)
def leave_a_match(site):
    seats = [(match, person) for match in _unfinished_matches(site) for person in match.seated()]
    if not seats:
        return None
    match, person = _one(site, seats)
    assert person.client.delete(f"/matches/{match.id}/players/me").is_success
    match.leave(person, site.model.now)
    return [person]


@action(3)
def remove_from_a_match(site):
    now = site.model.now
    seats = [(match, person) for match in _hosted(site) for person in match.seated() if person is not match.host]
    if not seats:
        return None
    match, person = _one(site, seats)
    assert match.host.client.delete(f"/matches/{match.id}/players/{person.id}").is_success
    for deal in match.deals:
        if person in deal.plays and deal.status(now) == "running":
            deal.plays[person].hidden = True
    match.leave(person, now)
    match.seats.setdefault(person, Seat()).state = "removed"
    person.notices.append("removed_from_match")
    return [person, match.host]


@action(0.5)
def lock_a_match(site):
    if match := _one(site, _hosted(site)):
        match.locked = not match.locked
        ok(match.host.client.patch(f"/matches/{match.id}", json={"locked": match.locked}))
        return [match.host]
    return None


@action(1.5)
def end_a_deal(site):
    now = site.model.now
    running = [
        (match, number, deal)
        for match in _hosted(site)
        for number, deal in enumerate(match.deals, 1)
        if deal.status(now) == "running"
    ]
    if not running:
        return None
    match, number, deal = _one(site, running)
    ok(match.host.client.post(f"/matches/{match.id}/deals/{number}/end"))
    deal.close(now)
    return match.seated()


# Groups


@action(3)
def make_or_join_a_group(site):
    if not (person := _one(site, _active(site))):
        return None
    if len(site.model.groups) < 2 and site.chance.random() < 0.3:
        made = ok(person.client.post("/groups", json={"name": "The club"}), 201)
        site.model.groups.append(Group(made["id"], made["invite"], person, [person]))
    elif group := _one(site, site.model.groups):
        ok(person.client.post(f"/invites/{group.invite}/accept"))
        group.members += [person] if person not in group.members else []
    return [person]


def _leave_groups(site, person, groups):
    for group in groups:
        if person in group.members:
            group.lose(person)
    site.model.groups = [group for group in site.model.groups if group.members]


@action(1)
def leave_or_be_removed_from_a_group(site):
    if not (group := _one(site, site.model.groups)):
        return None
    person = _one(site, group.members)
    caller = _one(site, [person, group.owner])
    if caller.banned:
        return None
    assert caller.client.delete(f"/groups/{group.id}/members/{person.id}").is_success
    _leave_groups(site, person, [group])
    person.notices += ["removed_from_group"] if caller is not person else []
    return [person]


# The moderator


@action(2)
def hide_or_restore(site):
    results = [
        (f"{day}/{rules}", play)
        for person in site.model.present()
        for (day, rules), play in site.model.dailies_of(person).items()
        if play.is_over and (play.hidden or (site.model.today - day).days < 2)
    ]
    if not results:
        return None
    contest, play = _one(site, results)
    ok(site.moderator.order("restore" if play.hidden else "hide", play.person, contest=contest), 204)
    play.hidden = not play.hidden
    play.person.notices.append("result_hidden" if play.hidden else "result_restored")
    return [play.person]


@action(1)
def rename_someone(site):
    if not (person := _one(site, site.model.present())):
        return None
    old, person.name = person.name, site.new_name()
    person.aliases.append(person.name)
    ok(site.moderator.order("rename", person, name=person.name), 204)
    for match in site.model.matches:
        if person in match.seats:
            match.seats[person].name = None
    person.notices.append("renamed")
    if not person.banned:
        assert person.client.patch("/players/me", json={"name": old}).is_client_error
    return [person]


@action(1.5)
def ban_or_unban(site):
    banned = [person for person in site.model.present() if person.banned]
    if not (person := _one(site, banned or site.model.present())):
        return None
    ok(site.moderator.order("unban" if person.banned else "ban", person), 204)
    person.banned = not person.banned
    person.notices.append("banned" if person.banned else "unbanned")
    for match in _unfinished_matches(site) if person.banned else []:
        match.leave(person, site.model.now)
    return site.model.present()


# The host of the site


@action(1)
def help_with_a_lost_password(site):
    if not (person := _one(site, (each for each in _active(site) if not each.guest))):
        return None
    reader = ok(person.client.post("/players/me/tokens", json={"scope": "read"}), 201)["token"]
    as_reader = {"Authorization": f"Bearer {reader}"}
    refused(person.client.post("/games", headers=as_reader), 403, "insufficient_scope")
    code = ok(site.moderator.post(f"/admin/players/{person.id}/recovery-code"))["recovery_code"]
    proof = {"name": person.name, "recovery_code": code, "new_password": PASSWORD}
    person.client.headers["Authorization"] = (
        f"Bearer {ok(person.client.post('/accounts/recovery', json=proof))['token']}"
    )
    refused(person.client.get("/players/me", headers=as_reader), 401, "unauthenticated")
    person.notices.append("recovery_code_replaced")
    return [person]


@action(0.8)
def restart(site):
    site.server.stop()
    site.pass_time(_one(site, [MINUTE, 5 * HOUR, 2 * DAY, 3 * DAY]), is_running=False)
    site.start()
    return site.model.present()
