from sqlalchemy import BigInteger, Boolean, Column, Integer, Table, Text, false

from app.db.schema import key, metadata, owned_by, partial_index, required
from app.players.default_names import StoredName

players = Table(
    "players",
    metadata,
    key("id"),
    required("name", StoredName),
    required("name_key", Text, index=True),  # the name as it is compared
    Column("password_hash", Text),  # null for a guest
    Column("recovery_hash", Text),
    required("bot", Boolean),
    Column("house_level", Integer),
    required("banned", Boolean),
    Column("moderator", Boolean, nullable=False, server_default=false()),
    required("created_at", BigInteger, index=True),
    Column("language", Text),
    Column("time_zone", Text),
    Column("first_time_zone", Text),  # it dates the results from before any was set
    Column("check_at", BigInteger),  # when to see whether this guest ever played
    partial_index("uq_players_account_name", "name_key", where="password_hash IS NOT NULL", unique=True),
    partial_index("ix_players_check_at", "check_at", where="check_at IS NOT NULL"),
)

tokens = Table(
    "tokens",
    metadata,
    key("hash"),
    required("id", Text, unique=True),
    owned_by("player_id", "players.id", index=True),
    required("kind", Text),
    Column("label", Text),
    required("created_at", BigInteger),
)
