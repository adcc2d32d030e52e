"""Holds each of the coach's claims to the table, by the rules engine alone. It imports nothing from the coach.

A kind's check is the function named after it, which fails an assertion unless the claim is true.
"""

import re

from tests.coach.checker import advice, findings, harms
from tests.coach.checker.table import Table

CHECKS = {
    name.removeprefix("check_").title().replace("_", ""): function
    for module in (harms, advice, findings)
    for name, function in vars(module).items()
    if name.startswith("check_")
}


def check(claim, table: Table):
    """`table` is the one that the claim is about."""
    for field in ("play", "step"):
        if hasattr(claim, field):
            table.check_steps([getattr(claim, field)])
    CHECKS[type(claim).__name__](claim, table)
    for inner in getattr(claim, "advice", ()):
        check(inner, table)


def cards_in(sentences, names):
    """The cards that some English names, given each card's name."""
    return {card for card, name in names.items() if re.search(rf"{name}\b", sentences, re.IGNORECASE)}
