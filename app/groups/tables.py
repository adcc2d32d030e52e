from sqlalchemy import BigInteger, Table, Text

from app.db.schema import flag, key, metadata, owned_by, required

groups = Table(
    "player_groups",
    metadata,
    key("id"),
    required("name", Text),
    flag("name_fixed"),  # by a moderator
    owned_by("owner_id", "players.id", index=True),
    required("invite", Text, unique=True),
    required("created_at", BigInteger),
)

members = Table(
    "group_members",
    metadata,
    owned_by("group_id", "player_groups.id", primary_key=True),
    owned_by("player_id", "players.id", primary_key=True, index=True),
    required("joined_at", BigInteger),
)
