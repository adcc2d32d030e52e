"""Trying a mistake's position again. Any move that keeps the chance is good, and not only the coach's own."""

from typing import Literal, NamedTuple

from klondike_engine.blind.chances import Forecast
from klondike_engine.coach.assessment import Mistake
from klondike_engine.coach.faults import find_fault
from klondike_engine.coach.lines import TURNS, play_of, walk
from klondike_engine.coach.mistakes import LEAST_LOSS, best_line, has_seen_all, is_reversible
from klondike_engine.coach.reasons import reason_for
from klondike_engine.messages import Message, Paragraph
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import Move

Outcome = Literal["good", "mistake", "undecided"]

_ROUNDS = 3
_STANDARD_ERRORS = 2


class Judgement(NamedTuple):
    outcome: Outcome
    """It is `undecided` while the moves do no harm but leave the real choice ahead."""
    reason: Message
    cards: Cards = ()


def judge_try(game: Game, mistake: Mistake, moves: list[Move]) -> Judgement:
    """`game` is as it stood before the mistake. Only the last of the legal `moves` may show a new card."""
    last, move = game.play_all(moves[:-1]), moves[-1]
    if _loses(game, mistake, moves):
        return _objection(game, mistake, moves)
    steps = walk(game.rules, game.seen_position(), mistake.better)
    wanted = [play_of(before, made) for before, made, _ in steps if made not in TURNS]
    is_settled = last.play(move).seen != game.seen or (
        move not in TURNS
        and (play_of(last.position, move) in wanted[:1] or (has_seen_all(game) and not is_reversible(last, move)))
    )
    if not is_settled:
        return Judgement("undecided", Message("No harm done, but the real choice is still ahead. Play on."))
    cards, plan = reason_for(game, mistake.better)
    kept = Message("Good: that keeps your chance.")
    return Judgement("good", Paragraph(kept, Message("The coach's way: {advice}", advice=plan)), cards)


def _loses(game: Game, mistake: Mistake, moves: list[Move]) -> bool:
    if moves == [mistake.move]:
        return True
    if moves == mistake.better[: len(moves)]:
        return False
    # A move that loses nearly as much as a small mistake does not put it right.
    least = min(LEAST_LOSS, mistake.loss / 2)
    loss, error = Forecast(game.rules).gap(game.seen_position(), mistake.better, moves, least, _ROUNDS)
    return loss >= max(least, _STANDARD_ERRORS * error)


def _objection(game: Game, mistake: Mistake, moves: list[Move]) -> Judgement:
    """The last move is to blame, unless it was the best that the draws before it had left."""
    last = game.play_all(moves[:-1])
    better = best_line(last) if moves[:-1] else mistake.better
    if better and better[0] != moves[-1]:
        fault = find_fault(last, moves[-1], better)
    else:
        shared = next((at for at, pair in enumerate(zip(moves, mistake.better, strict=False)) if len(set(pair)) > 1), 0)
        fault = find_fault(game.play_all(moves[:shared]), moves[shared], mistake.better[shared:])
    opening = Message("That is the move you played.") if moves == [mistake.move] else Message("That costs you too.")
    return Judgement("mistake", Paragraph(opening, fault.reason), fault.cards)
