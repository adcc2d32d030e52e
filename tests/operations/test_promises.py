"""What a release has published stays: its API, and the meaning of its databases."""

import json

import pytest
from sqlalchemy import func, select

from app.cli import main
from app.db.engines import parse_url
from app.db.migrate import migrate
from app.db.tables import metadata
from app.main import create_api
from tests.callers import PASSWORD, Visitor, ok
from tests.operations.contents import transaction
from tests.operations.promises import committed_description, differences, withdrawn
from tests.operations.releases import RELEASES, read_back, working_copy
from tests.servers import Server


@pytest.fixture(scope="module")
def description():
    return create_api().openapi()


def test_nothing_in_the_committed_description_has_gone(description):
    assert withdrawn(committed_description(), description) == []


def test_the_committed_description_is_up_to_date(description):
    up_to_date = committed_description() == description
    assert up_to_date, "Refresh docs/openapi.json with: .venv/bin/python -m tests.operations.promises"


def test_a_withdrawn_route_parameter_or_field_is_noticed():
    promised, given = committed_description(), committed_description()
    del given["paths"]["/healthz"]
    del given["components"]["schemas"]["Pile"]["properties"]["down"]
    given["paths"]["/api/v1/games"]["get"]["parameters"].clear()
    given["components"]["schemas"]["Moves"]["properties"]["version"] = {"type": "string"}
    assert set(withdrawn(promised, given)) >= {
        "GET /healthz 200",
        "GET /api/v1/games query cursor",
        "GET /api/v1/games/{game_id} 200 application/json $.tableau[].down",
        "POST /api/v1/games/{game_id}/moves body application/json $.version: integer",
    }


def test_a_reply_may_gain_fields_but_not_lose_or_change_them():
    promised = {"rows": [{"score": 5, "won": True}], "next": None}
    assert list(differences(promised, {"rows": [{"score": 5, "won": True, "stars": 3}], "next": None})) == []
    assert list(differences(promised, {"rows": [{"score": 6, "won": True}]})) == [
        ".rows[0].score was 5 and is 6",
        ".next is gone",
    ]


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
def test_a_released_database_migrates_and_reads_back_whole(request, release, database_url, tmp_path):
    expected = json.loads(release.with_suffix(".json").read_text(encoding="utf-8"))
    file = working_copy(release, tmp_path)
    if database_url.startswith("sqlite"):
        database_url = f"sqlite:///{file}"
    else:
        assert main(["move-database", database_url, "--database", str(file)]) == 0
    server = Server(tmp_path, database_url)
    server.set_time(expected["time"])
    request.addfinalizer(server.stop)
    server.start()

    for caller in expected["callers"]:
        replies = read_back(server, caller["token"], caller["replies"])
        assert list(differences(caller["replies"], replies)) == []

    account = expected["account"]
    ok(Visitor(server).post("/sessions", json={"name": account["name"], "password": account["password"]}), 201)
    recovery = {"name": account["name"], "recovery_code": account["recovery_code"], "new_password": PASSWORD}
    player = Visitor(server, ok(Visitor(server).post("/accounts/recovery", json=recovery))["token"])
    for game_id, rest in expected["winning_moves"].items():
        assert ok(player.post(f"/games/{game_id}/moves", json={"moves": rest}))["status"] == "won"


def test_the_newest_released_database_has_a_value_in_every_column(tmp_path):
    file = working_copy(RELEASES[-1], tmp_path)
    migrate(parse_url(str(file)))
    columns = [column for table in metadata.tables.values() for column in table.columns]
    with transaction(file) as connection:
        unused = [str(column) for column in columns if not connection.scalar(select(func.count(column)))]
    assert unused == [], "Add such records in tests/operations/releases.py, and run it for the new version."
