"""Giving each part of a text its place: a pile with its number, the stock, the waste, a foundation or a reserve."""

from collections import Counter

from klondike_engine.formats.described import wrong_number_of_piles
from klondike_engine.formats.grammar import Part, Pile, cards_of, lines_of
from klondike_engine.formats.shapes import find_shape, row_sizes, stock_size
from klondike_engine.formats.tokens import Line, meaningful, not_understood
from klondike_engine.rules.ruleset import Rules

_PILES = ("pile", "tableau", "row", "number")


def with_labels_settled(parts: list[Part], rules: Rules) -> list[Part]:
    """A label that has several uses gets the one that is left to it. Cards that no label places are "loose"."""
    _settle_words(parts, rules)
    _settle_numbers(parts, rules)
    has_piles = any(part.kind == "pile" for part in parts)
    return _with_loose_stock(parts, rules) if has_piles else _with_loose_piles(parts, rules)


def _settle_words(parts: list[Part], rules: Rules) -> None:
    count = len(cards_of(parts))
    for part in parts:
        is_whole = len(part.cards) > stock_size(rules)
        has_all = is_whole and len(part.cards) == count
        if part.kind in ("stock", "talon") and has_all and len(lines_of(part.cards)) == 1:
            part.kind = "deck"  # in some languages they are one word
        if part.kind == "deck" and is_whole and part.order == "bottom":
            raise not_understood(part.label or part.cards[0].token)
        if part.kind == "deck":
            part.kind, part.order = ("stock", part.order) if part.cards and not is_whole else ("loose", None)
        elif has_all and (part.kind in _PILES or _is_lone_word(part)):
            part.kind = "title"
    stock = next((part.label for part in parts if part.kind == "stock"), None)
    is_stock_empty = not cards_of(parts, "stock")
    for part in parts:
        if part.kind == "talon":
            if stock and is_stock_empty and len(part.cards) >= stock_size(rules):
                raise not_understood(stock)  # it may be a title
            part.kind = "waste" if stock else "stock"
        elif part.kind == "title" or (part.kind in _PILES and part.number is None):
            part.kind = "loose"


def _is_lone_word(part: Part) -> bool:
    """A title such as "Hearts". The piles of a talon board do follow the stock's label."""
    return part.kind not in ("loose", "stock", "talon") and not _on_label_line(part) and ":" not in part.cards[0].gap


def _settle_numbers(parts: list[Part], rules: Rules) -> None:
    """Numbers are the piles', unless they count rows or single cards, or head nothing."""
    numbered = sorted((part for part in parts if part.kind in _PILES), key=lambda part: part.number or 0)
    sizes: Counter[int] = Counter()
    for part in numbered:
        sizes[part.number or 0] += len(part.cards)
    places = _numbered_places(parts, sizes, rules)
    shape = tuple(size for number, size in sizes.items() if number not in places)
    are_rows = shape == row_sizes(rules) and all(part.kind in ("row", "number") for part in numbered)
    are_cards = set(shape) == {1} and len(shape) >= sum(rules.layout.piles)
    are_titles = not any(shape) and len(shape) < len(rules.layout.piles)
    for part in numbered:
        part.kind = places.get(part.number or 0, "loose" if are_rows or are_cards or are_titles else "pile")
    parts.sort(key=lambda part: (part.number or 0) if part.kind == "loose" and (are_rows or are_cards) else 0)


def _numbered_places(parts: list[Part], sizes: Counter[int], rules: Rules) -> dict[int, str]:
    """The numbers that are not piles': those of Klondike-Solver's board, or one more that holds a whole stock."""
    stock = len(rules.layout.piles) + 1
    kinds = {part.kind for part in parts}
    if "stock" in kinds:
        return {}
    is_board = list(sizes) == list(range(stock + 5)) or any("-" in card.marks for card in cards_of(parts))
    if is_board and stock in sizes and kinds <= {"number", "loose"}:
        return {0: "waste", stock: "stock"} | dict.fromkeys(range(stock + 1, stock + 5), "home")
    ends = (min(sizes), max(sizes)) if len(sizes) == stock else ()
    return {end: "stock" for end in ends if sizes[end] == stock_size(rules)}


def _on_label_line(part: Part) -> int:
    return sum(part.label is not None and card.token.line == part.label.line for card in part.cards)


def _split_off(part: Part, keep: int) -> Part:
    rest, part.cards = part.cards[keep:], part.cards[:keep]
    return Part(cards=rest)


def _with_loose_stock(parts: list[Part], rules: Rules) -> list[Part]:
    """Beside numbered piles, a whole stock needs no label."""
    if not any(part.kind == "stock" for part in parts):
        parts = parts + [_split_off(part, own) for part in parts if (own := _on_label_line(part))]
        for part in parts:
            if part.kind == "loose" and len(part.cards) == stock_size(rules):
                part.kind = "stock"
    return parts


def _with_loose_piles(parts: list[Part], rules: Rules) -> list[Part]:
    """In a talon board, the piles follow the last label's line, or a whole stock however it is wrapped."""
    last = next((part for part in reversed(parts) if len(lines_of(part.cards)) > 1), None)
    if cards_of(parts, "loose") or last is None:
        return parts
    own, size = _on_label_line(last), stock_size(rules)
    is_whole = last.kind == "stock" and len(last.cards) == len(cards_of(parts)) > size and "\n" in last.cards[size].gap
    is_wrapped = is_whole and len(lines_of(last.cards[own:])) != len(rules.layout.piles)
    return [*parts, _split_off(last, size if is_wrapped else own)]


def with_piles_numbered(parts: list[Part], lines: dict[int, Line], rules: Rules) -> list[Part]:
    """Where no pile has a label, the loose cards are the piles: in a fresh deal's shape, or one a line."""
    if any(part.kind == "pile" for part in parts):
        return parts
    loose, stock = cards_of(parts, "loose"), cards_of(parts, "stock")
    piles = _pile_lines(loose, lines, len(rules.layout.piles))
    sizes = tuple(map(len, piles))
    is_fresh = len(stock) in (0, stock_size(rules)) and len(loose + stock) == len(rules.layout.pack.cards)
    if is_fresh and not (stock and len(piles) == len(rules.layout.piles) and sizes != row_sizes(rules)):
        piles, rest = find_shape(loose, rules, _groups_called(parts))
        parts = [*parts, Part("stock", cards=rest)]
    elif len(piles) != len(rules.layout.piles):
        raise wrong_number_of_piles(rules, len(piles))
    for part in parts:
        part.cards = [] if part.kind == "loose" else part.cards
    return parts + [Part("pile", number=number, cards=pile) for number, pile in enumerate(piles, 1)]


def _groups_called(parts: list[Part]) -> str | None:
    loose = [part for part in parts if part.kind == "loose"]
    if any(part.label and part.label.kind == "row" for part in loose):
        return "rows"
    is_piles = any(part.order or (part.label and part.label.kind == "pile" and part.number is None) for part in loose)
    return "piles" if is_piles else None


def _pile_lines(cards: Pile, lines: dict[int, Line], count: int) -> list[Pile]:
    """A pile a line. An empty one is a dash or the like, or a blank line if that makes up the number."""
    piles = lines_of(cards)
    for number, line in lines.items():
        text = "".join(token.text for token in line).strip()
        if text in (":", "-", "--", ": -") or [token.kind for token in meaningful(line)] == ["empty"]:
            piles[number] = []
    first = min(piles, default=0)
    while len(piles) < count and lines.get(first - 1) == []:
        first -= 1
    span = range(first, first + count)
    if len(piles) < count and piles.keys() <= set(span) and all(at in piles or lines.get(at) == [] for at in span):
        return [piles.get(at, []) for at in span]
    return [piles[at] for at in sorted(piles)]
