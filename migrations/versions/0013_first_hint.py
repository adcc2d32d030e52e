"""A game knows when its first hint was taken."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("games", sa.Column("first_hint_version", sa.Integer()))
    # When an earlier hint came is not known, so it counts from the start, as it did.
    op.execute("UPDATE games SET first_hint_version = 0 WHERE hints > 0")
