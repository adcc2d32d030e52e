"""Trying a mistake's position again. Any move that keeps the chance is good, and not only the coach's own."""

from typing import NamedTuple

from klondike_engine.blind.chances import Forecast
from klondike_engine.coach.assessment import Mistake
from klondike_engine.coach.claims import Claim, Outcome, Tried
from klondike_engine.coach.lines import TURNS, Line, play_of
from klondike_engine.coach.mistakes import LEAST_LOSS, best_line, has_seen_all, is_reversible
from klondike_engine.coach.plans import story_of
from klondike_engine.coach.wording.reason import Reason
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import Move

_ROUNDS = 3
_STANDARD_ERRORS = 2


class Judgement(NamedTuple):
    outcome: Outcome
    """It is `undecided` while the moves do no harm but leave the real choice ahead."""
    reason: Reason


def judge_try(game: Game, mistake: Mistake, moves: list[Move]) -> Judgement:
    """`game` is as it stood before the mistake. Only the last of the legal `moves` may show a new card."""
    at, tried = game.version, tuple(moves)
    if _loses(game, mistake, moves):
        claim = Tried(at, tried, mistake.move, "mistake")
        return Judgement("mistake", Reason(game.rules, claim, *filter(None, [_harm(game, mistake, moves)])))
    if not _settles(game, mistake, moves):
        return Judgement("undecided", Reason(game.rules, Tried(at, tried, mistake.move, "undecided")))
    advice = story_of(game, mistake.move, mistake.better).plan.advice
    return Judgement("good", Reason(game.rules, Tried(at, tried, mistake.move, "good", advice)))


def _settles(game: Game, mistake: Mistake, moves: list[Move]) -> bool:
    last, move = game.play_all(moves[:-1]), moves[-1]
    if last.play(move).seen != game.seen:
        return True
    if move in TURNS:
        return False
    wanted = list(Line(game.rules, game.seen_position(), mistake.better).plays.values())[:1]
    is_wanted = any(map(play_of(last.position, move).is_like, wanted))
    return is_wanted or (has_seen_all(game) and not is_reversible(last, move))


def _loses(game: Game, mistake: Mistake, moves: list[Move]) -> bool:
    if moves == [mistake.move]:
        return True
    if moves == mistake.better[: len(moves)]:
        return False
    # A move that loses nearly as much as a small mistake does not put it right.
    least = min(LEAST_LOSS, mistake.loss / 2)
    loss, error = Forecast(game.rules).gap(game.seen_position(), mistake.better, moves, least, _ROUNDS)
    return loss >= max(least, _STANDARD_ERRORS * error)


def _harm(game: Game, mistake: Mistake, moves: list[Move]) -> Claim | None:
    """The last move is to blame, unless it was the best that the draws before it had left."""
    last = game.play_all(moves[:-1])
    better = best_line(last) if moves[:-1] else mistake.better
    if better and better[0] != moves[-1]:
        return story_of(last, moves[-1], better).harm
    shared = next((at for at, pair in enumerate(zip(moves, mistake.better, strict=False)) if len(set(pair)) > 1), 0)
    return story_of(game.play_all(moves[:shared]), moves[shared], mistake.better[shared:]).harm
