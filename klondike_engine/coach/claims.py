"""All that the coach can assert, each with its evidence. `wording` says them, and has nothing else to go by.

A docstring is the claim in full, which `tests/coach/checker` holds it to. A `line` is a witness: legal moves from the
claim's table, of which only the last may show an unseen card. A `win` is one that wins, and may use any card.
"""

from dataclasses import dataclass
from typing import Literal, dataclass_transform

from klondike_engine.coach.lines import Play, Step
from klondike_engine.rules.cards import Card, Cards
from klondike_engine.rules.notation import Move

Moves = tuple[Move, ...]
Outcome = Literal["good", "mistake", "undecided"]


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Claim:
    """Each kind is a frozen dataclass too."""

    at: int
    """It is about the table after so many moves of the log."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class _OfPlay(Claim):
    play: Play


class _OfCard(Claim):
    card: Card


class _OfStep(Claim):
    step: Step


class _OfLine(Claim):
    line: tuple[Step, ...]


# What is wrong with a move


class TakesPlace(_OfPlay):
    """The play takes away the only place for `other`, which has yet to be played."""

    other: Card
    depth: int | None
    """How many face-down cards `other` lies on, if that is more than the play's own card does."""


class TakesUsefulPlace(_OfPlay):
    """The play takes away a place, in which the line ends by putting `other`."""

    other: Card
    line: Moves


class TakesUnseenPlace(_OfPlay):
    """The play takes away a place that an unseen card fits."""


class Buries(_OfPlay):
    """The play covers `other`, which the line ends by sending home. With no line, its foundation wants it now."""

    other: Card
    line: Moves


class CoversForNothing(_OfPlay):
    """The play puts a card from the waste on another."""


class CoversAtHome(_OfPlay):
    """The play goes home on top of `other`, which the line ends by bringing back."""

    other: Card
    line: Moves


class ShiftsStock(_OfPlay):
    """Once the cards `taken` have left the waste in turn, drawing brings up the `others`; not so after the play."""

    others: Cards
    taken: Cards


class CommitsBlind(_OfPlay):
    """The play is made with `unseen` cards in the stock, and no limit on passes."""

    unseen: int


class ShiftsUnseen(CommitsBlind):
    """And it takes a card from the waste, which changes how they fall on the next pass."""


class CoversBlind(CommitsBlind):
    """And it covers a card that an unseen one fits."""


class GoesPast(_OfCard):
    """The card is on top of the waste, and the line plays it with no draw. After a draw, drawing on `returns` to it."""

    line: Moves
    returns: Literal["never", "at a cost", "maybe"]


class DealsOver(_OfCard):
    """Dealing covers the card, which the line plays with no deal."""

    line: Moves


class LeavesHidden(_OfCard):
    """After `move` the card still lies on `depth` face-down ones. The line gets it off them, with no draw."""

    move: Move
    depth: int
    line: Moves


class Outplayed(_OfStep):
    """The playouts after the step did worse than those after the better line, by `loss`."""

    loss: float


class Tempts(_OfPlay):
    """The same, of a play that has yet to be made."""

    loss: float


# What to play


class Begins(_OfStep):
    """The step is legal."""


class Advances(_OfStep):
    """The step sends a card home, plays one from the waste or a reserve, or deals."""


class TurnsUp(_OfPlay):
    """The play turns up a card in that pile."""

    pile: int


class Empties(_OfPlay):
    """The play empties that pile, and fills no other space."""

    pile: int


class Frees(_OfPlay):
    """The play uncovers `other`, which it was not built on."""

    other: Card


class BringsUp(_OfPlay):
    """Drawing brings up `other` after the play, and not before it. It is not simply the card beneath."""

    other: Card


class Looks(_OfStep):
    """The step turns a stock that has unseen cards. A `needy` card has no place, and fits on an unseen one."""

    needy: Card | None


class Opens(_OfLine):
    """The first step makes the last one possible. If it is a turn of the stock, so are all those between."""


class Aims(_OfLine):
    """The line leads to its last step."""


class Waits(_OfCard):
    """The card can move, and the line does not move it."""

    line: Moves


# What a move turned up


class TurnedUp(Claim):
    """The last move showed just these cards for the first time."""

    cards: Cards


class CameAsPlace(_OfCard):
    """The card is new, and is in the tableau or can go there. It takes `other`, which has yet to be played."""

    other: Card


class CamePlayable(_OfCard):
    """The card is new, and has a move."""


class CameUnplayable(_OfCard):
    """The card is new, and has no move."""


class CameCovered(_OfCard):
    """The card is new and has a place, but lies under another in the waste."""


class CameLast(_OfCard):
    """The card is new, no other is unseen, and the coach's chance is 0."""


# The review's own figures


class _OfChange(Claim):
    before: float
    after: float


class CostMost(_OfChange):
    """The next move is the mistake that lost most."""

    won: bool


class BadLuck(_OfChange):
    """There was no mistake, and the last move's cards lowered the chance so."""


class Faded(_OfChange):
    """There was no mistake, and these were the chances at the start and at the end."""


class EndedEarly(Claim):
    """The game ended here, not won, with this chance."""

    chance: float
    gave_up: bool


class Blameless(Claim):
    """There was no mistake, and the deal had this chance."""

    chance: float
    story: Literal["won", "short", "sloppy", "poor deal"]


class TurningPoint(Claim):
    """No move's cards raised the chance more than the last one's."""


class Foreseen(Claim):
    """What warned against the next move: every card had been seen, it is one of the mistakes, or neither."""

    by: Literal["every card", "playouts", "nothing"]


class Tried(Claim):
    """How `moves` did in the playouts, in place of the `mistake`. `advice` is the coach's own way."""

    moves: Moves
    mistake: Move
    outcome: Outcome
    advice: tuple[Claim, ...] = ()


# What searches found


class Won(Claim):
    """The game is won."""


class Stuck(Claim):
    """No series of moves makes progress."""


class NoPlan(Claim):
    """The blind player has no move to suggest, and none turns up a card."""


class WaysOut(Claim):
    """Whether undo is legal."""

    can_undo: bool


class Winnable(Claim):
    """The game can be won."""

    win: Moves


class EndedWinnable(Winnable):
    """And it ended here."""


class Unwinnable(Claim):
    """No line wins."""


class UnwinnableDeal(Unwinnable):
    """And no move has been made."""


class TooHard(Claim):
    """The game is not won, and the solver ran out of time."""


class Undecided(Claim):
    """The solver has a win from here, if `win` is not empty, and knows of none after move `lost_by`."""

    win: Moves
    lost_by: int | None


class Loses(_OfStep):
    """There is a win before the step, and none after it. All but a trap were played."""

    win: Moves
    setting: Literal["mistake", "hindsight", "puzzle", "trap"]


class Par(Claim):
    """The deal has this win, and the player's took `moves`. If it is `proven`, none is shorter."""

    win: Moves
    moves: int
    proven: bool


class Lies(_OfCard):
    """The card is unseen, and face down in that pile or else in the stock."""

    pile: int | None
