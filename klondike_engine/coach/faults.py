"""What is wrong with a move, given a better line. It does not judge that the line is better: the caller has."""

from collections.abc import Iterator
from typing import NamedTuple

from klondike_engine.coach import claims
from klondike_engine.coach.lines import (
    TURNS,
    Line,
    Play,
    coming_up,
    depth_under,
    drawn_to,
    has_place,
    needs_place,
    piles_for,
    play_of,
    replayed,
)
from klondike_engine.rules.cards import UNSEEN, Card, Cards
from klondike_engine.rules.game import Game
from klondike_engine.rules.moves import apply_move
from klondike_engine.rules.notation import Move, join_move
from klondike_engine.rules.position import Position, base_of, wanted_home
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.stock import offers_every_card

_MOST_NAMED = 3
_MOST_TAKEN = 5


class Fault(NamedTuple):
    harm: claims.Claim
    key: int | None = None
    """Which step of the line the harm is about."""


def find_fault(game: Game, move: Move, line: Line) -> Fault | None:
    """None if no card is to blame. The longer the line, the more exact the fault can be."""
    faults = _faults_of_turn(game, move, line) if move in TURNS else _Case(game, move, line).faults()
    return next(filter(None, faults), None)


def _faults_of_turn(game: Game, turn: Move, line: Line) -> Iterator[Fault]:
    rules, at, before = game.rules, game.version, line.positions[0]
    after = apply_move(rules, before, turn)
    piles = zip(before.up + before.reserves, after.up + after.reserves, strict=True)
    covered = {card for old, new in piles if old != new for card in old}
    at_once = {index: play for count, (index, play) in enumerate(line.plays.items()) if count == index}
    for index, play in at_once.items():
        witness = line.moves[: index + 1]
        if play.card in covered:
            yield Fault(claims.DealsOver(at, play.card, witness), index)
        elif play.card not in before.waste[-1:]:
            continue
        elif play.card not in coming_up(rules, after):
            yield Fault(claims.GoesPast(at, play.card, witness, "never"), index)
        else:
            is_costly = rules.passes and rules.redeal == "turn"
            yield Fault(claims.GoesPast(at, play.card, witness, "at a cost" if is_costly else "maybe"), index)
    for index, play in at_once.items():
        if play.depth and play.depth == depth_under(after, play.card):
            yield Fault(claims.LeavesHidden(at, play.card, turn, play.depth, line.moves[: index + 1]), index)


class _Case:
    """A card's move against a line. The line's plays are made again after the move, to see what that has changed."""

    def __init__(self, game: Game, move: Move, line: Line) -> None:
        self.game, self.rules, self.at, self.line = game, game.rules, game.version, line
        self.before = line.positions[0]
        self.play = play_of(self.before, move)
        self.after = apply_move(game.rules, self.before, move)

    def faults(self) -> Iterator[Fault | None]:
        """The likeliest cause first."""
        play, position = self.play, self.after
        for index, wanted in self.line.plays.items():
            if wanted.is_like(play):
                continue
            if following := replayed(self.rules, position, wanted):
                position = following
            elif wanted.card != play.card:
                if following := self.made_way(position, wanted):
                    position = following
                    continue
                yield self.blocked(index, position)
                return
        # The line still works, so the harm is what the move leaves behind, unless the line makes that move too.
        if not any(map(play.is_like, self.line.plays.values())):
            yield from (Fault(harm, self.key_step(harm)) for harm in self.lasting_harms(position) if harm)
        first = self.line.plays.get(0)
        if first and first.depth > play.depth and depth_under(self.after, first.card):
            yield Fault(claims.LeavesHidden(self.at, first.card, play.move, first.depth, (first.move,)), 0)

    def made_way(self, position: Position, wanted: Play) -> Position | None:
        """The position after the wanted play, if moving the card once more allows it."""
        again = (self.play._replace(area="foundation", to=to, onto=None) for to in ("card", "home"))
        moved = filter(None, (replayed(self.rules, position, play) for play in again))
        return next(filter(None, (replayed(self.rules, one, wanted) for one in moved)), None)

    def blocked(self, index: int, position: Position) -> Fault | None:
        """Why the line's step cannot be made in this position, which the move and the steps before it led to."""
        play, wanted, witness = self.play, self.line.plays[index], self.line.moves[: index + 1]
        other = wanted.card
        pile = next((pile for pile in position.up if play.card in pile), (play.card,))
        harm: claims.Claim | None = None
        if other in position.stock + position.waste and other not in coming_up(self.rules, position):
            harm = self.shifts_stock([other], index)
        elif wanted.area == "foundation" and play.to == "home" and self.rules.tables.next_home.get(other) == play.card:
            harm = claims.CoversAtHome(self.at, play, other, witness)
        elif wanted.to == "home":
            if other in pile[: pile.index(play.card)] and other in self.covered():
                harm = claims.Buries(
                    self.at, play, other, () if other in wanted_home(self.rules, self.before) else witness
                )
        elif wanted.onto == self.place() and not piles_for(self.rules, position, other):
            harm = self.takes_place(other) or claims.TakesUsefulPlace(self.at, play, other, witness)
        return Fault(harm, index) if harm else None

    def lasting_harms(self, end: Position) -> Iterator[claims.Claim | None]:
        """`end` is where the move and then the line lead."""
        rules, play, at, better_end = self.rules, self.play, self.at, self.line.positions[-1]
        unseen = self.before.stock.count(UNSEEN)
        can_look = unseen and not rules.passes and rules.layout.draws_to == "waste"
        may_be_wanted = not all(map(self.game.has_seen, self.rivals()))
        lost = sorted((coming_up(rules, better_end) - coming_up(rules, end)) - {play.card})
        waiting = [card for card in self.rivals() if needs_place(rules, end, card) and not has_place(rules, end, card)]
        waiting.sort(key=lambda card: (-depth_under(self.before, card), card))

        yield from (self.takes_place(card) for card in waiting if depth_under(self.before, card) > play.depth)
        if can_look and play.area == "waste" and not offers_every_card(rules):
            yield claims.ShiftsUnseen(at, play, unseen)
        yield self.shifts_stock([card for card in lost if has_place(rules, better_end, card)], len(self.line.moves))
        yield from map(self.takes_place, waiting)
        for made, position in enumerate(self.line.positions[:-1]):
            if play.onto in wanted_home(rules, position) and any(pile[-1:] == (play.onto,) for pile in position.up):
                witness = (*self.line.moves[:made], join_move(play.onto, None)) if made else ()
                yield claims.Buries(at, play, play.onto, witness)
        if can_look and not self.line.plays:
            yield (claims.CoversBlind if play.onto and may_be_wanted else claims.CommitsBlind)(at, play, unseen)
        yield self.shifts_stock(lost, len(self.line.moves))
        if may_be_wanted:
            yield claims.TakesUnseenPlace(at, play)
        if play.area == "waste" and any(depth_under(self.before, card) for card in self.covered()):
            yield claims.CoversForNothing(at, play)

    def key_step(self, harm: claims.Claim) -> int | None:
        """For a lasting harm: the line's first play of one of its cards, or else the last play that it rests on."""
        cards = self.play.card, getattr(harm, "other", None)
        if steps := [index for index, play in self.line.plays.items() if play.card in cards]:
            return steps[0]
        if isinstance(harm, claims.Buries):
            return max((index for index in self.line.plays if index < len(harm.line) - 1), default=None)
        taken = harm.taken if isinstance(harm, claims.ShiftsStock) else ()
        steps = [index for index, play in self.line.plays.items() if play.area == "waste" and play.card in taken]
        return max(steps, default=None)

    def place(self) -> Card | None:
        """The card that the move takes away as a place for others. None for a space."""
        return self.play.card if self.play.to == "home" else self.play.onto

    def covered(self) -> Cards:
        """The face-up cards that the move puts the card over."""
        return next((pile for pile in self.before.up if self.play.onto in pile), ())

    def rivals(self) -> frozenset[Card]:
        """The cards that lose a place by the move, and would not simply start a foundation."""
        rules, play, base = self.rules, self.play, base_of(self.rules, self.before)
        if play.to == "home" and play.area != "tableau" and not piles_for(rules, self.before, play.card):
            return frozenset()
        place = self.place()
        return (rules.tables.takes[place] if place else base.fills_space) - base.starts - {play.card}

    def takes_place(self, other: Card) -> claims.TakesPlace | None:
        rules, before = self.rules, self.before
        others = [pile for pile in piles_for(rules, before, other) if (before.up[pile] or [None])[-1] != self.place()]
        if other not in self.rivals() or others or has_place(rules, self.after, other):
            return None
        if other in wanted_home(rules, before) or not needs_place(rules, before, other):
            return None
        depth = depth_under(before, other)
        return claims.TakesPlace(self.at, self.play, other, depth if depth > self.play.depth else None)

    def shifts_stock(self, lost: list[Card], steps: int) -> claims.ShiftsStock | None:
        """Of cards that come up after so many steps of the line. It names as few of those steps as show the loss."""
        rules, play = self.rules, self.play
        if play.area != "waste" or rules.redeal == "shuffle":
            return None
        taken = tuple(step.card for index, step in self.line.plays.items() if index < steps and step.area == "waste")
        for count in range(min(len(taken), _MOST_TAKEN) + 1):
            also = tuple(card for card in taken[:count] if card != play.card)
            kept = _coming_up_without(rules, self.before, taken[:count])
            shifted = _coming_up_without(rules, self.after, also)
            if kept is None or shifted is None or (count and not also):
                continue
            if others := [card for card in lost if card in kept - shifted]:
                return claims.ShiftsStock(self.at, play, tuple(others[: 1 if count else _MOST_NAMED]), taken[:count])
        return None


def _coming_up_without(rules: Rules, position: Position, taken: Cards) -> set[Card] | None:
    """What drawing brings up once it has brought up each of these, to be taken away. None if it does not."""
    for card in taken:
        if (drawn := drawn_to(rules, position, card)) is None:
            return None
        position = drawn._replace(waste=drawn.waste[:-1])
    return coming_up(rules, position)
