"""Where one deal ends and the next begins, in a file of many. No line that may stand for a deal is dropped."""

import json
import re
from itertools import pairwise
from typing import NamedTuple

from klondike_engine.formats.jsontext import as_text, find_json
from klondike_engine.formats.tokens import damage_in, meaningful, spell_digits, tokenize
from klondike_engine.formats.words import LABELS
from klondike_engine.rules.cards import Cards, Pack
from klondike_engine.rules.notation import tidy

_HIGHEST_PILE = 13
# An address, a heading as Klondike-Solver takes it, or one of PySolFC's long numbers.
_NAMES_A_GAME = re.compile(r"(?i)[?&](?:game|seed|pysol|greenfelt)=|^game: *[0-9]|^(?:game\W*)?(?:ms|[0-9]{9})[0-9]+$")

_Numbered = tuple[str, str]
"""A word's meaning and the number after it."""


class Outline(NamedTuple):
    """What a line is to the file that it stands in."""

    cards: int = 0
    label: _Numbered | None = None
    game: _Numbered | None = None
    """The game that it names without giving its cards."""
    is_order: bool = False


def split_text(text: str, pack: Pack) -> list[tuple[int, str]]:
    done, line = 0, 1
    deals: list[tuple[int, str]] = []
    for start, end, value in find_json(text):
        texts = [text[start:end]]
        if isinstance(value, list):
            if not all(is_deal(item, pack) for item in value):
                continue
            texts = [item if isinstance(item, str) else json.dumps(item, ensure_ascii=False) for item in value]
        above, _, prefix = text[done:start].rpartition("\n")
        deals += _split_free_text(text[done:start] if outline(prefix, pack).cards else above, line, pack)
        line += text.count("\n", done, start)
        deals += [(line, each) for each in texts]
        line, done = line + text.count("\n", start, end), end
    return deals + _split_free_text(text[done:], line, pack)


def plain_deck(text: str, pack: Pack) -> Cards | None:
    """A deck on one evenly spaced line, of which a file may hold very many, is read without any search."""
    written = text.strip().split("," if "," in text else " ")
    if len(written) != len(pack.cards) or len({card[-1:].islower() for card in written}) > 1:
        return None  # some small letters may be marks
    cards = tuple(tidy(" ".join(written)).replace("10", "T").split(" "))
    return cards if len(cards) == len(written) and pack.faces.keys() == set(cards) else None


def is_deal(value: object, pack: Pack) -> bool:
    """Whether a JSON value holds more than a part of a table."""
    return isinstance(value, dict) or 3 * outline(spell_digits(as_text(value)), pack).cards > 2 * len(pack.cards)


def outline(text: str, pack: Pack) -> Outline:
    """A line that is damaged counts as a deck, so that it is reported."""
    tokens = [] if (deck := plain_deck(text, pack)) else meaningful(tokenize(text, 0))
    kinds = [token.kind for token in tokens] or [""]
    if deck or (damage_in(tokens) and "card" not in kinds):
        return Outline(len(pack.cards))
    if {"rank", "suit"}.issubset(kinds) and {"card", "strange"}.isdisjoint(kinds):
        return Outline(len(pack.cards), ("suit", ""))  # the cards beneath are cut in two, and cannot be counted
    first = (kinds[0], next((token.value for token in tokens if token.kind == "number"), ""))
    label = first if kinds[0] in (*LABELS, "number") else None
    if "card" in kinds:
        return Outline(kinds.count("card") + kinds.count("unknown"), label)
    is_numbered = kinds[0] in ("game", "deal") and kinds[-1] == "number" and len(kinds) <= 3
    if is_numbered or (kinds == ["number"] and int(first[1]) > _HIGHEST_PILE) or _NAMES_A_GAME.search(text):
        return Outline(game=first)
    is_order = not {"top", "bottom", "unclear"}.isdisjoint(kinds)
    return Outline(label=None if "strange" in kinds or is_order else label, is_order=is_order)


def _split_free_text(text: str, first_line: int, pack: Pack) -> list[tuple[int, str]]:
    lines = spell_digits(text).split("\n")
    outlines = [outline(line, pack) if line else Outline() for line in lines]
    starts = _starts(outlines, len(pack.cards))
    # A line that names a game is a deal that cannot be read, unless such lines only head or count the deals.
    named = {at: each.game for at, each in enumerate(outlines) if each.game}
    are_titles = len(named) == len(starts) and all(
        at < start and (word == "deal" or number == str(count))
        for count, ((at, (word, number)), start) in enumerate(zip(named.items(), starts, strict=True), 1)
    )
    deals = [] if are_titles else [(first_line + at, lines[at]) for at in named]
    lines = ["" if at in named else line for at, line in enumerate(lines)]
    # Remarks go with the deal beneath them. One on the order, above the first, holds for any that has none.
    tops = [0] * bool(starts)
    for start in starts[1:]:
        while not (outlines[start - 1].cards or outlines[start - 1].label):
            start -= 1
        tops.append(start)
    order = [lines[at] for at in range(starts[0] if starts else 0) if outlines[at].is_order][:1]
    for top, end in pairwise([*tops, len(lines)]):
        top = next(at for at in range(top, end) if lines[at])
        inherited = [] if any(each.is_order for each in outlines[top:end]) else order
        deals.append((first_line + top, "\n".join(lines[top:end] + inherited)))
    return sorted(deals)


def _starts(outlines: list[Outline], size: int) -> list[int]:
    """A deal ends before the line that would give it too many cards, or that repeats its first label."""
    counts = [each.cards for each in outlines]
    # With a card or two too many, it is still one deal.
    is_several = max(counts) >= size or 2 * sum(counts) > 3 * size
    starts: list[int] = []
    total, first, last = 0, None, None
    for at, (cards, label, _, _) in enumerate(outlines):
        if not (cards or label):
            continue
        begins_again = label and (label == first != last or (total == size and not last and label[0] != "pass"))
        if not starts or (is_several and total and (total + cards > size or begins_again)):
            starts.append(at)
            total, first, last = 0, label or first, None
        total, last = total + cards, label or last
    return starts if total else starts[:-1]
