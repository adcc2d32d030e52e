"""What a kind of match means becomes columns, a seat gets a state, and a default name is stored as its number."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_IS_RACE = "kind IN ('race', 'quick')"
_RUN_BY = (
    "CASE kind WHEN 'race' THEN 'players' WHEN 'quick' THEN 'server' WHEN 'challenge' THEN 'maker' ELSE 'host' END"
)


def upgrade() -> None:
    _add_required(
        "matches",
        (sa.Column("first_win", sa.Boolean()), _IS_RACE),
        (sa.Column("time_breaks_ties", sa.Boolean()), "kind = 'race'"),
        (sa.Column("run_by", sa.Text()), _RUN_BY),
        (sa.Column("min_players", sa.Integer()), f"CASE WHEN {_IS_RACE} THEN 2 ELSE 1 END"),
        (sa.Column("late_join", sa.Boolean()), f"NOT {_IS_RACE}"),
    )
    _add_required("seats", (sa.Column("state", sa.Text()), "CASE WHEN present THEN 'seated' ELSE 'left' END"))
    with op.batch_alter_table("seats") as seats:
        seats.drop_column("present")

    # The form for joining a match sent a guest's default name back as if it had been typed.
    own_name = "(SELECT name FROM players WHERE id = player_id AND password_hash IS NULL)"
    op.execute(f"UPDATE seats SET name = NULL WHERE name = {own_name} AND {_is_default('name', 'Guest', 5)}")
    undone = "number IN (SELECT number FROM moderation_actions WHERE undoes IS NOT NULL)"
    for word, digits, whose in (("Guest", 5, "password_hash IS NULL"), ("House", 1, "house_level IS NOT NULL")):
        theirs = f"player_id IN (SELECT id FROM players WHERE {whose})"
        for table, column, which in (
            ("players", "name", whose),
            ("moderation_renames", "old_name", theirs),
            ("moderation_renames", "new_name", f"{theirs} AND {undone}"),
        ):
            change = f"UPDATE {table} SET {column} = :mark || substr({column}, 7)"
            statement = sa.text(f"{change} WHERE {which} AND {_is_default(column, word, digits)}")
            op.execute(statement.bindparams(mark=f"\t{word.lower()}:"))


def _is_default(column: str, word: str, digits: int) -> str:
    shape = f"substr({column}, 1, 6) = '{word} ' AND length({column}) = {6 + digits}"
    return f"{shape} AND substr({column}, 7, 1) <> '0' AND ltrim(substr({column}, 7), '0123456789') = ''"


def _add_required(table: str, *columns: tuple[sa.Column[Any], str]) -> None:
    """Each new column comes with the SQL of its value."""
    for column, _ in columns:
        op.add_column(table, column)
    op.execute(f"UPDATE {table} SET " + ", ".join(f"{column.name} = ({value})" for column, value in columns))
    with op.batch_alter_table(table) as batch:
        for column, _ in columns:
            batch.alter_column(column.name, nullable=False)
