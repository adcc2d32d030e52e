import json

from tests.callers import PASSWORD, Guest, Visitor, ok, refused, secret_deal
from tests.operations.contents import execute
from tests.servers import wait_for

DATABASE_PASSWORD = "cellar-door"


def logged(server, response):
    """The lines that carry a response's request id, once the request's own line is there."""

    def lines():
        records = [json.loads(line) for line in server.log().split("\n")[:-1] if line.startswith("{")]
        found = [record for record in records if record.get("request_id") == response.headers["x-request-id"]]
        return any("status" in record for record in found) and found

    return wait_for(lines)


def test_logs_carry_request_ids_and_no_secrets_even_when_requests_fail(start_server, database_url):
    server = start_server(database_url.replace("klondike@", f"klondike:{DATABASE_PASSWORD}@"))
    player = Guest(server).register()
    session = ok(Visitor(server).post("/sessions", json={"name": player.name, "password": PASSWORD}), 201)
    invite = ok(player.post("/groups", json={"name": "Office"}), 201)["invite"]
    game = player.deal()
    deal, seed = secret_deal(server, game)

    [line] = logged(server, player.get(f"/invites/{invite}", params={"token": player.token}))
    assert (line["method"], line["route"], line["status"]) == ("GET", "/api/v1/invites/{invite}", 200)
    [line] = logged(server, player.submit(game, "draw"))
    assert (line["route"], line["status"]) == ("/api/v1/games/{game_id}/moves", 200)

    # A database quotes the values that break a constraint, and here they include the seed and the deck.
    execute(database_url, "CREATE UNIQUE INDEX sabotage ON games (seed, deck)")
    failed = player.post(f"/games/{game['id']}/retry")
    refused(failed, 500, "internal_error")
    error, line = logged(server, failed)
    assert (error["level"], line["status"]) == ("error", 500)
    assert "IntegrityError" in error["error"]

    secrets = [player.token, session["token"], PASSWORD, player.recovery_code, player.name, invite, DATABASE_PASSWORD]
    assert [secret for secret in [*secrets, seed, " ".join(deal.deck[:10])] if secret in server.log()] == []


def test_the_request_log_can_be_turned_off(start_server):
    server = start_server(KLONDIKE_REQUEST_LOG="off")
    Guest(server).deal()
    server.stop()
    assert "request_id" not in server.log()
