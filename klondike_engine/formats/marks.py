"""Which cards of the tableau are marked as face down, and so which end of a pile is its bottom."""

from collections import defaultdict
from collections.abc import Sequence

from klondike_engine.formats.grammar import Pile, Written
from klondike_engine.formats.tokens import Token
from klondike_engine.rules.ruleset import Rules

_DOUBTFUL = {"-", "*", "apart"}
"""Before only the first card of each line, these may be bullets."""
_MOST_SLIPS_OF_CASE = 3


def face_down(piles: Sequence[Pile], rules: Rules) -> set[Written] | None:
    """None if nothing is marked. A mark that every card has, such as a bracket round each pile, says nothing."""
    cards = {card for pile in piles for card in pile}
    marked = {mark: found for mark, found in _by_mark(piles).items() if found != cards or mark == "up"}
    small, said_up = marked.pop("small", None), marked.pop("up", None)
    is_dealt = sorted(map(len, piles)) == sorted(rules.layout.piles)
    # Any letter case is allowed, so it counts in a fresh deal only where it follows the piles.
    if small and not marked and (not is_dealt or slips(small, piles) <= _MOST_SLIPS_OF_CASE):
        marked["small"] = small
    if not marked:
        return set() if said_up else None
    down = set().union(*marked.values())
    if is_dealt and "down" not in marked:
        lone = {pile[0] for pile in piles if len(pile) == 1}
        # The top cards may be the marked ones.
        for end in (-1,) if marked.keys() & _DOUBTFUL else (-1, 0):
            tops = {pile[end] for pile in piles}
            if lone and down in (tops, tops if "<0" in marked else tops - lone):
                return cards - tops
    return down


def slips(marked: set[Written], piles: Sequence[Pile]) -> int:
    """By how many cards the marks miss the face-down ones of a fresh deal, whichever end is first."""
    cards = {card for pile in piles for card in pile}
    return min(len((marked & cards) ^ (cards - {pile[end] for pile in piles})) for end in (0, -1))


def first_ends(piles: Sequence[Pile], down: set[Written] | None) -> set[str]:
    """Which end the marks put first: "top", "bottom", both if the piles disagree, or neither."""
    return {"bottom" if pile[0] in down else "top" for pile in piles if down and not down.isdisjoint(pile)}


def sign_or_mark(piles: Sequence[Pile], stock: Pile) -> Token | None:
    """In "QC - 6C - QH" the dashes may mark face-down cards, unless they part the stock's cards as well."""
    later = [card for pile in piles for card in pile[1:]]
    for sign in "-/=":
        if later and all(f" {sign}" in card.gap for card in later) and not any(sign in card.gap for card in stock[1:]):
            return later[0].token._replace(text=sign)
    return None


def _by_mark(piles: Sequence[Pile]) -> dict[str, set[Written]]:
    marked: defaultdict[str, set[Written]] = defaultdict(set)
    for pile in piles:
        for card in pile:
            for mark in card.marks:
                marked[mark].add(card)
    if marked.keys() & {"down", "up"}:
        return marked
    bars = [[at for at in range(1, len(pile)) if "|" in pile[at].gap] for pile in piles]
    tall = [pile for pile in piles if len(pile) > 3]
    if {len(found) for found in bars} in ({1}, {0, 1}):  # "7H 2C | 9S"
        marked["|"] = {card for pile, found in zip(piles, bars, strict=True) for at in found for card in pile[:at]}
    elif len(tall) > 1 and all(
        pile[1].gap != pile[2].gap == pile[3].gap and pile[0].marks == pile[1].marks for pile in tall
    ):
        marked["apart"] = {pile[0] for pile in tall}  # some unknown mark, which must not be passed over
    return marked
