from contextlib import ExitStack

import pytest

from app.clock import HOUR, MINUTE
from app.settings import Settings
from app.web import limits
from tests.callers import PASSWORD, Guest, Visitor, ok, refused
from tests.operations.contents import execute


def until_refused(request, rate):
    for _ in range(rate.uses):
        assert request().status_code != 429
    response = request()
    assert str(rate.what) in refused(response, 429, "rate_limited")["detail"]
    assert 0 < int(response.headers["retry-after"]) <= rate.window // 1000 + 1


def test_a_classroom_plays_freely_and_one_greedy_player_is_slowed_alone(start_app, database_url):
    server = start_app(database_url, KLONDIKE_RATE_LIMITS="on")
    pupils = [Guest(server) for _ in range(40)]
    for pupil in pupils:
        for _ in range(3):
            pupil.deal()
        pupil.play(pupil.begin_daily(), "draw")
    greedy = Guest(server)
    until_refused(lambda: greedy.post("/games"), limits.NEW_GAMES)
    pupils[0].deal()
    server.advance(MINUTE)
    greedy.deal()


def test_forwarded_addresses_count_only_from_a_trusted_proxy(start_server):
    for trusted, status in (("", 429), ("127.0.0.1", 201)):
        server = start_server(KLONDIKE_RATE_LIMITS="on", KLONDIKE_TRUSTED_PROXIES=trusted)
        visitor = Visitor(server)
        visitor.headers["X-Forwarded-For"] = "192.0.2.1"
        ok(visitor.post("/players"), 201)
        execute(server.database_url, f"UPDATE rate_counters SET uses = {limits.SIGN_UPS.uses - 1}")
        until_refused(lambda visitor=visitor: visitor.post("/players"), limits.SIGN_UPS._replace(uses=1))
        assert visitor.post("/players", headers={"X-Forwarded-For": "192.0.2.2"}).status_code == status
        assert visitor.post("/players", headers={"X-Forwarded-For": "192.0.2.2, 192.0.2.1"}).status_code == 429


def test_guessing_a_password_and_calling_the_solver_are_limited(start_app, monkeypatch):
    monkeypatch.setattr(limits, "SOLVER_CALLS", limits.SOLVER_CALLS._replace(uses=5))
    server = start_app(KLONDIKE_RATE_LIMITS="on")
    account, visitor = Guest(server).register(), Visitor(server)

    def sign_in(password):
        return visitor.post("/sessions", json={"name": account.name, "password": password})

    until_refused(lambda: sign_in("a guess"), limits.SIGN_INS_BY_NAME_AND_ADDRESS)
    refused(sign_in(PASSWORD), 429, "rate_limited")
    server.advance(HOUR)
    ok(sign_in(PASSWORD), 201)

    hints = f"/games/{account.deal(seed='1')['id']}/hints"
    began = server.now()
    # The clock is held still, so that a slow machine cannot outlast the window.
    until_refused(lambda: server.set_time(began) or account.post(hints, json={"kind": "solver"}), limits.SOLVER_CALLS)


def test_open_streams_are_limited_and_given_back(start_app):
    guest = Guest(start_app(KLONDIKE_MAX_STREAMS="2"))
    path = f"/races/{ok(guest.post('/races'), 201)['id']}/events"
    with ExitStack() as streams:
        for _ in range(2):
            streams.enter_context(guest.events(path))
        refused(guest.get(path), 503, "too_many_streams")
    ok(guest.get("/players/me"))
    with guest.events(path) as races:
        assert next(races)["status"] == "waiting"


def test_wrong_passwords_never_lock_out_the_recovery_code(start_app):
    server = start_app(KLONDIKE_RATE_LIMITS="on")
    account, visitor = Guest(server).register(), Visitor(server)

    def recover(code):
        return visitor.post(
            "/accounts/recovery", json={"name": account.name, "recovery_code": code, "new_password": PASSWORD}
        )

    guess = {"name": account.name, "password": "a guess"}
    until_refused(lambda: visitor.post("/sessions", json=guess), limits.SIGN_INS_BY_NAME_AND_ADDRESS)
    ok(recover(account.recovery_code))
    ok(visitor.post("/sessions", json=guess | {"password": PASSWORD}), 201)
    until_refused(lambda: recover("a guess"), limits.RECOVERIES_BY_NAME_AND_ADDRESS)


def test_a_school_fits_every_limit_on_an_address():
    """Three tries for each of 300 pupils, or one at what few of them need."""
    by_address = [rate for rate in vars(limits).values() if isinstance(rate, limits.Rate) and rate.by_address]
    sometimes = (limits.RECOVERIES_BY_ADDRESS, limits.WRONG_CODES, limits.WRONG_DEVICE_CODES, limits.REPORTS_BY_ADDRESS)
    assert limits.REGISTRATIONS in by_address
    assert [rate for rate in by_address if rate.uses < 300 * (1 if rate in sometimes else 3)] == []


def test_registering_has_a_limit_of_its_own_and_a_hopeless_try_costs_no_hash(start_app, monkeypatch):
    for name in ("REGISTRATIONS", "SIGN_INS_BY_ADDRESS"):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(uses=2))
    server = start_app(KLONDIKE_RATE_LIMITS="on")
    account, guest = Guest(server).register(), Guest(server)
    with monkeypatch.context() as patch:
        patch.setattr("app.accounts.passwords._HASHER", None)
        for caller, name, password, status, code in [
            (guest, account.name, PASSWORD, 409, "name_taken"),
            (guest, "Free name", "short", 422, "weak_password"),
            (account, "Free name", PASSWORD, 409, "already_registered"),
        ]:
            refused(caller.post("/accounts", json={"name": name, "password": password}), status, code)
        weak = {"password": PASSWORD, "new_password": "short"}
        refused(account.post("/accounts/me/password", json=weak), 422, "weak_password")
    guest.register()
    refused(Guest(server).post("/accounts", json={"name": "Free name", "password": PASSWORD}), 429, "rate_limited")
    ok(Visitor(server).post("/sessions", json={"name": account.name, "password": PASSWORD}), 201)


@pytest.mark.parametrize(("networks", "times"), [("192.0.2.0/24, 127.0.0.0/8=3", 3), ("192.0.2.0/24, ::/0", 1)])
def test_a_named_network_has_higher_limits_but_its_players_do_not(start_app, monkeypatch, networks, times):
    for name in ("SIGN_UPS", "NEW_GAMES"):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(uses=2, window=HOUR))
    monkeypatch.setattr("app.web.streams.MAX_STREAMS_PER_ADDRESS", 1)
    server = start_app(KLONDIKE_RATE_LIMITS="on", KLONDIKE_RAISED_LIMITS=networks)
    guest = Guest(server)
    until_refused(lambda: guest.post("/players"), limits.SIGN_UPS._replace(uses=2 * times - 1))
    until_refused(lambda: guest.post("/games"), limits.NEW_GAMES)
    with ExitStack() as streams:
        for _ in range(times):
            streams.enter_context(guest.events(path := "/dailies/today/draw3/leaderboard/events"))
        refused(guest.get(path), 429, "too_many_streams")


def test_a_named_network_may_be_of_either_kind():
    settings = Settings(raised_limits="2001:db8:1::/48, 203.0.113.7=4, 203.0.113.0/24 = 2")
    addresses = ("2001:db8:1:5::/64", "2001:db8:2::/64", "203.0.113.7", "203.0.113.8", "192.0.2.1", "unknown")
    assert [settings.limits_raised_by(address) for address in addresses] == [10, 1, 4, 2, 1, 1]
