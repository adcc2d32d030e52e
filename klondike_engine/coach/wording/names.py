"""Cards and moves inside a sentence."""

from collections.abc import Iterable

from klondike_engine.coach.lines import Play, Step
from klondike_engine.messages import Listed, Message
from klondike_engine.rules.cards import Card
from klondike_engine.rules.names import card_name
from klondike_engine.rules.notation import RECYCLE, split_move
from klondike_engine.rules.ruleset import Rules


class Names:
    """It remembers the cards that it has named."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.used: list[Card] = []

    def card(self, card: Card) -> Message:
        self.used.append(card)
        return card_name(self._rules, card)

    def cards(self, cards: Iterable[Card]) -> Message:
        return Listed(map(self.card, cards))

    def move(self, step: Step) -> Message:
        """As an infinitive: "move the 7 of hearts onto the 8 of spades"."""
        if step == RECYCLE:
            return Message("recycle the waste")
        if not isinstance(step, Play):
            is_dealt = self._rules.layout.draws_to != "waste"
            return Message("deal from the stock") if is_dealt else Message("draw from the stock")
        card, (_, pile), is_home = self.card(step.card), split_move(step.move), step.area == "foundation"
        if pile is None:
            return Message("send {card} to its foundation", card=card)
        if step.onto and is_home:
            return Message("bring {card} back onto {target}", card=card, target=self.card(step.onto))
        if step.onto:
            return Message("move {card} onto {target}", card=card, target=self.card(step.onto))
        if is_home:
            return Message("bring {card} back into the space at pile {pile}", card=card, pile=pile + 1)
        return Message("move {card} into the space at pile {pile}", card=card, pile=pile + 1)
