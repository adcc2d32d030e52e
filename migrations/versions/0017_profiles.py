"""Profiles, shared games, and the boards of the games without undo, filled from the results that are stored."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

# A daily's ladders are named "2027-01-01/draw3/people/score", and these "2027-01-01/draw3/no-undo/people/score".
_ENTRIES = """
    INSERT INTO ladder_entries (ladder, sort_key, player_id)
    SELECT r.contest_id || '/no-undo' || substr(e.ladder, 17), e.sort_key, e.player_id
    FROM ladder_entries e CROSS JOIN results r
    WHERE r.contest_id = substr(e.ladder, 1, 16) AND r.player_id = e.player_id AND r.undos = 0
"""
_BUCKETS = """
    INSERT INTO ladder_buckets (ladder, first_key, size)
    SELECT ladder, CASE WHEN ahead = 0 THEN :empty ELSE sort_key END,
        CASE WHEN total - ahead < 1536 THEN total - ahead ELSE 1536 END
    FROM (
        SELECT ladder, sort_key, row_number() OVER (PARTITION BY ladder ORDER BY sort_key) - 1 AS ahead,
            count(*) OVER (PARTITION BY ladder) AS total
        FROM ladder_entries WHERE substr(ladder, 17, 9) = '/no-undo/'
    ) numbered
    WHERE ahead % 1536 = 0
"""
_TALLIES = """
    INSERT INTO tallies (board, measure, bin, results)
    SELECT r.contest_id || '/no-undo/' || r.league, '{measure}', {value}, count(*)
    FROM results r JOIN contests c ON c.id = r.contest_id
    WHERE c.board_date IS NOT NULL AND r.league IS NOT NULL AND r.undos = 0 AND {which}
    GROUP BY 1, 3
"""
_MINUTES = "CASE WHEN r.elapsed_ms < 1800000 THEN r.elapsed_ms / 60000 ELSE 30 END"


def upgrade() -> None:
    op.add_column("players", sa.Column("public", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "shared_games",
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("code", name="pk_shared_games"),
        sa.UniqueConstraint("game_id", name="uq_shared_games_game_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_shared_games_game_id", ondelete="CASCADE"),
    )
    op.create_table(
        "rivals",
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("match_id", name="pk_rivals"),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name="fk_rivals_match_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_rivals_player_id", ondelete="CASCADE"),
    )
    op.create_index("ix_rivals_player_id", "rivals", ["player_id"])
    op.execute(_ENTRIES)
    op.execute(sa.text(_BUCKETS).bindparams(sa.bindparam("empty", b"", sa.LargeBinary())))
    op.execute(_TALLIES.format(measure="cards", value="r.cards", which="TRUE"))
    op.execute(_TALLIES.format(measure="minutes", value=_MINUTES, which="r.won"))
