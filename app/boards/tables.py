"""All of these follow from the results. They make boards cheap to read."""

from sqlalchemy import BigInteger, Column, Float, ForeignKey, Integer, LargeBinary, Table, Text

from app.db.schema import key, metadata, owned_by, required

standings = Table(
    "standings",
    metadata,
    key("ladder"),
    key("player_id"),
    required("points", Integer),
    required("played", Integer),
    required("won", Integer),
    required("elapsed_ms", BigInteger),
    sqlite_with_rowid=False,
)

tallies = Table(
    "tallies",
    metadata,
    key("board"),
    key("measure"),
    key("bin", Integer),
    required("results", Integer),
    sqlite_with_rowid=False,
)

ladder_entries = Table(
    "ladder_entries",
    metadata,
    key("ladder"),
    key("sort_key", LargeBinary),
    required("player_id", Text),
    sqlite_with_rowid=False,
)

ladder_buckets = Table(
    "ladder_buckets",
    metadata,
    key("ladder"),
    key("first_key", LargeBinary),
    required("size", Integer),
    sqlite_with_rowid=False,
)

ratings = Table(
    "ratings",
    metadata,
    owned_by("player_id", "players.id", primary_key=True),
    required("mu", Float),
    required("sigma", Float),
    required("races", Integer),
)

rating_history = Table(
    "rating_history",
    metadata,
    owned_by("player_id", "players.id", primary_key=True),
    key("number", Integer),
    required("match_id", Text),
    Column("opponent_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    required("at", BigInteger),
    required("rating", Integer),
    required("change", Integer),
)
