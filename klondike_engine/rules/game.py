"""A game: its rules, its deck and every move made, undos included."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain

from klondike_engine.errors import IllegalMoveError
from klondike_engine.rules import refusals
from klondike_engine.rules.cards import CARD_BITS, UNSEEN, Card, Cards
from klondike_engine.rules.moves import apply_move, legal_moves
from klondike_engine.rules.notation import DRAW, UNDO, Move
from klondike_engine.rules.position import Position, deal
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.scoring import score
from klondike_engine.rules.seeds import shuffled

MAX_MOVES_IN_GAME = 5000
"""Where the server and `evaluate` end a game. The rules themselves set no limit."""


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    """`Game.start(rules, deck).play("draw")` is a new game; the old one is untouched.

    Each game links to the one before it, so a move or an undo costs the same at any length.
    """

    rules: Rules
    deck: Cards
    """Empty for a game set out from a position."""
    position: Position
    seen: int
    """The `CARD_BITS` of every card that the player has seen. Undo forgets none."""
    version: int = 0
    undos: int = 0
    last_move: Move = ""
    previous: "Game | None" = field(default=None, repr=False)
    """The game one version earlier."""
    undo_to: "Game | None" = field(default=None, repr=False)
    """The game in which the last move still standing was made."""

    @staticmethod
    def start(rules: Rules, deck: Cards) -> "Game":
        position = deal(rules, deck)
        shown = deck if rules.thoughtful else chain(*position.up, *position.foundations, *position.reserves)
        return Game(rules, deck, position, _bits(shown))

    @staticmethod
    def from_seed(rules: Rules, seed: str) -> "Game":
        return Game.start(rules, shuffled(rules.layout.pack.cards, seed))

    @staticmethod
    def from_position(rules: Rules, position: Position) -> "Game":
        """A game that goes on from a position in which every card is known."""
        return Game(rules, (), position, _bits(rules.layout.pack.cards))

    @staticmethod
    def set_up(rules: Rules, deck: Cards, setup: Iterable[Move]) -> "Game":
        """A game whose version 0 is where these moves lead from the deal. They are not in its log."""
        reached = Game.start(rules, deck).play_all(setup)
        return Game(rules, deck, reached.position, reached.seen)

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[Rules, Cards, Position, int, list[Move]]]:
        """The chain of earlier games is too deep to pickle, so the other process plays the log again."""
        start = self.at_version(0)
        return _replayed, (self.rules, self.deck, start.position, start.seen, self.log())

    def play(self, move: Move) -> "Game":
        """Make a canonical move (see `notation.parse_move`). Raises `IllegalMoveError`."""
        rules, before, seen, version = self.rules, self.position, self.seen, self.version + 1
        if before.is_won:
            raise IllegalMoveError(refusals.GAME_WON)
        if move == UNDO:
            back = self.undo_to
            if not rules.undo or back is None:
                raise IllegalMoveError(refusals.NOTHING_TO_UNDO if rules.undo else refusals.NO_UNDO)
            return Game(rules, self.deck, back.position, seen, version, self.undos + 1, move, self, back.undo_to)
        after = apply_move(rules, before, move)
        if move == DRAW:
            seen |= _bits(before.stock[: len(before.stock) - len(after.stock)])
        elif after.down is not before.down:
            seen |= _bits(pile[0] for pile in after.up if pile)
        return Game(rules, self.deck, after, seen, version, self.undos, move, self, self)

    def play_all(self, moves: Iterable[Move]) -> "Game":
        game = self
        for move in moves:
            game = game.play(move)
        return game

    @property
    def is_won(self) -> bool:
        return self.position.is_won

    def legal_moves(self) -> list[Move]:
        """Every legal move, `undo` included, sorted."""
        if self.is_won:
            return []
        moves = legal_moves(self.rules, self.position)
        if self.rules.undo and self.undo_to is not None:
            moves.append(UNDO)
        moves.sort()
        return moves

    def score(self, elapsed_ms: int = 0) -> int:
        return score(self.rules, self.position, self.undos, elapsed_ms)

    def has_seen(self, card: Card) -> bool:
        return bool(self.seen & CARD_BITS[card])

    def with_every_card_seen(self) -> "Game":
        return replace(self, seen=_bits(self.rules.layout.pack.cards))

    def seen_position(self) -> Position:
        """The position as the player knows it, with `UNSEEN` for each card never seen."""

        def known(cards: Cards) -> Cards:
            return tuple(card if self.has_seen(card) else UNSEEN for card in cards)

        position = self.position
        return position._replace(down=tuple(map(known, position.down)), stock=known(position.stock))

    def at_version(self, version: int) -> "Game":
        """The game as it was after that many moves of its log."""
        game = self
        while game.previous is not None and game.version > version:
            game = game.previous
        return game

    def history(self, since: int = 0) -> list["Game"]:
        """The game at each version from `since` up to this one."""
        games = [self]
        while (earlier := games[-1].previous) and earlier.version >= since:
            games.append(earlier)
        return games[::-1]

    def log(self, since: int = 0) -> list[Move]:
        """Every move made after version `since`, undos included."""
        moves = []
        game = self
        while game.previous is not None and game.version > since:
            moves.append(game.last_move)
            game = game.previous
        return moves[::-1]

    def standing(self) -> list[tuple[int, Move]]:
        """The moves that have not been undone, each with its number in the log, counted from 1."""
        moves: list[tuple[int, Move]] = []
        for number, move in enumerate(self.log(), 1):
            if move == UNDO:
                moves.pop()
            else:
                moves.append((number, move))
        return moves


def _replayed(rules: Rules, deck: Cards, start: Position, seen: int, log: list[Move]) -> Game:
    return Game(rules, deck, start, seen).play_all(log)


def _bits(cards: Iterable[Card]) -> int:
    return sum(map(CARD_BITS.__getitem__, cards))
