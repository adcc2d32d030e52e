from sqlalchemy import BigInteger, Boolean, Column, Float, ForeignKey, Index, Integer, Table, Text, true

from app.db.schema import key, metadata, owned_by, partial_index, required

puzzles = Table(
    "puzzles",
    metadata,
    key("id"),
    Column("owner_id", Text, ForeignKey("players.id", ondelete="CASCADE")),  # set if it is from that player's game
    required("puzzle", Text),  # as the engine writes one
    Column("theme", Text),  # its trap's; null while its themes are still those that 0.2.0 gave it
    required("mu", Float),
    required("sigma", Float),
    partial_index("ix_puzzles_public", "mu", where="owner_id IS NULL"),
    partial_index("ix_puzzles_owner_id", "owner_id", where="owner_id IS NOT NULL"),
)

puzzle_players = Table(
    "puzzle_players",
    metadata,
    owned_by("player_id", "players.id", primary_key=True),
    required("mu", Float),
    required("sigma", Float),
    required("tried", Integer),
    required("solved", Integer),
    required("awaits_search", Boolean),  # their latest lost games are still to be searched for puzzles
    partial_index("ix_puzzle_players_awaits_search", "player_id", where="awaits_search"),
)

puzzle_tries = Table(
    "puzzle_tries",
    metadata,
    owned_by("player_id", "players.id", primary_key=True),
    key("number", Integer),
    owned_by("puzzle_id", "puzzles.id"),
    owned_by("game_id", "games.id", index=True),
    required("begun_at", BigInteger),
    Column("rated", Boolean, nullable=False, server_default=true()),  # not if the player chose its level or theme
    Column("ending", Text),  # null while it is being played
    Column("slip", Text),  # the moves up to the one that lost
    Column("better", Text),  # a win in place of that one
    Column("rating", Integer),  # the player's, afterwards
    Column("change", Integer),
    Index("uq_puzzle_tries_once", "puzzle_id", "player_id", unique=True),
)

puzzle_searches = Table("puzzle_searches", metadata, owned_by("game_id", "games.id", primary_key=True))
