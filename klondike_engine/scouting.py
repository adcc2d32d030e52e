"""Telling a win whose choices fit the unseen cards too well to be blind.

A deal can be won in a great many ways, and blind players wander between them. So a win is suspect if, while cards
were still unseen, it kept to a line that was made with those cards known. docs/moderation.md has the measurements.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from klondike_engine.blind.player import play_blind
from klondike_engine.rules.cards import Card, Cards
from klondike_engine.rules.game import Game
from klondike_engine.rules.moves import find_source, legal_moves
from klondike_engine.rules.notation import DRAW, RECYCLE, Move, split_move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.par import shorten
from klondike_engine.solver.solve import solve

_FEWEST_BUILDS = 8
_LIKE_A_SOLVER = 0.8
_LIKE_A_SCOUT = 0.95
_FEWEST_SHARED_PASSES = 2
_SHARE_OF_PASSES = 0.75
_FEWEST_UNUSUAL_STEPS = 2
_USUAL_STRENGTHS = (1, 1, 1, 2, 2, 2)
_SLIPS_A_MOVE = 0.15
_SCOUTS_UNDOS = 12
_SHARES_OF_THE_BUDGET = (0, 0.03, 0.12, 0.85)


class Choices(NamedTuple):
    """What a game chose until its last unseen card showed, leaving out whatever was undone.

    Draws and moves home are left out too: a follower can vary those freely, and auto-play makes some.
    """

    builds: tuple[str, ...]
    """Each move to the tableau, as its card and the card that it went on."""
    passes: frozenset[Card]
    """The cards that had an obvious move when the player turned the stock instead."""
    undos: int
    last_move: int
    """The number in the log of the move that showed the last card."""
    knew_deal: bool = False
    """Whether its player had played the deal before."""


class Finding(NamedTuple):
    """So many `moves`, `out_of` all those to the tableau were the other line's; for `par`, the win's length and par."""

    kind: Literal["solver_line", "par", "repeat"]
    moves: int
    out_of: int
    other_game: str | None = None


def choices_in(game: Game) -> Choices | None:
    """None if some card was never shown, or none was ever hidden."""
    step, builds, passes = game.at_version(0), [], set[Card]()
    if shows_every_card(step):
        return None
    for number, move in game.standing():
        position = step.position
        if move in (DRAW, RECYCLE):
            passes.update(_obvious_cards(game.rules, position))
        else:
            card, pile = split_move(move)
            if pile is not None:
                builds.append(card + "".join(position.up[pile][-1:]))
        if shows_every_card(step := step.play(move)):
            return Choices(tuple(builds), frozenset(passes), game.undos, number)
    return None


def shows_every_card(game: Game) -> bool:
    return game.seen.bit_count() == len(game.deck)


def _obvious_cards(rules: Rules, position: Position) -> Iterator[Card]:
    """Those that can go home, leave the waste, or uncover a card."""
    for move in legal_moves(rules, position):
        if move not in (DRAW, RECYCLE):
            card, pile = split_move(move)
            source = find_source(position, card)
            assert source is not None
            uncovers = source.area == "tableau" and position.down[source.pile] and position.up[source.pile][0] == card
            if pile is None or source.area == "waste" or uncovers:
                yield card


def _shared_builds(own: Choices, other: Choices, least_share: float) -> int:
    """How many builds the two made in the same order; 0 unless that is `least_share` of them."""
    least = max(least_share * (len(own.builds) + len(other.builds)) / 2, _FEWEST_BUILDS)
    if sum(map(set(other.builds).__contains__, own.builds)) < least:  # far quicker, and it settles most pairs
        return 0
    blocks = SequenceMatcher(None, own.builds, other.builds, autojunk=False).get_matching_blocks()
    return shared if (shared := sum(block.size for block in blocks)) >= least else 0


def is_copy(own: Choices, other: Choices) -> bool:
    """Two people who play every obvious move can well agree throughout, so the two must also pass up the same ones."""
    least_passes = max(_FEWEST_SHARED_PASSES, _SHARE_OF_PASSES * len(own.passes | other.passes))
    return len(own.passes & other.passes) >= least_passes and _shared_builds(own, other, _LIKE_A_SCOUT) > 0


def find_scouting(won: Game, own: Choices, earlier: Sequence[tuple[str, Choices]], budget: Budget) -> Finding | None:
    """`earlier` has the other games on the deal, by id, oldest first. A process spends `budget` once on each deal."""
    return _find_solver_line(won, own, budget) or _find_repeat(won, own, earlier)


def _find_repeat(won: Game, own: Choices, earlier: Sequence[tuple[str, Choices]]) -> Finding | None:
    sources = [(game_id, other) for game_id, other in earlier if is_copy(own, other)]
    if not sources or _explored(won):
        return None
    game_id, first = sources[0]
    # A line that was first found without undo is a blind one, which others may find too.
    is_blind = first.undos <= _SCOUTS_UNDOS and not first.knew_deal
    if is_blind and (len(sources) > 1 or own.builds != first.builds):
        return None
    if len(_steps(own) & _steps(first) - _usual_steps(won.rules, won.deck)) < _FEWEST_UNUSUAL_STEPS:
        return None
    return Finding("repeat", _shared_builds(own, first, _LIKE_A_SCOUT), len(own.builds), game_id)


def _explored(game: Game) -> bool:
    """Whether it undid more than slips of the hand would explain, and so may have learnt the cards fairly."""
    return game.undos > _SLIPS_A_MOVE * len(game.standing())


def _steps(choices: Choices) -> set[tuple[str, str]]:
    return set(pairwise(choices.builds))


def _usual_steps(rules: Rules, deck: Cards) -> set[tuple[str, str]]:
    """Those that blind play is apt to make on this deal anyway."""
    games = (play_blind(rules, deck, strength=strength, seed=seed) for seed, strength in enumerate(_USUAL_STRENGTHS))
    return {step for game in games if (choices := choices_in(game)) for step in _steps(choices)}


def _find_solver_line(won: Game, own: Choices, budget: Budget) -> Finding | None:
    lengths = []
    for share in _SHARES_OF_THE_BUDGET:
        if (line := _solver_line(won.rules, won.deck, budget, share)) is None:
            return None
        if shared := _shared_builds(own, line.choices, _LIKE_A_SOLVER):
            return Finding("solver_line", shared, len(own.builds))
        lengths.append(line.length)
    # A solver that was given more time than ours may have found another line, but then that one is no longer.
    moves, par = len(won.standing()), min(lengths)
    return Finding("par", moves, par) if moves <= par and not _explored(won) else None


class _SolverLine(NamedTuple):
    choices: Choices
    length: int


@lru_cache(maxsize=1024)
def _solver_line(rules: Rules, deck: Cards, budget: Budget, share: float) -> _SolverLine | None:
    """The first win that the solver finds, shortened for that share of the budget."""
    start = Game.start(rules, deck)
    moves: Sequence[Move] | None = solve(rules, start.position, budget).moves
    if moves and share:
        moves = shorten(rules, start.position, moves, budget.at_most(budget.seconds * share)).moves
    choices = choices_in(start.play_all(moves or ()))
    return _SolverLine(choices, len(moves)) if moves and choices else None
