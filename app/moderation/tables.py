from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from app.db.schema import key, metadata, owned_by, partial_index, required
from app.players.default_names import StoredName

reports = Table(
    "reports",
    metadata,
    key("id"),
    owned_by("player_id", "players.id", index=True),
    owned_by("reporter_id", "players.id", index=True),
    required("reason", Text),
    required("created_at", BigInteger),
    Column("closed_by", Integer),  # the number of the action that closed it
    partial_index("ix_reports_open", "player_id", "created_at", where="closed_by IS NULL"),
)

# The audit log. An entry outlives the people in it, but then names neither.
actions = Table(
    "moderation_actions",
    metadata,
    key("number", Integer),
    required("at", BigInteger),
    required("action", Text),
    required("source", Text),
    Column("moderator_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("contest_id", Text),
    Column("undoes", Integer),
)

# Apart from the log, so that the names go with their player.
renames = Table(
    "moderation_renames",
    metadata,
    key("number", Integer),
    owned_by("player_id", "players.id", index=True),
    required("old_name", StoredName),
    required("new_name", StoredName),
)

choices = Table(
    "scouting_choices",
    metadata,
    key("game_id"),  # no foreign key: a deleted game's choices stay until its contest closes
    required("contest_id", Text),
    required("shown_at", BigInteger, index=True),  # when the game's last unseen card showed
    required("choices", Text),
    Index(None, "contest_id", "shown_at"),
)

invitations = Table(
    "invitations",
    metadata,
    key("id"),
    required("hash", Text, unique=True),
    required("uses", Integer),
    required("used", Integer),
    required("created_at", BigInteger),
    required("expires_at", BigInteger),
)
