"""Single sign-on, and the dates whose results were posted to a chat."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "identities",
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("linked_at", sa.BigInteger(), nullable=False),
        sa.Column("signed_in_at", sa.BigInteger(), nullable=False),
        sa.Column("token_id", sa.Text(), nullable=False),
        sa.Column("made_moderator", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("issuer", "subject", name="pk_identities"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_identities_player_id", ondelete="CASCADE"),
    )
    op.create_table(
        "sign_ons",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text()),
        sa.Column("valid_until", sa.BigInteger(), nullable=False),
        sa.Column("subject", sa.Text()),
        sa.Column("name", sa.Text()),
        sa.Column("may_enter", sa.Boolean()),
        sa.Column("moderator", sa.Boolean()),
        sa.PrimaryKeyConstraint("hash", name="pk_sign_ons"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_sign_ons_player_id", ondelete="CASCADE"),
    )
    for table in ("identities", "sign_ons"):
        op.create_index(f"ix_{table}_player_id", table, ["player_id"])
    op.create_table(
        "barred_identities",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_barred_identities"),
    )
    op.create_table(
        "posted_dates",
        sa.Column("date", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("date", name="pk_posted_dates"),
    )
