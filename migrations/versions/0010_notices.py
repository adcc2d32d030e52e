"""Notices for players, and the names that moderators have replaced."""

import unicodedata

import regex
import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_INVISIBLE = regex.compile(r"[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]")
_RENAMES = """SELECT r.player_id, r.old_name, p.name, p.password_hash IS NOT NULL
FROM moderation_renames r JOIN players p ON p.id = r.player_id"""


def upgrade() -> None:
    op.create_table(
        "notices",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("old_name", sa.Text()),
        sa.Column("contest_id", sa.Text()),
    )
    replaced_names = op.create_table(
        "replaced_names",
        sa.Column("player_id", sa.Text(), sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("name_key", sa.Text(), primary_key=True, index=True),
        sa.Column("signs_in", sa.Boolean(), nullable=False),
    )
    only = sa.text("moderator")
    op.create_index("ix_players_moderators", "players", ["id"], sqlite_where=only, postgresql_where=only)

    rows = {
        (player_id, _key(old)): {"player_id": player_id, "name_key": _key(old), "signs_in": bool(is_account)}
        for player_id, old, name, is_account in op.get_bind().execute(sa.text(_RENAMES))
        if _key(old) != _key(name) and not old.startswith("\t")  # a tab marks a default name
    }
    op.bulk_insert(replaced_names, list(rows.values()))


def _key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(_INVISIBLE.sub("", folded).split())
