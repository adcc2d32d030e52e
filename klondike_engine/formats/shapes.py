"""A fresh deal whose piles have no labels: piles, rows, columns, or a deck. The shape must fit exactly."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from klondike_engine.errors import InvalidDeckError
from klondike_engine.formats.grammar import REMARK, Pile
from klondike_engine.formats.marks import face_down, first_ends, slips
from klondike_engine.messages import Message
from klondike_engine.rules.ruleset import Rules

Shape = tuple[list[Pile], Pile]
"""The piles, and the stock."""

_BREAKS = ("\n", "\n\n", ";", "|", "/", "]", ",", "\t", "  ")
_MOST_SLIPS = 2
_MOST_KINDS_OF_GAP = 4


def find_shape(cards: Pile, rules: Rules, said: str | None) -> Shape:
    """`said` is what words call the groups: "rows", "piles" or nothing. A stock that is not among `cards` is apart."""
    sizes, rows = rules.layout.piles, row_sizes(rules)
    size = sum(sizes)
    found = list(_columns(cards, rules))
    for start in {0, len(cards) - size}:
        tableau, stock = cards[start : start + size], cards[:start] + cards[start + size :]
        if _falls_into(cards, start, sizes, rules):
            if len(set(sizes)) == 1 and stock and len({card.gap for card in cards[sizes[0] :: sizes[0]]}) == 1:
                raise _ambiguous()  # a deck cut into lines of the piles' one size
            found.append((_cut(tableau, sizes), stock))
        if _falls_into(cards, start, rows, rules):
            found.append((_rows_or_piles(_cut(tableau, rows), rules, said), stock))
    if not found and said != "piles" and not _looks_laid_out(cards, rules):
        return _dealt(_cut(cards[:size], rows), rules), cards[size:]
    if len({tuple(card.card for pile in piles for card in pile) for piles, _ in found}) != 1:
        raise _ambiguous()
    return found[0]


def stock_size(rules: Rules) -> int:
    """With any cards that are dealt to reserves or a foundation."""
    return len(rules.layout.pack.cards) - sum(rules.layout.piles)


def row_sizes(rules: Rules) -> tuple[int, ...]:
    return tuple(sum(size > row for size in rules.layout.piles) for row in range(max(rules.layout.piles)))


def _ambiguous() -> InvalidDeckError:
    return InvalidDeckError(
        Message(
            "It is not clear from how these cards are grouped whether they are piles or a deck in dealing order. "
            'Begin the lines with "Pile 1:" and so on and "Stock:", or put the deck on one line.'
        )
    )


def _cut(cards: Pile, sizes: Sequence[int]) -> list[Pile]:
    return [cards[first:last] for first, last in pairwise([0, *accumulate(sizes)])]


def _dealt(rows: list[Pile], rules: Rules) -> list[Pile]:
    left = [iter(_without_gaps(row)) for row in rows]
    return [[next(row) for row in left[:size]] for size in rules.layout.piles]


def _without_gaps(cards: Pile) -> Pile:
    """What stood between the cards of a row divides no pile."""
    return [replace(card, gap="") for card in cards]


def _falls_into(cards: Pile, start: int, sizes: Sequence[int], rules: Rules) -> bool:
    """Whether groups of these sizes, from `start` on, are set apart by marks, or by a gap never found inside one."""
    groups, end = _cut(cards[start:], sizes), start + sum(sizes)
    between = {cards[at].gap for at in accumulate(sizes, initial=start) if 0 < at < len(cards)}
    if between.isdisjoint(card.gap for group in groups for card in group[1:]):
        return True
    down = face_down([cards[start:end]], rules)
    return down is not None and slips(down, groups) == 0


def _rows_or_piles(groups: list[Pile], rules: Rules, said: str | None) -> list[Pile]:
    """Groups of 7, 6 … 1 are rows, unless they end face up. If they begin face up, they may be either."""
    is_indented = all(above[0].token.column < below[0].token.column for above, below in pairwise(groups))
    if said == "rows" or row_sizes(rules) != rules.layout.piles[::-1]:
        return _dealt(groups, rules)
    ends = first_ends(groups, face_down(groups, rules))
    if ends == {"bottom"}:
        return groups[::-1]
    is_drawn = is_indented and groups[0][0].token.line != groups[-1][0].token.line
    if said != "piles" and (is_drawn or not (ends or any(REMARK in group[0].gap for group in groups[1:]))):
        return _dealt(groups, rules)
    raise _ambiguous()


def _columns(cards: Pile, rules: Rules) -> Iterator[Shape]:
    """A sheet with a column for each pile, and the stock's at either end."""
    heads = [card for card in cards if card.token.line == cards[0].token.line]
    has_cells = len({head.token.cell for head in heads}) == len(heads)
    found: defaultdict[int, Pile] = defaultdict(list)
    for card in cards:
        nearest = min(heads, key=lambda head: abs(head.token.column - card.token.column))
        found[card.token.cell if has_cells else nearest.token.column].append(card)
    columns = [found[at] for at in sorted(found)]
    # Spaces may have been lost, which would move every card to the left.
    is_packed = not has_cells and all(len(left) >= len(right) for left, right in pairwise(columns))
    for piles, stock in ((columns[:-1], columns[-1]), (columns[1:], columns[0])):
        for ordered in (piles, piles[::-1]):
            if tuple(map(len, ordered)) == rules.layout.piles and all(p[0] in heads for p in piles) and not is_packed:
                yield list(map(_without_gaps, ordered)), stock
                break


def _looks_laid_out(cards: Pile, rules: Rules) -> bool:
    """Whether these cards, which fit no shape, may yet be something other than a deck."""
    tableau = cards[: sum(rules.layout.piles)]
    marked = [card.marks - {"small"} for card in tableau]
    if any(marks != marked[0] for marks in marked) or any(REMARK in card.gap for card in cards[1:]):
        return True
    is_tidy = len({card.gap.strip(" ") for card in cards[1:]}) <= _MOST_KINDS_OF_GAP
    for mark in _BREAKS:
        cuts = [at for at, card in enumerate(cards) if at and mark in card.gap]
        groups = [cards[first:last] for first, last in pairwise([0, *cuts, len(cards)])]
        sizes = list(map(len, groups))
        if len(set(sizes[:-1])) <= 1 and sizes[-1] <= sizes[0]:
            continue  # wrapped
        piles = len(rules.layout.piles)
        is_sheet = max(sizes) >= piles and [1] * piles in (sizes[:piles], sizes[-piles:])
        cut = cuts.index(stock) + 1 if (stock := len(cards) - len(tableau)) in cuts else 0
        is_stock_first = len(set(sizes[:cut])) == len(set(sizes[cut:])) == 1
        is_shuffled = sorted(sizes) == sorted([*rules.layout.piles, stock])
        if (
            is_sheet
            or is_stock_first
            or is_shuffled
            or _nearly_fits(cuts, len(cards), rules)
            or (is_tidy and _in_play(groups, rules))
        ):
            return True
    return False


def _nearly_fits(cuts: list[int], count: int, rules: Rules) -> bool:
    """Whether the cuts are those of piles or rows, but for a slip or two. Rows that come first are a deck anyway."""
    size = sum(rules.layout.piles)
    shapes = [(0, rules.layout.piles), (count - size, rules.layout.piles), (count - size or count, row_sizes(rules))]
    return any(
        len({at - start for at in cuts if start < at < start + size} ^ set(accumulate(sizes[:-1]))) <= _MOST_SLIPS
        for start, sizes in shapes
        if len(sizes) > 2 * _MOST_SLIPS
    )


def _in_play(groups: list[Pile], rules: Rules) -> bool:
    """Whether the groups at one end could be piles, in any order, after some moves."""

    def covered(pile: Pile) -> int:
        breaks = (at for at in range(1, len(pile)) if pile[at].card not in rules.tables.takes[pile[at - 1].card])
        return max(breaks, default=0)

    dealt = sorted(rules.layout.piles, reverse=True)
    for count in range(len(dealt) - 2, len(dealt) + 1):
        for piles in (groups[:count], groups[-count:]):
            hidden = sorted((min(covered(pile), covered(pile[::-1])) for pile in piles), reverse=True)
            if len(piles) == count and sum(map(len, piles)) >= sum(dealt) and all(map(int.__lt__, hidden, dealt)):
                return True
    return False
