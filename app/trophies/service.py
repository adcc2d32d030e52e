"""Working out a player's trophies, and celebrating each once."""

from collections.abc import Iterator
from typing import get_args

from sqlalchemy import select

from app.clock import date_of, rfc3339
from app.dailies.days import DAILY_RULES
from app.dailies.queries import Measures, measures_of_dailies
from app.db.dialects import insert_new
from app.db.transaction import Transaction
from app.games.graded import plays_as_preset
from app.games.totals import FairWins, fair_wins
from app.matches.arena_results import podiums_of
from app.players.service import lock_player
from app.rulebook.encoding import decode_rules
from app.trophies.months import months_of
from app.trophies.schemas import Kind, Level, Trophy
from app.trophies.tables import celebrations


def read_trophies(tx: Transaction, player_id: str) -> list[Trophy]:
    """Newest first."""
    celebrated = _celebrated(tx, player_id)
    earned = [*_for_months(tx, player_id), *_for_wins(tx, player_id), *_for_arenas(tx, player_id)]
    found = sorted(earned, key=lambda each: each[0], reverse=True)
    return [trophy.model_copy(update={"celebrated": trophy.key in celebrated}) for _, trophy in found]


def celebrated_by_another(tx: Transaction, player_id: str, other_id: str) -> list[Trophy]:
    """Those that came with a guest's games are no news."""
    seen = _celebrated(tx, other_id)
    return [trophy for trophy in read_trophies(tx, player_id) if trophy.key in seen] if seen else []


def _celebrated(tx: Transaction, player_id: str) -> set[str]:
    return set(tx.scalars(select(celebrations.c.trophy).filter_by(player_id=player_id)))


def celebrate(tx: Transaction, player_id: str, trophies: list[Trophy]) -> list[Trophy]:
    """Returns those that no other request has celebrated first."""
    lock_player(tx, player_id)
    first = insert_new(tx, celebrations).returning(celebrations.c.trophy)
    keys = set(tx.scalars(first, [{"player_id": player_id, "trophy": trophy.key} for trophy in trophies]))
    return [trophy.model_copy(update={"celebrated": True}) for trophy in trophies if trophy.key in keys]


def _for_months(tx: Transaction, player_id: str) -> Iterator[tuple[int, Trophy]]:
    for month in months_of(tx, player_id):
        if earned := month.earned(date_of(tx.now)):
            level, at = earned
            yield at, Trophy(kind="month", level=level, period=month.period, earned_at=rfc3339(at))


def _for_arenas(tx: Transaction, player_id: str) -> Iterator[tuple[int, Trophy]]:
    for match_id, rank, at in podiums_of(tx, player_id):
        yield at, Trophy(kind="arena", level=get_args(Level)[-rank], match_id=match_id, earned_at=rfc3339(at))


def _for_wins(tx: Transaction, player_id: str) -> Iterator[tuple[int, Trophy]]:
    dailies = measures_of_dailies(tx)
    first_at: dict[tuple[Kind, str | None], int] = {}
    for wins in fair_wins(tx, player_id):
        for feat in _feats(wins, dailies.get(wins.daily or "", Measures(wins.grade, wins.par))):
            first_at.setdefault(feat, wins.first_at)
    for (kind, rules), at in first_at.items():
        yield at, Trophy(kind=kind, rules=rules, earned_at=rfc3339(at))


def _feats(wins: FairWins, deal: Measures) -> Iterator[tuple[Kind, str | None]]:
    """House rules earn nothing, since they can make any deal easy."""
    if not plays_as_preset(rules := decode_rules(wins.rules)):
        return
    yield "game", rules.preset
    if wins.without_undo:
        yield "no_undo", None
    if deal.grade == "fiendish":
        yield "fiendish", None
    # Under other rules the search for par is weak enough to leave the player's own line as the shortest known.
    if rules.preset in DAILY_RULES and wins.moves and deal.par and wins.moves <= deal.par:
        yield "par", None
