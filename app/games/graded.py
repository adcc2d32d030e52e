"""Graded deals, kept ready. Grading takes a second or two, so it is done ahead, and a dealt one is replaced later."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import delete, func, select, update

from app.db.dialects import insert_new
from app.db.transaction import Transaction
from app.games.starter_seeds import KEPT_READY, starter_seeds
from app.games.tables import games, graded_deals
from klondike_engine.blind.deals import Label
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.ruleset import Rules

_RECENT_GAMES = 200


class Shelf(NamedTuple):
    """The deals of one grade under one preset."""

    preset: str
    grade: Label


def shelf_for(rules: Rules, grade: Label) -> Shelf | None:
    """None under house rules that change the play: there are too many of those to keep deals for."""
    return Shelf(rules.preset, grade) if plays_as_preset(rules) else None


def plays_as_preset(rules: Rules) -> bool:
    usual = PRESETS[rules.preset].rules
    return replace(rules, scoring=usual.scoring, timed=usual.timed, undo=usual.undo) == usual


class Taken(NamedTuple):
    seed: str
    dealt_before: bool


def take_seed(tx: Transaction, shelf: Shelf, player_id: str) -> Taken | None:
    """The least dealt of those that the player has not had lately. In a rush one is dealt twice, and nobody waits."""
    on_shelf = select(graded_deals.c.seed).filter_by(**shelf._asdict())
    if tx.scalar(on_shelf.limit(1)) is None:
        _insert(tx, shelf, *starter_seeds(*shelf), times_dealt=1)  # anyone can read them, so they are all replaced
    latest = select(games.c.seed).filter_by(player_id=player_id).order_by(games.c.created_at.desc())
    had = set(tx.scalars(latest.limit(_RECENT_GAMES)))
    seeds = tx.scalars(on_shelf.order_by(graded_deals.c.times_dealt, func.random())).all()
    if not seeds:
        return None
    seed = min(seeds, key=had.__contains__)
    taken = update(graded_deals).filter_by(**shelf._asdict(), seed=seed).returning(graded_deals.c.times_dealt)
    return Taken(seed, tx.scalar(taken.values(times_dealt=graded_deals.c.times_dealt + 1)) != 1)


def emptiest_shelf(tx: Transaction) -> Shelf | None:
    """Of those that have ever been asked for, and lack an undealt deal or more."""
    undealt = func.count().filter(graded_deals.c.times_dealt == 0)
    shelves = select(graded_deals.c.preset, graded_deals.c.grade).group_by(*Shelf._fields)
    return tx.first(Shelf, shelves.having(undealt < KEPT_READY).order_by(undealt, func.random()).limit(1))


def add_seed(tx: Transaction, shelf: Shelf, seed: str, times_dealt: int = 0) -> None:
    """On a full shelf it takes the place of the most dealt."""
    _insert(tx, shelf, seed, times_dealt=times_dealt)
    on_shelf = select(graded_deals.c.seed).filter_by(**shelf._asdict()).order_by(graded_deals.c.times_dealt)
    spare = tx.scalars(on_shelf).all()[KEPT_READY:]
    tx.execute(delete(graded_deals).filter_by(**shelf._asdict()).where(graded_deals.c.seed.in_(spare)))


def _insert(tx: Transaction, shelf: Shelf, *seeds: str, times_dealt: int = 0) -> None:
    if rows := [shelf._asdict() | {"seed": seed, "times_dealt": times_dealt} for seed in seeds]:
        tx.execute(insert_new(tx, graded_deals), rows)
