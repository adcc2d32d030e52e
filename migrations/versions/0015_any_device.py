"""Settings that follow a player, codes for a second device, and puzzles chosen by level or theme."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("players", sa.Column("settings", sa.Text()))
    op.create_table(
        "device_links",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("token_id", sa.Text(), nullable=False),
        sa.Column("valid_until", sa.BigInteger(), nullable=False),
        sa.Column("used", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_device_links"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_device_links_player_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["token_id"], ["tokens.id"], name="fk_device_links_token_id", ondelete="CASCADE"),
    )
    for column in ("player_id", "token_id"):
        op.create_index(f"ix_device_links_{column}", "device_links", [column])
    op.add_column("puzzles", sa.Column("theme", sa.Text()))
    op.add_column("puzzle_tries", sa.Column("rated", sa.Boolean(), nullable=False, server_default=sa.true()))
