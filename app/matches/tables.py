from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from app.db.schema import flag, key, metadata, owned_by, partial_index, required

matches = Table(
    "matches",
    metadata,
    key("id"),
    required("kind", Text),
    required("run_by", Text),
    required("first_win", Boolean),
    required("time_breaks_ties", Boolean),
    required("min_players", Integer),
    required("late_join", Boolean),
    Column("code", Text, unique=True),
    Column("name", Text),
    flag("name_fixed"),  # by a moderator
    required("pace", Text),
    required("ranked_by", Text),
    Column("best", Integer),
    required("seats", Integer),
    Column("minutes", Integer),
    required("locked", Boolean),
    Column("host_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    required("host_seen_at", BigInteger),
    required("created_at", BigInteger),
    Column("rematch_id", Text),
    Column("group_id", Text, index=True),  # no foreign key: a match outlives its group
    required("maker_marks", Text),
    flag("rated"),
    Column("unrated_reason", Text),
    required("awaits_rating", Boolean),  # a quick race, until it is rated or over
    Column("starts_at", BigInteger),  # of an arena
    flag("awaits_places"),  # until its seats have the final ones
    partial_index("ix_matches_starts_at", "starts_at", where="starts_at IS NOT NULL"),
    partial_index("ix_matches_awaits_places", "starts_at", where="awaits_places"),
    partial_index("ix_matches_awaits_rating", "created_at", where="awaits_rating"),
)

deals = Table(
    "match_deals",
    metadata,
    owned_by("match_id", "matches.id", primary_key=True),
    key("number", Integer),
    required("rules", Text),
    Column("contest_id", Text),  # null until a live deal is started
    partial_index("ix_match_deals_unstarted", "match_id", where="contest_id IS NULL"),
)

seats = Table(
    "seats",
    metadata,
    owned_by("match_id", "matches.id", primary_key=True),
    owned_by("player_id", "players.id", primary_key=True, index=True),
    required("number", Integer),
    Column("name", Text),  # in place of the player's own
    Column("named_at", BigInteger, nullable=False, server_default="0"),  # of two namesakes, the earlier keeps the name
    required("state", Text),
    Column("rank", Integer),  # this and the rest, once an arena is over
    Column("points", Integer),
    Column("established", Boolean),  # whether they were then, and played in it
)

# Whom a match's host has challenged to it.
rivals = Table(
    "rivals",
    metadata,
    owned_by("match_id", "matches.id", primary_key=True),
    owned_by("player_id", "players.id", index=True),
    required("dismissed", Boolean),
)

house_games = Table(
    "house_games",
    metadata,
    owned_by("match_id", "matches.id", primary_key=True),
    key("number", Integer),
    key("player_id"),
    required("contest_id", Text),
    required("live", Boolean),
    Column("plan", Text),  # every move with its time; null until it is worked out
    required("due_at", BigInteger, index=True),
)
