"""The face-down cards that a lane shows, and a player's games by deal."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("games", sa.Column("face_down", sa.Integer()))
    is_over = sa.text("finished_at IS NOT NULL")
    op.create_index(
        "ix_games_deck_player_id", "games", ["deck", "player_id"], sqlite_where=is_over, postgresql_where=is_over
    )
