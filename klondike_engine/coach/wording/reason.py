from klondike_engine.coach.claims import Claim
from klondike_engine.coach.wording.games import say_finding, say_luck, say_verdict
from klondike_engine.coach.wording.moves import say_advice, say_harm
from klondike_engine.coach.wording.names import Names
from klondike_engine.messages import Message, Paragraph
from klondike_engine.rules.ruleset import Rules


class Reason(Paragraph):
    """The sentences for some claims, which is the only way that the coach speaks. `cards` are those that they name."""

    def __init__(self, rules: Rules, *claims: Claim) -> None:
        names = Names(rules)
        super().__init__(*(_sentence(claim, names) for claim in claims))
        self.claims = claims
        self.cards = tuple(dict.fromkeys(names.used))


def _sentence(claim: Claim, names: Names) -> Message:
    for say in (say_harm, say_advice, say_luck, say_finding, say_verdict):
        if sentence := say(claim, names):
            return sentence
    raise TypeError(f"{claim} has no wording")
