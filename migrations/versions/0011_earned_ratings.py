"""Whether a race is rated and against whom, when a name was taken, and names that a moderator has fixed."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for table, column in (("matches", "rated"), ("matches", "name_fixed"), ("player_groups", "name_fixed")):
        op.add_column(table, sa.Column(column, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("matches", sa.Column("unrated_reason", sa.Text()))
    # A race that is under way was paired with no checks, and so ends unrated.
    op.execute("UPDATE matches SET rated = true WHERE id IN (SELECT match_id FROM rating_history)")
    for table in ("players", "seats"):
        op.add_column(table, sa.Column("named_at", sa.BigInteger(), nullable=False, server_default="0"))

    with op.batch_alter_table("rating_history") as history:
        history.add_column(sa.Column("opponent_id", sa.Text()))
        history.create_foreign_key(
            "fk_rating_history_opponent_id", "players", ["opponent_id"], ["id"], ondelete="SET NULL"
        )
    op.create_index("ix_rating_history_opponent_id", "rating_history", ["opponent_id"])
    op.execute(
        "UPDATE rating_history SET opponent_id = (SELECT min(seats.player_id) FROM seats "
        "WHERE seats.match_id = rating_history.match_id AND seats.player_id <> rating_history.player_id)"
    )
    unlisted = sa.text("league IS NULL")
    op.create_index("ix_results_unlisted", "results", ["contest_id"], sqlite_where=unlisted, postgresql_where=unlisted)
