"""Luck, the review's findings and the solver's verdicts. Each function gives None for a claim of another sort."""

from klondike_engine.coach import claims
from klondike_engine.coach.claims import Claim
from klondike_engine.coach.wording.moves import say_advice
from klondike_engine.coach.wording.names import Names
from klondike_engine.messages import Message, Paragraph, Percent, Plural


def say_luck(claim: Claim, names: Names) -> Message | None:
    name = names.card
    match claim:
        case claims.TurnedUp(cards=cards):
            return Message("This move turned up {cards}.", cards=names.cards(cards))
        case claims.CameAsPlace(card=card, other=other):
            return Message("{card:capital} turned up, a place for {other}.", card=name(card), other=name(other))
        case claims.CamePlayable(card=card):
            return Message("{card:capital} turned up with a place ready for it.", card=name(card))
        case claims.CameUnplayable(card=card):
            return Message("{card:capital} turned up with nowhere to go.", card=name(card))
        case claims.CameCovered(card=card):
            return Message("{card:capital} had a place ready for it, but came up covered.", card=name(card))
        case claims.CameLast(card=card):
            return Message("{card:capital} turned up last, and the coach found no win from there.", card=name(card))
    return None


def say_finding(claim: Claim, names: Names) -> Message | None:
    match claim:
        case claims.CostMost(at=at, before=before, after=after, won=won):
            values = {"number": at + 1, "before": Percent(before), "after": Percent(after)}
            if won:
                return Message("You won, but move {number} cut your chance from {before} to {after}.", **values)
            return Message("Move {number} was your worst, cutting your chance from {before} to {after}.", **values)
        case claims.BadLuck(at=at, before=before, after=after):
            return Message(
                "You made no clear mistake. Bad luck at move {number} cut your chance from {before} to {after}.",
                number=at,
                before=Percent(before),
                after=Percent(after),
            )
        case claims.Faded(before=before, after=after):
            return Message(
                "You made no clear mistake. Your chance went from {before} to {after}.",
                before=Percent(before),
                after=Percent(after),
            )
        case claims.EndedEarly(chance=chance, gave_up=True):
            return Message("You gave up with your chance of winning at {chance}.", chance=Percent(chance))
        case claims.EndedEarly(chance=chance):
            return Message("The game ended with your chance of winning still at {chance}.", chance=Percent(chance))
        case claims.Blameless(chance=chance, story="won"):
            return Message(
                "You won with no clear mistake, from a deal that put your chance at {chance}.", chance=Percent(chance)
            )
        case claims.Blameless(chance=chance, story="short"):
            return Message(
                "The game ended too soon to judge. As dealt, its chance was {chance}.", chance=Percent(chance)
            )
        case claims.Blameless(chance=chance, story="poor deal"):
            return Message(
                "You made no clear mistake. The deal put your chance at only {chance}.", chance=Percent(chance)
            )
        case claims.Blameless():
            return Message(
                "No one move was a clear mistake, but small slips added up. "
                "Make a move when it turns up a card or leads to that, and otherwise let it wait."
            )
        case claims.TurningPoint(at=at):
            return Message("The turning point was move {number}.", number=at)
        case claims.Foreseen(by="every card"):
            return Message("You had seen every card, so the win could have been worked out.")
        case claims.Foreseen(by="playouts"):
            return Message("The cards that you had seen were warning enough.")
        case claims.Foreseen():
            return Message("The cards that you had seen gave no clear warning, so the move counts as no mistake.")
        case claims.Tried(outcome="good", advice=advice):
            way = Paragraph(*filter(None, (say_advice(one, names) for one in advice)))
            return Paragraph(Message("Good: that keeps your chance."), Message("The coach's way: {advice}", advice=way))
        case claims.Tried(outcome="undecided"):
            return Message("No harm done, but the real choice is still ahead. Play on.")
        case claims.Tried(moves=moves, mistake=mistake):
            return Message("That is the move you played.") if moves == (mistake,) else Message("That costs you too.")
    return None


def say_verdict(claim: Claim, names: Names) -> Message | None:
    match claim:
        case claims.Won():
            return Message("The game is already won.")
        case claims.Stuck():
            return Message("No move can make progress from here.")
        case claims.NoPlan():
            return Message("No helpful move is in sight.")
        case claims.WaysOut(can_undo=True):
            return Message("You can undo, try the deal again or give up.")
        case claims.WaysOut():
            return Message("You can try the deal again or give up.")
        case claims.EndedWinnable(win=win):
            return Plural(
                "With every card known, the game could still be won when it ended, in {count} more move.",
                "With every card known, the game could still be won when it ended, in {count} more moves.",
                len(win),
            )
        case claims.Winnable():
            return Message("This game can still be won.")
        case claims.UnwinnableDeal():
            return Message("This deal could not be won, however it was played.")
        case claims.Unwinnable():
            return Message("This game cannot be won from here.")
        case claims.TooHard():
            return Message("The solver could not tell in time whether this game can be won.")
        case claims.Undecided():
            return _undecided(claim)
        case claims.Loses(setting="mistake"):
            return Message("There was a win before this move, and there is none after it.")
        case claims.Loses(setting="hindsight", at=at, step=step):
            return Message(
                "This deal could be won until move {number}, when you chose to {move}.",
                number=at + 1,
                move=names.move(step),
            )
        case claims.Loses(setting="puzzle", step=step):
            return Message("The game was lost when you chose to {move}.", move=names.move(step))
        case claims.Loses(step=step):
            return Message("The trap was to {move} at the start.", move=names.move(step))
        case claims.Par(win=win, moves=moves) if len(win) < moves:
            return Plural(
                "With every card known, the deal can be won in {par} moves: {count} move fewer than you took.",
                "With every card known, the deal can be won in {par} moves: {count} moves fewer than you took.",
                moves - len(win),
                par=len(win),
            )
        case claims.Par(proven=True):
            return Message("No win is shorter than yours.")
        case claims.Par():
            return Message("No shorter win than yours was found.")
        case claims.Lies(card=card, pile=int(pile)):
            return Message("{card:capital} was still face down in pile {pile}.", card=names.card(card), pile=pile + 1)
        case claims.Lies(card=card):
            return Message("{card:capital} was still unseen in the stock.", card=names.card(card))
    return None


def _undecided(claim: claims.Undecided) -> Message:
    moves = {"won": claim.at, "lost": claim.lost_by}
    if not claim.win and claim.lost_by:
        return Message("The solver could not tell whether this deal can be won; by the end it was lost.")
    if not claim.win:
        return Message("The solver could not tell whether this deal can be won.")
    if claim.at and claim.lost_by:
        return Message(
            "This game could be won after move {won} and was lost by move {lost}; "
            "the solver could not tell just where.",
            **moves,
        )
    if claim.lost_by:
        return Message(
            "This game could be won at the start and was lost by move {lost}; the solver could not tell just where.",
            **moves,
        )
    if claim.at:
        return Message(
            "This game could be won after move {won}; the solver could not tell whether it still could at the end.",
            **moves,
        )
    return Message("This game could be won at the start; the solver could not tell whether it still could at the end.")
