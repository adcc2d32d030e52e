"""A player's record, worked out from their finished games."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from operator import attrgetter
from typing import get_args

from app.accounts.schemas import GameRecord, GradeRecord, PlayerRecord, RuleSetRecord, VegasBalance, VegasPoint
from app.clock import rfc3339
from app.dailies.queries import measures_of_dailies
from app.dailies.streaks import read_streak
from app.db.transaction import Transaction
from app.games.totals import Tally, daily_outcomes, outcomes_of, tallies_of, unaided_scores
from app.players.queries import get_player
from app.rulebook.encoding import decode_rules
from app.schemas import Json
from klondike_engine.blind.deals import Label

_VEGAS_POINTS_SHOWN = 200
_TREND_POINTS, _TREND_WINDOW, _FEWEST_FOR_A_TREND = 100, 20, 5
_AIDED = ("hinted", "retry")  # their bests stand only within their own kind, as in a game's result

_ByGrade = Counter[tuple[str | None, bool]]
"""Games, by their grade and whether they were won."""


def read_record(tx: Transaction, player_id: str) -> PlayerRecord:
    by_rules, by_kind = defaultdict(list), defaultdict(list)
    for tally in tallies_of(tx, player_id):
        by_rules[tally.rules].append(tally)
        by_kind[tally.rules, tally.category].append(tally)
    dailies = _dailies_by_grade(tx, player_id, [rules for rules, category in by_kind if category == "daily"])
    games = [GameRecord(**_totals(tallies, dailies, _AIDED)) for _, tallies in sorted(by_rules.items())]
    kinds = [
        RuleSetRecord.model_validate(_totals(tallies, dailies) | {"category": kind})
        for (_, kind), tallies in sorted(by_kind.items())
    ]
    return PlayerRecord(
        games=sorted(games, key=attrgetter("played"), reverse=True),
        rule_sets=sorted(kinds, key=attrgetter("played"), reverse=True),
        streak=read_streak(tx, get_player(tx, player_id)),
        vegas=_vegas(tx, player_id, by_rules),
    )


def _dailies_by_grade(tx: Transaction, player_id: str, played: list[str]) -> dict[str, _ByGrade]:
    """A daily may be graded only after it has been played, so its games hold no grade."""
    measures = measures_of_dailies(tx)
    return {
        rules: Counter((measures[contest].grade, won) for contest, won in daily_outcomes(tx, player_id, rules))
        for rules in played
    }


def _totals(tallies: list[Tally], dailies: dict[str, _ByGrade], set_no_best: Container[str] = ()) -> Json:
    def known(figure: str, but: Container[str] = set_no_best) -> list[int]:
        return [
            value for tally in tallies if tally.category not in but and (value := getattr(tally, figure)) is not None
        ]

    rules, outcomes = decode_rules(tallies[0].rules), outcomes_of(tallies)
    runs, whole_wins = outcomes.split(b"\0"), sum(known("whole_wins", but=()))
    return {
        "rules": rules.fields(),
        "played": len(outcomes),
        "won": outcomes.count(1),
        "win_rate": outcomes.count(1) / len(outcomes),
        "wins_in_a_row": len(runs[-1]),
        "most_wins_in_a_row": max(map(len, runs)),
        "average_time_ms": sum(known("whole_wins_ms", but=())) // whole_wins if whole_wins else None,
        "best_time_ms": min(known("best_time_ms"), default=None),
        "fewest_moves": min(known("fewest_moves"), default=None),
        "best_score": max(known("best_unpaused_score" if rules.timed else "best_score"), default=None),
        "grades": _grades(tallies, dailies),
        "trend": _trend(outcomes),
    }


def _grades(tallies: list[Tally], dailies: dict[str, _ByGrade]) -> list[GradeRecord]:
    counts: _ByGrade = Counter()
    for tally in tallies:
        if tally.category == "daily":
            counts += dailies[tally.rules]
        elif tally.grade:
            outcomes = outcomes_of([tally])
            counts.update({(tally.grade, won): outcomes.count(won) for won in (False, True)})
    return [
        GradeRecord(grade=grade, played=played, won=counts[grade, True])
        for grade in get_args(Label)
        if (played := counts[grade, False] + counts[grade, True])
    ]


def _trend(outcomes: bytes) -> list[float]:
    ends = range(_FEWEST_FOR_A_TREND, len(outcomes) + 1)[-_TREND_POINTS:]
    windows = (outcomes[max(0, end - _TREND_WINDOW) : end] for end in ends)
    return [round(sum(window) / len(window), 3) for window in windows]


def _vegas(tx: Transaction, player_id: str, played: Iterable[str]) -> VegasBalance:
    vegas = [text for text in played if (rules := decode_rules(text)).scoring == "vegas" and not rules.thoughtful]
    games, total, latest = unaided_scores(tx, player_id, vegas, _VEGAS_POINTS_SHOWN) if vegas else (0, 0, [])
    history, balance = [], total
    for at, score in latest:
        history.append(VegasPoint(at=rfc3339(at), balance=balance))
        balance -= score
    return VegasBalance(games=games, balance=total, history=history[::-1])
