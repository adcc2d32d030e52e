"""Unranked games of dailies, what trophies ask of a game, and which trophies have been celebrated."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_FOR_TOTALS = """player_id rules origin hints grade status contest opening_moves dealt_before was_paused clock_ms par
    final_moves final_score final_undos finished_at"""


def upgrade() -> None:
    for column in (
        sa.Column("daily", sa.Text()),
        sa.Column("local_date", sa.Date()),
        sa.Column("scout_check_at", sa.BigInteger()),
        sa.Column("grade", sa.Text()),
        sa.Column("final_moves", sa.Integer()),
        sa.Column("par", sa.Integer()),
        sa.Column("review_seen", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("games", column)
    op.execute("UPDATE games SET final_moves = version WHERE finished_at IS NOT NULL")
    # Games from the archive, and retries, were stored with nothing but the daily's deal.
    op.execute(
        "UPDATE games SET daily = (SELECT max(id) FROM contests WHERE deck = games.deck AND rules = games.rules "
        "AND seed = games.seed AND board_date IS NOT NULL AND closes_at <= games.created_at) "
        "WHERE origin IN ('chosen', 'retry') AND deck IN (SELECT deck FROM contests WHERE board_date IS NOT NULL)"
    )
    # A graded deal's seed stays on its shelf until a newer one takes its place.
    op.execute(
        "UPDATE games SET grade = (SELECT max(grade) FROM graded_deals WHERE seed = games.seed) "
        "WHERE origin = 'winnable' AND seed IN (SELECT seed FROM graded_deals)"
    )
    for name, columns, is_set in (
        ("player_id_daily", ["player_id", "daily"], "daily"),
        ("scout_check_at", ["scout_check_at"], "scout_check_at"),
        ("finished", _FOR_TOTALS.split(), "finished_at"),
    ):
        where = sa.text(f"{is_set} IS NOT NULL")
        op.create_index(f"ix_games_{name}", "games", columns, sqlite_where=where, postgresql_where=where)
    op.create_table(
        "celebrations",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("trophy", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "trophy", name="pk_celebrations"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_celebrations_player_id", ondelete="CASCADE"),
    )
