from sqlalchemy import BigInteger, Boolean, Column, Date, Integer, Table, Text

from app.db.schema import key, metadata, owned_by, partial_index, required

contests = Table(
    "contests",
    metadata,
    key("id"),
    required("rules", Text),
    required("deck", Text, index=True),
    Column("seed", Text),
    required("opens_at", BigInteger),
    required("closes_at", BigInteger),
    required("common_start", Boolean),
    required("secret", Boolean),
    Column("seats", Integer),
    Column("board_date", Date),
    required("finishers", Integer),
    partial_index("ix_contests_board_date", "board_date", where="board_date IS NOT NULL"),
)

# No foreign key to the player or the game: ending a game must not wait for a player's row.
results = Table(
    "results",
    metadata,
    owned_by("contest_id", "contests.id", primary_key=True),
    key("player_id", index=True),
    Column("game_id", Text),
    required("finish_number", Integer),
    required("finished_at", BigInteger),
    required("won", Boolean),
    required("cards", Integer),
    required("score", Integer),
    required("moves", Integer),
    required("undos", Integer),
    required("elapsed_ms", BigInteger),
    required("flagged", Boolean),
    required("hidden", Boolean),
    Column("league", Text),
    Column("local_date", Date),
    Column("flag_state", Text),
    Column("finding", Text),
    Column("check_at", BigInteger),
    partial_index("ix_results_flag_state", "flag_state", "finished_at", where="flag_state IS NOT NULL"),
    partial_index("ix_results_unlisted", "contest_id", where="league IS NULL"),
    partial_index("ix_results_check_at", "check_at", where="check_at IS NOT NULL"),
)

# Players who have results that are still to be put on the boards, or taken off.
relistings = Table("relistings", metadata, key("player_id"))
