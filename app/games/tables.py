from sqlalchemy import BigInteger, Boolean, Column, Date, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from app.db.schema import flag, key, metadata, owned_by, partial_index, required

# All that a record reads. The first four are what it groups by.
_FOR_TOTALS = """rules origin hints grade status contest opening_moves dealt_before was_paused clock_ms par
    final_moves final_score final_undos finished_at"""

# A move changes no indexed column here, which keeps it cheap. That is why `final_moves` repeats `version`.
games = Table(
    "games",
    metadata,
    key("id"),
    owned_by("player_id", "players.id"),
    required("rules", Text),
    required("deck", Text),
    Column("setup", Text),  # of a puzzle: the moves from the deal to version 0
    Column("seed", Text),
    required("seed_is_secret", Boolean),
    flag("dealt_before"),  # so that others may know its cards
    required("origin", Text),
    Column("contest", Text, ForeignKey("contests.id")),
    Column("daily", Text),  # the contest of the daily that it plays unranked
    Column("local_date", Date),  # of a further try's end, in the time zone that its player had then set
    Column("scout_check_at", BigInteger),  # when the check for scouting is to take in this further try
    Column("grade", Text),  # if it was dealt by grade
    Column("par", Integer),  # as its review found
    flag("review_seen"),  # or the notice of it was dismissed
    required("status", Text),
    required("version", Integer),
    Column("opening_moves", Integer, nullable=False, server_default="0"),  # already made when the game began
    required("cards", Integer),
    Column("face_down", Integer),  # null if its last move was made before this was kept
    Column("final_moves", Integer),
    Column("final_score", Integer),
    Column("final_undos", Integer),
    required("hints", Integer),
    Column("first_hint_version", Integer),  # how many moves had been made by then
    required("was_paused", Boolean),
    required("clock_ms", BigInteger),  # time played before `clock_since`
    Column("clock_since", BigInteger),  # null while the clock is stopped
    required("created_at", BigInteger, index=True),
    required("active_at", BigInteger),
    Column("finished_at", BigInteger),
    Column("opens_at", BigInteger),
    Column("deadline", BigInteger),
    Column("check_at", BigInteger),  # the game cannot expire before this; null once it is over
    Index(None, "player_id", "created_at", "id"),
    partial_index("ix_games_check_at", "check_at", where="check_at IS NOT NULL"),
    partial_index("ix_games_player_id_check_at", "player_id", "check_at", where="check_at IS NOT NULL"),
    partial_index("ix_games_contest_check_at", "contest", "check_at", where="check_at IS NOT NULL"),
    partial_index("ix_games_player_id_daily", "player_id", "daily", where="daily IS NOT NULL"),
    partial_index("ix_games_finished", "player_id", *_FOR_TOTALS.split(), where="finished_at IS NOT NULL"),
    partial_index("ix_games_deck_player_id", "deck", "player_id", where="finished_at IS NOT NULL"),
    partial_index("ix_games_scout_check_at", "scout_check_at", where="scout_check_at IS NOT NULL"),
    partial_index("uq_games_one_attempt", "contest", "player_id", where="contest IS NOT NULL", unique=True),
)

moves = Table(
    "moves",
    metadata,
    owned_by("game_id", "games.id", primary_key=True),
    key("number", Integer),
    required("move", Text),
    required("elapsed_ms", BigInteger),
    sqlite_with_rowid=False,
)

shared_games = Table(
    "shared_games",
    metadata,
    key("code"),
    owned_by("game_id", "games.id"),
    required("created_at", BigInteger),
    UniqueConstraint("game_id"),
)

graded_deals = Table(
    "graded_deals",
    metadata,
    key("preset"),
    key("grade"),
    key("seed"),
    required("times_dealt", Integer),
)
