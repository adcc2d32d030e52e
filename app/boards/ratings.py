"""Ratings, by openskill's Plackett-Luce model: the scale that puzzles use too, and those from quick races.

Anyone can make identities and have them lose, but nobody can make the house lose. So the house sets a rating, and all
other opponents together can add only so much to it.
"""

import json
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy import func, insert, select

from app.boards.schemas import RatedPlayer, RatingHistory, RatingPoint
from app.boards.tables import rating_history, ratings
from app.clock import DAY
from app.db.dialects import insert_or_change, take_lock
from app.db.transaction import Transaction, select_fields
from app.players.queries import LISTED_ACCOUNTS, Player, find_players, get_player
from app.players.schemas import PlayerBadge
from app.players.service import HOUSE_PLAYERS
from app.schemas import Json

PROVISIONAL_RESULTS = 10
_HISTORY_SHOWN = 200
_FIRST_SHOWN, _POINTS_A_UNIT = 1500, 40
_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        """On the scale that chess players know."""
        return round(_FIRST_SHOWN + _POINTS_A_UNIT * (self.mu - _MODEL.mu))

    @staticmethod
    def shown_as(rating: int, sigma: float) -> "Skill":
        return Skill(_MODEL.mu + (rating - _FIRST_SHOWN) / _POINTS_A_UNIT, sigma)


def rated(before: Iterable[Skill], ranks: Iterable[int]) -> list[Skill]:
    """The skills after one result. A lower rank is better, and equal ranks are a draw."""
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in before], ranks=list(map(float, ranks)))
    return [Skill(after.mu, after.sigma) for [after] in teams]


def rating_gap(score: float, sigma: float) -> int:
    """How far above its opponent the model puts someone who takes this share of the points."""
    return round(_POINTS_A_UNIT * math.sqrt(2 * (sigma**2 + _MODEL.beta**2)) * math.log(score / (1 - score)))


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def shown(self) -> int:
        return self.skill.shown

    def fields(self) -> Json:
        return {"rating": self.shown, "races": self.races, "provisional": self.races < PROVISIONAL_RESULTS}


# No race changes them, which anchors the scale. `python -m bench.remake` measures them.
HOUSE_RATINGS_FILE = Path(__file__).with_name("house_ratings.json")
HOUSE_RATINGS: dict[str, dict[int, int]] = {
    preset: {int(level): rating for level, rating in levels.items()}
    for preset, levels in json.loads(HOUSE_RATINGS_FILE.read_bytes())["ratings"].items()
}
HOUSE_SIGMA = 2
RATED_PRESETS = tuple(HOUSE_RATINGS)
MOST_ABOVE_THE_HOUSE = 400
MOST_FROM_PEOPLE = 100
DAYS_TO_BE_ESTABLISHED = 5

_RATINGS = select_fields(ratings, Rating._fields)
_AGAINST_THE_HOUSE = func.coalesce(rating_history.c.opponent_id, "").in_(HOUSE_PLAYERS)


def _rating_of(tx: Transaction, player_id: str) -> Rating:
    return tx.first(Rating, _RATINGS.filter_by(player_id=player_id)) or Rating()


def nearest_house_level(tx: Transaction, player_id: str, preset: str) -> int:
    shown, house = _rating_of(tx, player_id).shown, HOUSE_RATINGS.get(preset, HOUSE_RATINGS["draw3"])
    return min(house, key=lambda level: abs(house[level] - shown))


def is_established(tx: Transaction, player: Player) -> bool:
    """It takes real play over several days, which neither resigning nor waiting can stand in for."""
    if player.guest or _rating_of(tx, player.id).races < PROVISIONAL_RESULTS:
        return False
    gains = select(rating_history.c.at).filter_by(player_id=player.id).where(rating_history.c.change > 0)
    return len({at // DAY for at in tx.scalars(gains.where(_AGAINST_THE_HOUSE))}) >= DAYS_TO_BE_ESTABLISHED


def count_meetings(tx: Transaction, player_id: str, opponent_id: str, since: int) -> int:
    met = select(func.count()).select_from(rating_history).filter_by(player_id=player_id, opponent_id=opponent_id)
    return tx.execute(met.where(rating_history.c.at > since)).scalar_one()


def rate_race(tx: Transaction, match_id: str, preset: str, ranks: Mapping[Player, int]) -> None:
    """For a race of two."""
    take_lock(tx, "ratings")
    before = {player: _rating_in(tx, player, preset) for player in ranks}
    after = rated((old.skill for old in before.values()), ranks.values())
    for (player, old), opponent, skill in zip(before.items(), reversed(before), after, strict=True):
        if player.house_level or player.deleted:
            continue
        if opponent.house_level:
            ceiling = before[opponent].shown + MOST_ABOVE_THE_HOUSE
        else:
            ceiling = old.shown + MOST_FROM_PEOPLE - _gained_from_people(tx, player.id)
        new = Rating(min(skill.mu, max(old.mu, Skill.shown_as(ceiling, 0).mu)), skill.sigma, old.races + 1)
        insert_or_change(tx, ratings, {"player_id": player.id}, new._asdict())
        race = {"player_id": player.id, "number": new.races, "match_id": match_id, "opponent_id": opponent.id}
        tx.execute(insert(rating_history), race | {"at": tx.now, "rating": new.shown, "change": new.shown - old.shown})


def _rating_in(tx: Transaction, player: Player, preset: str) -> Rating:
    if player.house_level:
        return Rating(*Skill.shown_as(HOUSE_RATINGS[preset][player.house_level], HOUSE_SIGMA))
    return _rating_of(tx, player.id)


def _gained_from_people(tx: Transaction, player_id: str) -> int:
    """Less what was lost to them, until that is won back from the house. Or throwing races would make room for more."""
    races, gained = select(rating_history.c.change, _AGAINST_THE_HOUSE).filter_by(player_id=player_id), 0
    for change, is_house in tx.execute(races.order_by(rating_history.c.number)):
        if not is_house:
            gained += change
        elif gained < 0 < change:
            gained = min(0, gained + change)
    return gained


def read_history(tx: Transaction, player_id: str, limit: int | None = _HISTORY_SHOWN) -> RatingHistory:
    latest = select(rating_history).filter_by(player_id=player_id).order_by(rating_history.c.number.desc()).limit(limit)
    points, established = tx.all(RatingPoint, latest), is_established(tx, get_player(tx, player_id))
    return RatingHistory(**_rating_of(tx, player_id).fields(), established=established, history=points[::-1])


def read_top(tx: Transaction, limit: int) -> list[RatedPlayer]:
    """People with accounts. Established ratings come before provisional ones."""
    query = select(ratings).where(ratings.c.player_id.in_(LISTED_ACCOUNTS))
    rows = tx.execute(query.order_by(ratings.c.races < PROVISIONAL_RESULTS, ratings.c.mu.desc()).limit(limit)).all()
    players = find_players(tx, [row.player_id for row in rows])
    return [
        RatedPlayer(
            rank=rank, player=PlayerBadge.of(players[row.player_id]), **Rating(row.mu, row.sigma, row.races).fields()
        )
        for rank, row in enumerate(rows, 1)
    ]
