from app.cli.verifier import check_daily
from klondike_client import Client
from tests.callers import Guest


def test_a_seed_other_than_the_committed_one_is_found_out(server):
    day = server.fresh_day()
    guest = Guest(server)
    guest.resign(guest.begin_daily())
    server.fresh_day()
    with Client(server.url) as client:
        daily = client.daily(str(day))
        assert check_daily(client, daily, daily["seed"]) == (1, [])
        assert check_daily(client, daily, "another").differences == ["The seed does not match the commitment."]
