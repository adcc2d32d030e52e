"""What a line of moves is for, and the story of a move that it is better than. Both use seen cards only."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from klondike_engine.coach import claims
from klondike_engine.coach.claims import Claim, Moves
from klondike_engine.coach.faults import find_fault
from klondike_engine.coach.lines import Line, Play, coming_up, has_place, replayed, step_of
from klondike_engine.errors import IllegalMoveError
from klondike_engine.rules.cards import UNSEEN, Card
from klondike_engine.rules.game import Game
from klondike_engine.rules.moves import apply_moves, find_source
from klondike_engine.rules.notation import Move

_NEAR = 4  # card moves


class Plan(NamedTuple):
    advice: tuple[Claim, ...]
    line: Moves
    """Up to the last move that the advice tells of."""


class Story(NamedTuple):
    harm: Claim | None
    """None if no card is to blame."""
    plan: Plan
    """It leads to the move that the harm prevents."""


def plan_of(game: Game, moves: Sequence[Move]) -> Plan:
    """The first of the moves, with what it prepares, and then what they are after."""
    line = Line(game.rules, game.seen_position(), moves)
    planner = _Planner(game, line, line.plays)
    return planner.plan(None) if line.plays else Plan((planner.without_plays(planner.needy()),), line.moves[:1])


def story_of(game: Game, move: Move, better: Sequence[Move]) -> Story:
    """Why not `move`, and what instead. The line may make that move later, but the advice never tells of it."""
    line = Line(game.rules, game.seen_position(), better)
    harm, key = find_fault(game, move, line) or (None, None)
    step = step_of(line.positions[0], move)
    plays = line.plays
    if isinstance(step, Play):
        plays = {index: play for index, play in plays.items() if not (index and play.is_like(step))}
        if key is None:
            key = next((index for index, play in plays.items() if play.card == step.card), 0)
    advice, shown = _Planner(game, line, plays).plan(key)
    moved = {play.card for index, play in line.plays.items() if index < len(shown)}
    # Unless the line plays the card, or the one that it wrongs, the point is that it can wait.
    if isinstance(step, Play) and moved.isdisjoint((step.card, getattr(harm, "other", None))):
        advice = claims.Waits(game.version, step.card, shown), *advice
    return Story(harm, Plan(advice, shown))


class _Planner:
    def __init__(self, game: Game, line: Line, plays: dict[int, Play]) -> None:
        """`plays` are those of the line that may be told of."""
        self.game, self.rules, self.at, self.line, self.plays = game, game.rules, game.version, line, plays

    def plan(self, key: int | None) -> Plan:
        """`key` is a step to tell of. The plan goes past it only to show a point that it lacks, or leads to."""
        first, told = self.opening(key)
        aim = next((index for index, play in self.plays.items() if index >= told and play.depth), told)
        if key is not None and key > told:
            aim = key
        elif key is not None and aim > told and self.gains(told) and not self.opens(told, aim):
            aim = told
        if aim == told:
            return Plan((first,), self.line.moves[: told + 1])
        if isinstance(first, claims.Advances):
            first = claims.Begins(self.at, first.step)
        return Plan((first, claims.Aims(self.at, self.line.steps[: aim + 1])), self.line.moves[: aim + 1])

    def opening(self, key: int | None) -> tuple[Claim, int]:
        """What the first step is for, and the last step that this tells of."""
        at, steps, positions = self.at, self.line.steps, self.line.positions
        first = steps[0]
        if not isinstance(first, Play):
            if not self.line.plays or self.rules.layout.draws_to != "waste":
                return self.without_plays(None), 0
            index = min(self.line.plays)
            play = self.plays.get(index)
            if play and play.area == "waste" and play.card not in positions[0].waste[-1:]:
                return claims.Opens(at, steps[: index + 1]), index
            return claims.Begins(at, first), 0
        if key and self.opens(0, key):
            return claims.Opens(at, steps[: key + 1]), key
        if not first.depth:
            near = [index for index in self.plays if 0 < index <= (key or len(steps))][:_NEAR]
            if opened := next((index for index in near if self.opens(0, index)), None):
                return claims.Opens(at, steps[: opened + 1]), opened
            gained = coming_up(self.rules, positions[1]) - coming_up(self.rules, positions[0])
            if card := next((self.plays[index].card for index in near if self.plays[index].card in gained), None):
                is_beneath = card in positions[1].waste[-1:]
                return (claims.Frees if is_beneath else claims.BringsUp)(at, first, card), 0
        return self.effect(first), 0

    def gains(self, index: int) -> bool:
        play = self.plays.get(index)
        return play is None or play.to == "home" or play.area in ("waste", "reserve")

    def opens(self, index: int, later_index: int) -> bool:
        """Whether a card's move makes a later one possible: it gives that a place, or gets out of its way."""
        play, later, next_home = self.plays.get(index), self.plays[later_index], self.rules.tables.next_home
        before, after = self.line.positions[index : index + 2]
        if play is None or replayed(self.rules, before, later) or self.works_without(index, later_index):
            return False
        if play.to == "home":
            is_place = later.to == "home" and later.card == next_home.get(play.card)
        else:
            is_place = later.onto == play.card and play.area != "tableau"
        uncovered = {new[-1] for old, new in zip(before.up, after.up, strict=True) if new and new[-1] not in old[-1:]}
        uncovered -= {card for pile in before.up for card in pile[-1:]} | {play.card}
        is_freed = later.onto in uncovered or (later.card in uncovered and later.to == "home")
        comes_back = play.area == later.area == "foundation" and next_home.get(later.card) == play.card
        makes_space = all(before.up) and not all(after.up)
        return is_place or is_freed or comes_back or (makes_space and later.to == "space")

    def works_without(self, index: int, last: int) -> bool:
        """Whether the line reaches its `last` step with this one left out."""
        with suppress(IllegalMoveError):
            position = apply_moves(self.rules, self.line.positions[index], self.line.moves[index + 1 : last])
            return replayed(self.rules, position, self.plays[last]) is not None
        return False

    def without_plays(self, needy: Card | None) -> Claim:
        """For a first step that turns the stock for its own sake."""
        turn = self.line.moves[0]
        if self.rules.layout.draws_to != "waste":
            return claims.Advances(self.at, turn)
        is_new = UNSEEN in self.line.positions[0].stock
        return claims.Looks(self.at, turn, needy) if is_new else claims.Begins(self.at, turn)

    def needy(self) -> Card | None:
        """The card on the most face-down ones, among those that have no place and fit on an unseen card."""
        position, takes = self.line.positions[0], self.rules.tables.takes
        wanted = {card for place, cards in takes.items() if not self.game.has_seen(place) for card in cards}
        covering = sorted((len(down), up[0]) for down, up in zip(position.down, position.up, strict=True) if down)
        needy = [card for _, card in covering if card in wanted and not has_place(self.rules, position, card)]
        return needy[-1] if needy else None

    def effect(self, play: Play) -> Claim:
        """What the first step achieves by itself."""
        source = find_source(self.line.positions[0], play.card)
        assert source is not None
        if play.depth:
            return claims.TurnsUp(self.at, play, source.pile)
        if play.area == "tableau":
            left = self.line.positions[1].up[source.pile]
            if left and play.card not in self.rules.tables.takes[left[-1]]:
                return claims.Frees(self.at, play, left[-1])
            if not left and play.to != "space":
                return claims.Empties(self.at, play, source.pile)
        return (claims.Advances if self.gains(0) else claims.Begins)(self.at, play)
