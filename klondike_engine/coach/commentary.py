"""A review's facts as claims. Each is made in one place, so that a review says nothing twice."""

from typing import NamedTuple

from klondike_engine.coach import claims
from klondike_engine.coach.assessment import Assessment, Mistake, Swing
from klondike_engine.coach.claims import Claim, Moves
from klondike_engine.coach.hindsight import Hindsight, WinningLine
from klondike_engine.coach.lines import has_place, needs_place, piles_for, step_of
from klondike_engine.coach.mistakes import has_seen_all
from klondike_engine.coach.plans import story_of
from klondike_engine.coach.wording.reason import Reason
from klondike_engine.rules.game import Game
from klondike_engine.rules.moves import find_source

_POOR_DEAL = 0.35
_SLOPPY = 85  # an accuracy
_FEWEST_MOVES = 5


class Explanation(NamedTuple):
    """One story of a mistake: why not that move, what instead, and the moves that show it."""

    reason: Reason
    advice: Reason
    line: Moves


class Blame(NamedTuple):
    could_have_known: bool
    reason: Reason
    advice: Reason | None
    """None if the move is among the mistakes, where its story is told."""


def explain_mistake(game: Game, mistake: Mistake) -> Explanation:
    before = game.at_version(mistake.number - 1)
    harm, (advice, line) = story_of(before, mistake.move, mistake.better)
    if harm is None:
        step = step_of(before.position, mistake.move)
        if has_seen_all(before) and before.play_all(mistake.better).is_won:
            harm = claims.Loses(before.version, step, tuple(mistake.better), "mistake")
        else:
            harm = claims.Outplayed(before.version, step, mistake.loss)
    return Explanation(Reason(game.rules, harm), Reason(game.rules, *advice), line)


def swing_reason(game: Game, swing: Swing) -> Reason:
    return Reason(game.rules, _luck(game.at_version(swing.number - 1), game.at_version(swing.number), swing))


def _luck(before: Game, after: Game, swing: Swing) -> Claim:
    """Which cards turned up, or what one of them could or could not do."""
    rules, at, position = after.rules, after.version, after.seen_position()
    piles = *position.up, position.waste, *position.reserves
    cards = tuple(card for pile in piles for card in pile if not before.has_seen(card))
    card, source = cards[-1], find_source(position, cards[-1])
    if source is None or (rules.layout.draws_to != "waste" and len(cards) > 1):
        return claims.TurnedUp(at, cards)
    if swing.change > 0:
        waiting = [other for other in sorted(rules.tables.takes[card]) if needs_place(rules, position, other)]
        if waiting and (source.area == "tableau" or piles_for(rules, position, card)):
            return claims.CameAsPlace(at, card, waiting[0])
        return claims.CamePlayable(at, card) if has_place(rules, position, card) else claims.TurnedUp(at, cards)
    if has_seen_all(after):
        return claims.CameLast(at, card)
    if covered := [one for one in cards[:-1] if has_place(rules, position, one)]:
        return claims.CameCovered(at, covered[0])
    return claims.TurnedUp(at, cards) if has_place(rules, position, card) else claims.CameUnplayable(at, card)


def headline(game: Game, found: Assessment, *, gave_up: bool) -> Reason:
    """The one thing to take from the game. Its last claim is at the table to show with it."""
    left = found.chances[-1] if found.way_on else 0
    worst = max(found.mistakes, key=lambda one: one.loss, default=None)
    if worst and worst.loss >= left:
        before = found.chances[worst.number - 1]
        return Reason(game.rules, claims.CostMost(worst.number - 1, before, max(0, before - worst.loss), game.is_won))
    if found.way_on:
        return Reason(game.rules, claims.EndedEarly(game.version, left, gave_up))
    return Reason(game.rules, *_without_mistakes(game, found))


def _without_mistakes(game: Game, found: Assessment) -> list[Claim]:
    end, first = game.version, found.chances[0]
    # The luckiest card of a win, or the unluckiest of a loss.
    swings = [swing for swing in found.swings if (swing.change > 0) == game.is_won]
    swing = max(swings, key=lambda swing: abs(swing.change), default=None)
    if game.is_won:
        return [claims.Blameless(end, first, "won"), *([claims.TurningPoint(swing.number)] if swing else [])]
    if end < _FEWEST_MOVES:
        return [claims.Blameless(end, first, "short")]
    if found.accuracy < _SLOPPY:
        return [claims.Blameless(end, first, "sloppy")]
    if swing:
        after = found.chances[swing.number]
        return [claims.BadLuck(swing.number, after - swing.change, after)]
    if first < _POOR_DEAL:
        return [claims.Blameless(end, first, "poor deal")]
    return [claims.Faded(end, first, found.chances[-1])]


def blame(game: Game, found: Assessment, line: WinningLine) -> Blame:
    """For the losing move, which follows the line's start: what it did, and whether the seen cards told that."""
    rules, at, before = game.rules, line.from_move, game.at_version(line.from_move)
    is_mistake, saw_all = any(mistake.number == at + 1 for mistake in found.mistakes), has_seen_all(before)
    foreseen = claims.Foreseen(at, "every card" if saw_all else "playouts" if is_mistake else "nothing")
    if is_mistake:
        return Blame(True, Reason(rules, foreseen), None)
    harm, (advice, _) = story_of(before.with_every_card_seen(), game.at_version(at + 1).last_move, line.moves)
    harms = [harm] if harm else []
    located = _whereabouts(before, Reason(rules, *harms))
    more = [claim for claim in _whereabouts(before, Reason(rules, *advice)) if claim not in located]
    return Blame(saw_all, Reason(rules, *harms, *located, foreseen), Reason(rules, *advice, *more))


def _whereabouts(game: Game, reason: Reason) -> list[Claim]:
    """Of the cards that it names which the table does not show."""
    piles = {card: pile for pile, down in enumerate(game.position.down) for card in down}
    return [claims.Lies(game.version, card, piles.get(card)) for card in reason.cards if not game.has_seen(card)]


def looking_back(game: Game, known: Hindsight) -> Reason:
    """What the solver found with every card known. Only a win is set against par."""
    at, win = (known.line.from_move, tuple(known.line.moves)) if known.line else (0, ())
    claim: Claim = claims.Undecided(at, win, known.lost_by)
    if game.is_won and known.par:
        claim = claims.Par(0, tuple(known.par.win), game.version, known.par.proven)
    elif known.verdict == "unwinnable":
        claim = claims.UnwinnableDeal(0)
    elif known.final_verdict == "winnable":
        claim = claims.EndedWinnable(at, win)
    elif known.losing_move:
        step = step_of(game.at_version(at).position, game.at_version(known.losing_move).last_move)
        claim = claims.Loses(at, step, win, "hindsight")
    return Reason(game.rules, claim)
