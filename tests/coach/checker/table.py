"""A table as the player knew it, and what trying moves on it shows."""

from contextlib import suppress
from typing import NamedTuple

from klondike_engine.errors import IllegalMoveError
from klondike_engine.rules.cards import UNSEEN
from klondike_engine.rules.moves import apply_move, apply_moves
from tests.tables import can_reach

TURNS = ("draw", "recycle")
HOME, SPACE = "home", "space"
_MOST_TURNS = 400


class Figures(NamedTuple):
    """What the playouts gave, which no rule can check. A sentence must repeat them faithfully."""

    chances: list
    losses: dict
    """Of the mistakes, by their numbers."""
    swings: dict
    accuracy: int
    gave_up: bool


class Table:
    def __init__(self, whole, at, figures=None, *, hindsight=False, patience=40):
        """After `at` moves of a game. A search to refute a verdict tries `patience` positions."""
        assert 0 <= at <= whole.version
        self.whole, self.played, self.figures, self.patience = whole, whole.at_version(at), figures, patience
        self.game = self.played.with_every_card_seen() if hindsight else self.played
        self.rules, self.now = whole.rules, self.game.seen_position()

    def after(self, *moves):
        """The position, in which a card that these moves show stays unknown."""
        self.witness(moves)
        return apply_moves(self.rules, self.now, moves)

    def witness(self, moves):
        """The game after legal moves, of which only the last may show a new card."""
        game = self.game
        for move in moves:
            assert game.seen == self.game.seen and move in game.legal_moves() and move != "undo"
            game = game.play(move)
        return game

    def check_steps(self, steps):
        """Each is a turn of the stock, or says truly where its card comes from and goes. Returns their moves."""
        moves, position = [getattr(step, "move", step) for step in steps], self.now
        self.witness(moves)
        for step, move in zip(steps, moves, strict=True):
            if move not in TURNS:
                card, place = moved(position, move)
                assert (step.card, step.area) == (card, area_of(position, card))
                assert (step.to, step.onto) == ((place, None) if place in (HOME, SPACE) else ("card", place))
                assert step.depth == hidden_under(position, card)
            position = apply_move(self.rules, position, move)
        return moves

    def ends_with(self, line):
        """The card that a witness's last move plays, and the place."""
        assert line and line[-1] not in TURNS
        self.witness(line)
        return moved(self.after(*line[:-1]), line[-1])

    def places(self, position, card):
        """Where the card could go if it were free to move: `HOME`, `SPACE`, or the cards that would take it."""
        in_hand, found = position._replace(waste=(card,)), []
        piles = [f"t{number}" for number, up in enumerate(position.up, 1) if UNSEEN not in up and card not in up]
        for target in ("f", *piles):
            with suppress(IllegalMoveError):
                apply_move(self.rules, in_hand, f"{card}-{target}")
                found.append(moved(position, f"{card}-{target}")[1])
        return found

    def fits(self, card, place):
        """Whether the card may lie on that card, or in a space."""
        alone = self.now._replace(up=(() if place == SPACE else (place,),), down=((),))
        return place in self.places(alone, card)

    def has_unseen_fit(self, place):
        return any(self.fits(card, place) for card in self.rules.layout.pack.cards if not self.game.has_seen(card))

    def is_unplayed(self, card):
        """Whether a seen card is neither home, nor built on another, nor the foot of a pile."""
        assert self.game.has_seen(card)
        if area_of(self.now, card) != "tableau":
            return area_of(self.now, card) != "foundation"
        down, up = next(pile for pile in zip(self.now.down, self.now.up, strict=True) if card in pile[1])
        return bool(down) if up[0] == card else not self.fits(card, up[up.index(card) - 1])

    def drawing(self, position):
        """This position, and each that drawing on leads to."""
        met = set()
        while (position.stock, position.waste) not in met and len(met) < _MOST_TURNS:
            yield position
            if not self.rules.passes:
                met.add((position.stock, position.waste))
            for turn in TURNS:
                with suppress(IllegalMoveError):
                    position = apply_move(self.rules, position, turn)
                    break
            else:
                return

    def drawn_to(self, position, card):
        """None if drawing alone never brings it up."""
        assert self.game.has_seen(card)
        return next((one for one in self.drawing(position) if one.waste[-1:] == (card,)), None)

    def check_win(self, moves, game=None):
        with suppress(IllegalMoveError):
            assert "undo" not in moves and (game or self.game).play_all(moves).is_won
            return
        raise AssertionError("the win has an illegal move")

    def check_lost(self, game):
        """A plain search can refute this, but proves it only of a small game."""
        assert not game.is_won
        assert not can_reach(self.rules, game.position, lambda end: end.is_won, self.patience)


def moved(position, move):
    """The card and its place."""
    card, target = move.split("-")
    return card, HOME if target == "f" else (position.up[int(target[1:]) - 1] or [SPACE])[-1]


def area_of(position, card):
    areas = {
        "tableau": position.up,
        "face down": position.down,
        "foundation": position.foundations,
        "reserve": position.reserves,
        "waste": [position.waste],
        "stock": [position.stock],
    }
    return next((area for area, piles in areas.items() if any(card in pile for pile in piles)), None)


def pile_of(position, card):
    """The tableau pile that it is face up in, or None."""
    return next((index for index, up in enumerate(position.up) if card in up), None)


def hidden_under(position, card):
    """How many face-down cards it lies on, with no face-up one between."""
    for down, up in zip(position.down, position.up, strict=True):
        if card in down:
            return down.index(card)
        if up[:1] == (card,):
            return len(down)
    return 0
