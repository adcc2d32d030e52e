"""The dates on which a server ran, the day of an attempt that was not won, public seeds, and nameless choices."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

# How the starter seeds of 0.2.0 begin.
_STARTERS = """
771c08666e cd005de262 dc77dfc0c0 2484dd8b50 04afda88c4 4c5f370bbb d1b395564b 6e7f09dcb9 9e3bc21345 2e508ae095
18a3aea4ef 39dcc4cfd6 69276feb3b 194550f194 a6e58e088e d862777a87 34b1bb4a43 7d140eb0bb 04fca61d76 846ab73ceb
6c5ec10f2e 44c4883b6e f6441a4567 481af95e8c 0fd3632b23 dab4a30589 2d0a65b07c cd01d85104 a2c524e04b 1597f7fc14
da32287b67 19cc14a2d1 1839ff12e8 78f6987b20 9a3ea7d288 97cb70ad13 210c8ca579 8ec076af9b adcec1944c 70f5bb3969
710401075d 19778e6d11 b0a9ec9dd1 48396536eb bce662337a d23bcd9ed4 be809ec0a8 c850b6f27d a244dba51d 2c4e7ce6ee
e069f9250f 79b40a4a4d 645485925f 6bb4b34951 47d578b2c2 ac8f681bcb f04a119208 72840966ba e057ff67ab b2e78868da
5081f2f393 47eb4382e9 aca6f8c3c3 32c952e6f2 7a6433d38c 0d9c6a5132 140e6213df 1bb6ea660c 284c199bb0 2bc0d547b4
63c6d43504 43142f151a 9cfb38e211 e86550ad15 8bf4468b29 11c8b8a977 005d95d8a5 d6148ca266 1afbae9ce6 332a57765a
e4be6eded2 7c0f577c60 c4b720bfd2 d66f339643 6559d1a4fd 91f2645a3d 6f05828567 05db5822a7 ab70eddeda cc7c7dab53
432cd53909 04a21dae8f 99919dd70f 6705ac0aaf 7edfef9291 3a8f13b226 22a43febf6 8b635c7401 75cc7906d3 429c641952
fbec8f292e c092bf176e c6a6d4d642 71294271a2 efd48a1b68 8c2b5e9698 0a54aa0df2 381aac6b0f 9b5ee608d5 289a93ac44
b2961789e4 57001430c7 52cfa5d627 81fede2c74 db04f00954 dfbf861216 8e0bc9a75e d7255eacef 4cb0a0a556 8815d5a3de
edc170d70a 41d53af136 ee2de05b27 9cac12ef01 55f868bc6b 1dccaf0b98 4f4fcf962e cd41c3f05d 58dd2d4ffd 74553cf082
b68bc8c4c8 83dbc67483 dcb419551b f96d5a2256 46d78f4b73 e52eb1622e b25f491bc1 e4ca6c8a01 48d7807f5a 1f16d12c7c
77b182cef1 5c913d7dba 3cd6af50bd 3b8a783813 3812d7513e 63fb7fec6b d874695cb1 c0e073e366 e32768eba9 24adc0c026
c134861690 89201412a2 8ca2a4657d 7beae9422b 51b87505bb e44359acf1 2a7d25859d cc82e1ca6d f014d00082 331a65ecdf
"""

_results = sa.table(
    "results",
    *map(sa.column, ("contest_id", "player_id", "finished_at", "elapsed_ms")),
    sa.column("won", sa.Boolean),
    sa.column("local_date", sa.Date),
)
_players = sa.table("players", *map(sa.column, ("id", "time_zone", "first_time_zone")))


def upgrade() -> None:
    op.add_column("clock_mark", sa.Column("leapt_at", sa.BigInteger()))
    op.create_table(
        "served_dates",
        sa.Column("date", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("date", name="pk_served_dates"),
    )
    # A date on which nobody began a daily was excused, and stays so.
    op.execute(
        "INSERT INTO served_dates SELECT DISTINCT board_date FROM contests WHERE board_date IS NOT NULL "
        "AND (finishers > 0 OR EXISTS (SELECT 1 FROM games WHERE games.contest = contests.id))"
    )
    with op.batch_alter_table("scouting_choices") as choices:
        choices.drop_constraint("fk_scouting_choices_game_id", type_="foreignkey")
    _mark_starters()
    _redate_attempts()


def _mark_starters() -> None:
    """Some had a stale grade, so they all leave the shelves. An empty shelf takes this release's."""
    op.add_column("games", sa.Column("dealt_before", sa.Boolean(), nullable=False, server_default=sa.false()))
    is_starter = sa.func.substr(sa.column("seed"), 1, 10).in_(_STARTERS.split())
    games = sa.table("games", sa.column("dealt_before", sa.Boolean))
    op.execute(games.update().where(is_starter, sa.column("seed_is_secret", sa.Boolean)).values(dealt_before=True))
    op.execute(sa.table("graded_deals").delete().where(is_starter))


def _redate_attempts() -> None:
    """The zone that was then set is not stored. It is taken to be the latest known one that gives the stored date."""
    connection, results = op.get_bind(), _results.c
    dated = sa.select(_results, _players).join(_players, _players.c.id == results.player_id)
    for row in connection.execute(dated.where(~results.won, results.local_date.is_not(None))).all():
        zones = (zone for zone in (row.time_zone, row.first_time_zone) if zone)
        zone = next((zone for zone in zones if _date_in(zone, row.finished_at) == row.local_date), None)
        if zone and (began := _date_in(zone, row.finished_at - row.elapsed_ms)) != row.local_date:
            theirs = _results.update().filter_by(contest_id=row.contest_id, player_id=row.player_id)
            connection.execute(theirs.values(local_date=began))


def _date_in(zone: str, instant: int) -> date:
    return datetime.fromtimestamp(instant / 1000, UTC).astimezone(ZoneInfo(zone)).date()
