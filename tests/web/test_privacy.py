"""The privacy page names everything that is stored, and the export holds what is stored about a player."""

import re

from app.accounts.export import Export
from app.db.schema import metadata
from app.paths import TEMPLATES
from app.sso.routes import COOKIE as SIGN_ON_COOKIE
from app.web.language import COOKIE as LANGUAGE_COOKIE
from tests.callers import Guest, Visitor, ok

# The tables with rows about one player, and the schemas of the export that hold their columns, by name.
EXPORTED_AS = {
    "players": "ExportedPlayer",
    "tokens": "TokenSummary",
    "device_links": "ExportedLink",
    "identities": "ExportedIdentity",
    "notices": "NoticeView",
    "replaced_names": "Export",
    "games": "ExportedGame",
    "results": "ExportedResult",
    "ratings": "RatingHistory",
    "rating_history": "RatingPoint",
    "player_groups": "ExportedGroup",
    "group_members": "ExportedGroup",
    "seats": "ExportedMatch",
    "rivals": "ExportedChallenge",
    "shared_games": "ShareView",
    "reports": "Report",
    "moderation_actions": "OwnAction",
    "moderation_renames": "OwnAction",
    "puzzle_players": "PuzzleRecord",
    "puzzle_tries": "PuzzleTry",
}
# Every other column of those tables, and each other table that names a player, with its reason.
NOT_BY_NAME = {
    "It is there in another form": """tokens.kind notices.name notices.old_name notices.contest_id
        replaced_names.name_key games.clock_ms games.clock_since games.final_score games.final_undos games.cards
        results.flagged results.flag_state results.finding ratings.mu ratings.sigma group_members.group_id
        seats.match_id seats.state moderation_actions.contest_id moderation_actions.undoes puzzle_players.mu
        puzzle_players.sigma puzzle_tries.ending celebrations games.local_date games.review_seen
        games.final_moves games.face_down device_links.valid_until""",
    "It follows from what is there": """players.name_key replaced_names.signs_in standings ladder_entries
        puzzle_tries.slip puzzle_tries.better games.grade games.par""",
    "It serves only to judge a puzzle, whose result is there": "games.first_hint_version",
    "It serves only to withdraw a code with the token that asked for it": "device_links.token_id",
    "It serves only a sign-in of the last few minutes": "identities.token_id sign_ons",
    "It only orders rows": """notices.number rating_history.number seats.number moderation_actions.number
        moderation_renames.number puzzle_tries.number""",
    "It is a secret, or the hash of one": """players.password_hash players.recovery_hash tokens.hash
        player_groups.invite games.setup games.seed_is_secret device_links.hash""",
    "It is about others, or shared with them": """games.opens_at rating_history.opponent_id reports.closed_by
        moderation_actions.source moderation_actions.moderator_id player_groups.created_at player_groups.name_fixed
        games.dealt_before players.upgraded_at matches house_games puzzles""",
    "It is work that the server has still to do": """players.check_at games.check_at results.check_at
        puzzle_players.awaits_search deletions relistings games.scout_check_at""",
}
_NAMES_A_PLAYER = {"player_id", "owner_id", "host_id", "reporter_id"}


def covered(kind):
    page = (TEMPLATES / "privacy.html").read_text(encoding="utf-8")
    return set(re.findall(rf"{kind}:(\w+)", " ".join(re.findall(r'data-covers="([^"]*)"', page))))


def test_every_table_has_its_line(server):
    assert covered("table") == set(metadata.tables)


def test_every_cookie_has_its_line(server):
    assert covered("cookie") == {*Visitor(server).post("/players").cookies, LANGUAGE_COOKIE, SIGN_ON_COOKIE}


def test_every_column_of_a_player_has_its_line(server):
    assert covered("player") == set(metadata.tables["players"].columns.keys())


def test_every_column_about_a_player_is_exported_or_has_a_reason_not_to_be(server):
    schema = Export.model_json_schema()
    fields = {name: set(each.get("properties", ())) for name, each in (schema["$defs"] | {"Export": schema}).items()}
    missing = set()
    for name, table in metadata.tables.items():
        columns = set(table.columns.keys())
        if name in EXPORTED_AS:
            missing |= {f"{name}.{column}" for column in columns - fields[EXPORTED_AS[name]] - _NAMES_A_PLAYER}
        elif columns & _NAMES_A_PLAYER:
            missing.add(name)
    assert missing == set(" ".join(NOT_BY_NAME.values()).split())


def test_the_export_has_both_time_zones_and_where_the_player_has_been(server):
    server.fresh_day()
    player = Guest(server)
    for zone in ("Asia/Tokyo", "Europe/Paris"):
        ok(player.patch("/players/me", json={"time_zone": zone}))
    game = player.resign(player.begin_daily())
    group = ok(player.post("/groups", json={"name": "Club"}), 201)
    ok(player.post("/races"), 201)
    export = ok(player.get("/players/me/export"))
    assert (export["player"]["first_time_zone"], export["player"]["time_zone"]) == ("Asia/Tokyo", "Europe/Paris")
    assert [(each["game_id"], each["hidden"]) for each in export["results"]] == [(game["id"], False)]
    assert [each["joined_at"] for each in export["groups"]] == [group["created_at"]]
    assert [(each["host"], each["seat"]) for each in export["matches"]] == [(True, "seated")]
    assert len(export["sessions"]) == 1
