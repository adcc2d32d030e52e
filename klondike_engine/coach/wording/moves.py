"""What is wrong with a move, and what to play. Each function gives None for a claim of another sort."""

from klondike_engine.coach import claims
from klondike_engine.coach.claims import Claim
from klondike_engine.coach.lines import Play, Step
from klondike_engine.coach.wording.names import Names
from klondike_engine.messages import Message, Paragraph, Plural
from klondike_engine.rules.notation import DRAW, RECYCLE


def say_harm(claim: Claim, names: Names) -> Message | None:
    """In the present tense, to serve a hint before the move as well as a review after it."""
    name = names.card
    match claim:
        case claims.TakesPlace():
            return _takes_place(claim, names)
        case claims.TakesUsefulPlace(play=Play(card=card, onto=str(target)), other=other):
            return Message(
                "{card:capital} covers {target}, and so takes that place from {other}.",
                card=name(card),
                target=name(target),
                other=name(other),
            )
        case claims.TakesUsefulPlace(play=Play(card=card, to="space"), other=other):
            return Message("{card:capital} takes a space that {other} could use.", card=name(card), other=name(other))
        case claims.TakesUsefulPlace(play=play, other=other):
            return Message(
                "{card:capital} goes home, though in play it could be a place for {other}.",
                card=name(play.card),
                other=name(other),
            )
        case claims.TakesUnseenPlace(play=Play(card=card, onto=str(target))):
            return Message(
                "{card:capital} covers {target} while another card that fits there is still to be found.",
                card=name(card),
                target=name(target),
            )
        case claims.TakesUnseenPlace(play=Play(card=card, to="space")):
            return Message(
                "{card:capital} fills a space while another card that fits there is still to be found.", card=name(card)
            )
        case claims.TakesUnseenPlace(play=play):
            return Message(
                "{card:capital} goes home while a card that fits on it is still to be found.", card=name(play.card)
            )
        case claims.Buries(play=play, other=other, line=()):
            return Message(
                "{card:capital} buries {other}, which is next to go home.", card=name(play.card), other=name(other)
            )
        case claims.Buries(play=play, other=other):
            return Message(
                "{card:capital} buries {other}, and blocks its way home.", card=name(play.card), other=name(other)
            )
        case claims.CoversForNothing(play=Play(card=card, onto=str(target))):
            return Message(
                "{card:capital} turns nothing up, and now {target} cannot go home until it has moved again.",
                card=name(card),
                target=name(target),
            )
        case claims.CoversAtHome(play=play, other=other):
            return Message(
                "{card:capital} goes home on top of {other}, and blocks its way back into play.",
                card=name(play.card),
                other=name(other),
            )
        case claims.ShiftsStock(play=play, others=others, taken=()):
            return Message(
                "Taking {card} shifts the stock, so that drawing alone no longer brings up {others}.",
                card=name(play.card),
                others=names.cards(others),
            )
        case claims.ShiftsStock(play=play, others=others, taken=taken):
            return Message(
                "Taking {card} now shifts the stock: once you have also played {taken}, "
                "drawing alone no longer brings up {others}.",
                card=name(play.card),
                taken=names.cards(card for card in taken if card != play.card),
                others=names.cards(others),
            )
        case claims.CommitsBlind():
            return _commits_blind(claim, names)
        case claims.GoesPast(card=card, returns=returns):
            passed = Message("This goes past {card}, which can be played first.", card=name(card))
            if returns == "never":
                return Paragraph(passed, Message("Drawing alone does not bring it back."))
            if returns == "at a cost":
                return Paragraph(passed, Message("Drawing back round to it uses up a pass."))
            return passed
        case claims.DealsOver(card=card):
            return Message("Dealing buries {card}, which can be played first.", card=name(card))
        case claims.LeavesHidden(card=card, depth=depth, line=[_]):
            return Plural(
                "This leaves {card} on {count} face-down card, when it can be moved off.",
                "This leaves {card} on {count} face-down cards, when it can be moved off.",
                depth,
                card=name(card),
            )
        case claims.LeavesHidden(card=card, depth=depth):
            return Plural(
                "This turns the stock, when a series of moves would first get {card} off {count} face-down card.",
                "This turns the stock, when a series of moves would first get {card} off {count} face-down cards.",
                depth,
                card=name(card),
            )
        case claims.Tempts(play=play):
            return Message("Do not {move} yet.", move=names.move(play))
        case claims.Outplayed():
            return Message("The coach found no one card to blame, but its playouts went clearly worse after that move.")
    return None


def _takes_place(claim: claims.TakesPlace, names: Names) -> Message:
    play, depth = claim.play, claim.depth
    card, target, other = names.card(play.card), play.onto and names.card(play.onto), names.card(claim.other)
    if play.to == "home":
        return Message("{card:capital} goes home while {other} has no other card to lie on.", card=card, other=other)
    if target and depth:
        return Plural(
            "{card:capital} covers {target}, which {other} needs to get off {count} face-down card.",
            "{card:capital} covers {target}, which {other} needs to get off {count} face-down cards.",
            depth,
            card=card,
            target=target,
            other=other,
        )
    if target:
        return Message(
            "{card:capital} covers {target}, the only open place for {other}.", card=card, target=target, other=other
        )
    if depth:
        return Plural(
            "{card:capital} takes the space that {other} needs to get off {count} face-down card.",
            "{card:capital} takes the space that {other} needs to get off {count} face-down cards.",
            depth,
            card=card,
            other=other,
        )
    return Message("{card:capital} fills the last space, and {other} is waiting for one too.", card=card, other=other)


def _commits_blind(claim: claims.CommitsBlind, names: Names) -> Message:
    card, count = names.card(claim.play.card), claim.unseen
    if isinstance(claim, claims.ShiftsUnseen):
        return Plural(
            "Taking {card} shifts the cards behind it for the next pass, with {count} of them still unseen.",
            "Taking {card} shifts the cards behind it for the next pass, with {count} of them still unseen.",
            count,
            card=card,
        )
    if isinstance(claim, claims.CoversBlind) and claim.play.onto:
        return Plural(
            "{card:capital} covers {target}, and the stock's {count} unseen card may need that place more.",
            "{card:capital} covers {target}, and one of the stock's {count} unseen cards may need that place more.",
            count,
            card=card,
            target=names.card(claim.play.onto),
        )
    return Plural(
        "This commits {card} with {count} card of the stock still unseen, though you can go through it again.",
        "This commits {card} with {count} cards of the stock still unseen, though you can go through it again.",
        count,
        card=card,
    )


def say_advice(claim: Claim, names: Names) -> Message | None:
    name, move = names.card, names.move
    match claim:
        case claims.Begins(step=step):
            return Message("{move:capital} first.", move=move(step))
        case claims.Advances(step=Play(to="home") as play):
            return Message("{move:capital}, for one more card home.", move=move(play))
        case claims.Advances(step=Play(area="waste") as play):
            return Message("{move:capital}, to get it out of the waste.", move=move(play))
        case claims.Advances(step=Play() as play):
            return Message("{move:capital}, to get it out of the reserve.", move=move(play))
        case claims.Advances(step=step):
            return Message("{move:capital}, to bring other cards into play.", move=move(step))
        case claims.TurnsUp(play=play, pile=pile):
            return Message(
                "{move:capital}, which turns up a face-down card in pile {pile}.", move=move(play), pile=pile + 1
            )
        case claims.Empties(play=play, pile=pile):
            return Message("{move:capital}, which empties pile {pile}.", move=move(play), pile=pile + 1)
        case claims.Frees(play=play, other=other):
            return Message("{move:capital}, which frees {card}.", move=move(play), card=name(other))
        case claims.BringsUp(play=play, other=other):
            return Message(
                "{move:capital}, which shifts the stock so that {card} turns up.", move=move(play), card=name(other)
            )
        case claims.Looks(step=step, needy=str(card)):
            return Message(
                "{move:capital}, and look for a card that {card} can go on.", move=move(step), card=name(card)
            )
        case claims.Looks(step=step):
            return Message("{move:capital}, to see the cards that you have not seen yet.", move=move(step))
        case claims.Opens(line=line):
            opens = _opens(line, names)
            return Paragraph(opens, Message("That turns up a card.")) if _turns_up(line[-1]) else opens
        case claims.Aims(line=line) if _turns_up(line[-1]):
            return Message("The aim is to {move}, which turns up a card.", move=move(line[-1]))
        case claims.Aims(line=line):
            return Message("The aim is to {move}.", move=move(line[-1]))
        case claims.Waits(card=card):
            return Message("Do not play {card} yet.", card=name(card))
    return None


def _opens(line: tuple[Step, ...], names: Names) -> Message:
    first, *between, last = line
    if not between:
        return Message("{move:capital}, so that you can then {later}.", move=names.move(first), later=names.move(last))
    if first == DRAW:
        return Message("Keep drawing until you can {later}.", later=names.move(last))
    if first == RECYCLE:
        return Message("Recycle the waste, and draw until you can {later}.", later=names.move(last))
    return Message("{move:capital}, so that you can later {later}.", move=names.move(first), later=names.move(last))


def _turns_up(step: Step) -> bool:
    return isinstance(step, Play) and step.depth > 0
