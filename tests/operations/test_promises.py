"""What a release has published stays: its API, commands and Python names, and the meaning of its databases."""

import shutil

import pytest
from sqlalchemy import select

from app.cli import build_parser, main
from app.clock import DAY
from app.matches.tables import deals
from app.server.application import create_api
from tests.callers import PASSWORD, Visitor, ok, peek
from tests.operations.contents import contents
from tests.operations.promises import DESCRIPTION, api_breaks, command_offers, differences, python_breaks, read_json
from tests.operations.releases import RELEASES, interfaces_of, read_back, working_copy
from tests.servers import ROOT, Server, klondike_here

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)


@pytest.fixture(scope="module")
def description():
    return create_api().openapi()


@each_release
def test_the_api_keeps_all_that_a_release_described(release, description):
    assert api_breaks(read_json(interfaces_of(release) / "openapi.json"), description) == []


@each_release
def test_the_command_keeps_every_released_flag(release):
    promised = (interfaces_of(release) / "commands.txt").read_text(encoding="utf-8").splitlines()
    assert "klondike serve --port VALUE" in promised
    assert set(promised) - set(command_offers(build_parser())) == set()


@each_release
def test_the_python_packages_keep_their_released_signatures(release):
    stubs = interfaces_of(release) / "stubs"
    assert {package.name: python_breaks(package.name, stubs) for package in stubs.iterdir()} == {
        package.name: [] for package in stubs.iterdir()
    }


def test_the_committed_description_is_up_to_date(description):
    up_to_date = read_json(DESCRIPTION) == description
    assert up_to_date, "Refresh docs/openapi.json with: make generate"


def test_a_withdrawn_route_parameter_or_field_is_noticed():
    promised, given = (read_json(interfaces_of(RELEASES[0]) / "openapi.json") for _ in range(2))
    del given["paths"]["/healthz"]
    del given["components"]["schemas"]["Pile"]["properties"]["down"]
    given["paths"]["/api/v1/games"]["get"]["parameters"].clear()
    given["components"]["schemas"]["Moves"]["properties"]["version"] = {"type": "string"}
    given["components"]["schemas"]["NewGame"]["required"] = ["seed"]
    assert set(api_breaks(promised, given)) >= {
        "GET /healthz 200",
        "GET /api/v1/games query cursor",
        "GET /api/v1/games/{game_id} 200 application/json $.tableau[].down",
        "POST /api/v1/games/{game_id}/moves body application/json $.version: integer",
        "POST /api/v1/games needs seed",
    }


@pytest.mark.parametrize(
    ("old", "new", "noticed"),
    [
        ("def sign_in(", "def log_in(", "sign_in: Public object was removed"),
        ("game_id: str) -> Game", "id: str) -> Game", "game: Parameter was removed"),
        ("retries: int = 5", "retries: int = 0", "__init__: Parameter default was changed"),
    ],
)
def test_a_changed_client_is_noticed(tmp_path, old, new, noticed):
    file = shutil.copytree(ROOT / "klondike_client", tmp_path / "klondike_client") / "_client.py"
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    breaks = python_breaks("klondike_client", interfaces_of(RELEASES[0]) / "stubs", tmp_path)
    assert f"klondike_client._client.Client.{noticed}" in breaks


def test_only_the_engines_public_names_are_promised(tmp_path):
    copy = shutil.copytree(
        ROOT / "klondike_engine", tmp_path / "klondike_engine", ignore=shutil.ignore_patterns("*.so")
    )
    for name, old in (
        ("library.py", "def legal_moves"),
        ("odds.py", "def judge_deals"),
        ("rules/stock.py", "def can_draw"),
    ):
        (copy / name).write_text((copy / name).read_text(encoding="utf-8").replace(old, f"{old}_2"), encoding="utf-8")
    broken = {line.partition(":")[0] for line in python_breaks("klondike_engine", ROOT, tmp_path)}
    assert broken == {"klondike_engine.library.Game.legal_moves"}


def test_a_reply_may_gain_fields_but_not_lose_or_change_them():
    promised = {"rows": [{"score": 5, "won": True}], "next": None}
    assert list(differences(promised, {"rows": [{"score": 5, "won": True, "stars": 3}], "next": None})) == []
    assert list(differences(promised, {"rows": [{"score": 6, "won": True}]})) == [
        ".rows[0].score was 5 and is 6",
        ".next is gone",
    ]


def _allow_for_corrections(promised, given):
    """0.1.0 left embargoed games out of an export, counted a casual deal with no move as a game, and let a date on
    which nobody played end a streak.
    """
    if (export := promised.get("/players/me/export")) is None or "held_back" in export:
        return
    now = given["/players/me/export"]
    now["games"] = [game for game in now["games"] if game["id"] in {old["id"] for old in export["games"]}]
    assert now["record"]["streak"]["current"] >= export["record"]["streak"].pop("current")
    untouched = [
        game for game in export["games"] if game["status"] != "playing" and not (game["moves"] or game["contest"])
    ]
    kinds = [(game["rules"], game["origin"]) for game in untouched]
    for record in (export["record"], now["record"]):
        record["played"] = sum(row["played"] for row in record["rule_sets"])
        record["rule_sets"] = [row for row in record["rule_sets"] if (row["rules"], row["category"]) not in kinds]
    export["record"]["played"] -= len(untouched)
    if any(rules["scoring"] == "vegas" for rules, _ in kinds):
        export["record"]["vegas"] = {"games": 0, "balance": 0, "history": []}


@each_release
@pytest.mark.parametrize("way", ["in place", "from a backup"])
def test_a_released_database_migrates_and_reads_back_whole(request, release, way, database_url, tmp_path):
    """A copy keeps its source's schema, so it is the server that migrates, on either database."""
    expected = read_json(release.with_suffix(".json"))
    file = working_copy(release, tmp_path)
    if way == "from a backup":
        assert main(["backup", f"{tmp_path}/backup.db", "--database", str(file)]) == 0
        assert main(["restore", f"{tmp_path}/backup.db", "--database", database_url]) == 0
    elif database_url.startswith("sqlite"):
        database_url = f"sqlite:///{file}"
    else:
        assert main(["move-database", database_url, "--database", str(file)]) == 0
    server = Server(tmp_path, database_url)
    server.set_time(expected["time"])
    request.addfinalizer(server.stop)
    server.start()

    for caller in expected["callers"]:
        replies = read_back(server, caller["token"], caller["replies"])
        _allow_for_corrections(caller["replies"], replies)
        assert list(differences(caller["replies"], replies)) == []

    account = expected["account"]
    ok(Visitor(server).post("/sessions", json={"name": account["name"], "password": account["password"]}), 201)
    recovery = {"name": account["name"], "recovery_code": account["recovery_code"], "new_password": PASSWORD}
    player = Visitor(server, ok(Visitor(server).post("/accounts/recovery", json=recovery))["token"])
    won = [
        ok(player.post(f"/games/{id_}/moves", json={"moves": rest})) for id_, rest in expected["winning_moves"].items()
    ]
    assert {game["status"] for game in won} == {"won"}
    contests = {game["origin"]: game["contest"] for game in won}
    assert ok(player.get(f"/dailies/{contests['daily']}/leaderboard"))["me"]["won"]
    race = ok(player.get(f"/races/{contests['race']}"))
    assert (race["status"], race["winner_id"]) == ("running", ok(player.get("/players/me"))["id"])
    for caller in expected["callers"]:
        Visitor(server, caller["token"]).delete(f"/races/{race['id']}/players/me")
    assert ok(player.get(f"/games/{race['game_id']}"))["deck"], "the last finisher ends the embargo"


def test_the_newest_released_database_has_a_value_in_every_column(tmp_path):
    tables = contents(working_copy(RELEASES[-1], tmp_path))
    # Work in hand is gone within moments, so no story can leave it there.
    assert {name for name, rows in tables.items() if not rows} <= {"deletions", "relistings"}
    columns = [
        (name, column, [row._mapping[column] for row in rows])
        for name, rows in tables.items()
        if rows
        for column in next(iter(rows))._fields
        if column not in ("check_at", "upgraded_at")  # only a migration sets the second
    ]
    unused = [f"{name}.{column}" for name, column, values in columns if set(values) == {None}]
    assert unused == [], "Add such records in tests/operations/releases.py, and run it for the new version."


@each_release
def test_a_releases_closed_matches_still_verify(release, start_app, tmp_path):
    server = start_app(f"sqlite:///{working_copy(release, tmp_path)}")
    server.set_time(read_json(release.with_suffix(".json"))["time"] + 30 * DAY)
    dealt = peek(server, select(deals.c.match_id).distinct().where(deals.c.contest_id.is_not(None)))
    assert {klondike_here("verify", server.url, match_id).returncode for (match_id,) in dealt} == {0}
