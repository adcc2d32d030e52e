from sqlalchemy import BigInteger, Boolean, Column, Integer, Table, Text

from app.db.schema import flag, key, metadata, owned_by, partial_index, required
from app.players.default_names import StoredName

players = Table(
    "players",
    metadata,
    key("id"),
    required("name", StoredName),
    required("name_key", Text, index=True),  # the name as it is compared
    Column("named_at", BigInteger, nullable=False, server_default="0"),  # of two namesakes, the earlier keeps the name
    Column("password_hash", Text),  # null for a guest
    Column("recovery_hash", Text),
    required("bot", Boolean),
    Column("house_level", Integer),
    required("banned", Boolean),
    flag("moderator"),
    flag("public"),  # their profile shows more than the boards do
    required("created_at", BigInteger, index=True),
    Column("language", Text),
    Column("time_zone", Text),
    Column("first_time_zone", Text),  # it dates the results from before any was set
    Column("settings", Text),  # a JSON object, which only the pages look into
    Column("seen_at", BigInteger),  # the start of the last day on which they came back
    Column("upgraded_at", BigInteger),  # if they are from a release that noted no visits: when that ended
    Column("reset_at", BigInteger),  # see resets.py
    flag("reset_used"),
    Column("check_at", BigInteger),  # when to see whether this guest ever played
    partial_index("uq_players_account_name", "name_key", where="password_hash IS NOT NULL", unique=True),
    partial_index("ix_players_check_at", "check_at", where="check_at IS NOT NULL"),
    partial_index("ix_players_moderators", "id", where="moderator"),
)

tokens = Table(
    "tokens",
    metadata,
    key("hash"),
    required("id", Text, unique=True),
    owned_by("player_id", "players.id", index=True),
    required("kind", Text),
    Column("label", Text),
    Column("scope", Text, nullable=False, server_default="all"),
    Column("expires_at", BigInteger),
    required("created_at", BigInteger),
)

# A code that signs in another device. It goes with the token that asked for it.
device_links = Table(
    "device_links",
    metadata,
    key("hash"),
    owned_by("player_id", "players.id", index=True),
    owned_by("token_id", "tokens.id", index=True),
    required("valid_until", BigInteger),
    required("used", Boolean),
)

identities = Table(
    "identities",
    metadata,
    key("issuer"),
    key("subject"),
    owned_by("player_id", "players.id", index=True),
    required("linked_at", BigInteger),
    required("signed_in_at", BigInteger),
    required("token_id", Text),  # the session that signed in then
    required("made_moderator", Boolean),  # by the provider's groups, rather than by the operator
)

# Of a player who was deleted while banned.
barred_identities = Table("barred_identities", metadata, key("hash"), required("expires_at", BigInteger))

# What a moderator took from a player, who cannot take it back.
replaced_names = Table(
    "replaced_names",
    metadata,
    owned_by("player_id", "players.id", primary_key=True),
    key("name_key", index=True),
    required("signs_in", Boolean),  # it was their account's name, and still leads to it
)

notices = Table(
    "notices",
    metadata,
    key("id"),
    owned_by("player_id", "players.id", index=True),
    required("number", Integer),  # orders one player's
    required("created_at", BigInteger),
    required("kind", Text),
    Column("name", StoredName),
    Column("old_name", StoredName),
    Column("contest_id", Text),
)
