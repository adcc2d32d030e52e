"""Matches that the site starts at a set time, and the final places in them."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("matches", sa.Column("starts_at", sa.BigInteger()))
    op.add_column("matches", sa.Column("awaits_places", sa.Boolean(), nullable=False, server_default=sa.false()))
    for name, condition in (("starts_at", "starts_at IS NOT NULL"), ("awaits_places", "awaits_places")):
        where = sa.text(condition)
        op.create_index(f"ix_matches_{name}", "matches", ["starts_at"], sqlite_where=where, postgresql_where=where)
    for column, kind in (("rank", sa.Integer()), ("points", sa.Integer()), ("established", sa.Boolean())):
        op.add_column("seats", sa.Column(column, kind))
