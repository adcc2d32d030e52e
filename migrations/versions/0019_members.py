"""Invitations, tokens with a scope and an expiry, and what the host's help needs to know of a player."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("scope", sa.Text(), nullable=False, server_default="all"))
    op.add_column("tokens", sa.Column("expires_at", sa.BigInteger()))
    op.add_column("players", sa.Column("seen_at", sa.BigInteger()))
    op.add_column("players", sa.Column("upgraded_at", sa.BigInteger()))
    mark = op.get_bind().scalar(sa.text("SELECT at FROM clock_mark")) or 0
    op.execute(sa.text("UPDATE players SET upgraded_at = :now").bindparams(now=max(mark, int(time.time() * 1000))))
    op.add_column("players", sa.Column("reset_at", sa.BigInteger()))
    op.add_column("players", sa.Column("reset_used", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "invitations",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("uses", sa.Integer(), nullable=False),
        sa.Column("used", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_invitations"),
        sa.UniqueConstraint("hash", name="uq_invitations_hash"),
    )
