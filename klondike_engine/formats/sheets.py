"""A sheet with a header, turned into the labelled lines that it amounts to."""

from collections import defaultdict
from itertools import accumulate, takewhile

from klondike_engine.formats.tokens import Line, Token, meaningful, not_understood, of_kind, tokenize
from klondike_engine.formats.words import LABELS
from klondike_engine.rules.ruleset import Rules

_ROLES = {
    "tableau": "pile",
    "area": "pile",
    "row": "position",
    "up": "face",
    "down": "face",
    "deal": "id",
    "game": "id",
}
_COLUMNS = ("pile", "position", "face", "cards", "rank", "suit", "id")
_TRUTH = {"yes": True, "1": True, "no": False, "0": False}


def without_header(lines: list[Line], rules: Rules) -> list[Line]:
    for at, header in enumerate(lines):
        if of_kind(header, "card"):
            continue
        if _lists_cards(header):
            return lines[:at] + _from_rows(lines[at:])
        heads = [] if of_kind(header, "cards", "strange") else _heads(header)
        if len(rules.layout.piles) <= len(heads) <= len(rules.layout.pack.cards):
            return lines[:at] + _from_columns(heads, lines[at + 1 :], lines[:at])
    return lines


def _role(head: Token) -> str:
    return _ROLES.get(head.kind, head.kind)


def _lists_cards(header: Line) -> bool:
    """Whether it heads a row for each card. Raises if it does, but with a column that is not known."""
    heads = meaningful(header)
    roles, unknown = set(map(_role, heads)), [head for head in heads if _role(head) not in _COLUMNS]
    if not ("cards" in roles or {"rank", "suit"} <= roles) or "number" in roles:
        return False
    has_cells = len({head.cell for head in heads}) == len(heads)
    if unknown and has_cells and "pile" in roles:
        raise not_understood(unknown[0])
    return not unknown and len(roles) > 1 and (heads[-1].cell > 0 or {"pile", "position"} <= roles)


def _from_rows(lines: list[Line]) -> list[Line]:
    """Cells beyond the header's go with its last, and one with no head before them all counts the rows."""
    header, *body = lines if lines[0][-1].cell else map(_cut_at_spaces, lines)
    heads = {head.cell: head for head in reversed(meaningful(header))}
    roles = {0: "id"} | {cell: _role(head) for cell, head in heads.items()}
    means_up = {_role(head): head.kind == "up" for head in heads.values() if head.kind != "face"}.get("face")
    rows: dict[tuple[str, int], Line] = {}
    for line in body:
        cells: defaultdict[str, Line] = defaultdict(list)
        for token in line:
            if token.kind != "separator" or token.text not in '\t,;|"':
                cells[roles.get(min(token.cell, max(roles)), "")].append(token)
        pile, position, face, card, rank, suit, counter = (cells[role] for role in _COLUMNS)
        card = card or tokenize(" ".join(token.text for token in meaningful(rank + suit)), line[0].line if line else 0)
        place = meaningful(position)
        if not of_kind(line + card, "card"):
            if of_kind(place, "number") and (odd := of_kind(card, "strange", "unknown")):
                raise not_understood(odd[0])
            continue
        if odd := meaningful(cells[""]) or place[1:] or [t for t in place + meaningful(counter) if t.kind != "number"]:
            raise not_understood(odd[0])
        key = ("".join(token.text for token in meaningful(pile)), int(place[0].value) if place else len(rows))
        if key in rows:
            raise not_understood((place or card)[0])
        rows[key] = pile + _face(face, means_up) + card
    return [rows[key] for key in sorted(rows)]


def _cut_at_spaces(line: Line) -> Line:
    cells = accumulate(int(token.kind == "space" and token.column > 0) for token in line)
    return [token._replace(cell=cell) for token, cell in zip(line, cells, strict=True)]


def _face(cell: Line, means_up: bool | None) -> Line:
    """Under "face up" or "face down", a yes or a no."""
    truth = _TRUTH.get("".join(token.value or token.kind for token in meaningful(cell)))
    return cell if None in (truth, means_up) else [cell[0]._replace(kind="up" if truth == means_up else "down")]


def _heads(header: Line) -> list[Line]:
    """Each label, with its number and what else is said of it."""
    heads: list[Line] = []
    for token in meaningful(header):
        if token.kind in LABELS:
            heads.append([token])
        elif token.kind == "number" and not (heads and len(heads[-1]) == 1 and heads[-1][0].cell == token.cell):
            heads.append([token._replace(kind="pile"), token])
        elif heads:
            heads[-1].append(token)
    return heads


def _from_columns(heads: list[Line], below: list[Line], above: list[Line]) -> list[Line]:
    """A column for each part. A header that only counts the columns says nothing, and is dropped."""
    body = list(takewhile(lambda line: not of_kind(line, *LABELS), below))
    numbers = [int(token.value) for head in heads for token in of_kind(head, "number")]
    places = [token for line in heads + above + below for token in of_kind(line, "stock", "talon", "deck", "waste")]
    if not any(of_kind(line, "card") for line in body) or (numbers == sorted(numbers) and not places):
        return below
    by_cell = {head[0].cell: head for head in heads}

    def head_of(token: Token) -> Line:
        if len(by_cell) < len(heads):
            return min(heads, key=lambda head: max(head[0].column - token.column, token.column - head[-1].column))
        if token.cell not in by_cell:
            raise not_understood(token)
        return by_cell[token.cell]

    columns: dict[Token, list[Line]] = {head[0]: [head] for head in heads}
    for line in filter(lambda line: of_kind(line, "card", "unknown"), body):
        cells: defaultdict[Token, Line] = defaultdict(list)
        for token in line:
            if token.kind not in ("space", "separator"):
                cells[head_of(token)[0]].append(token)
        for head, cell in cells.items():
            columns[head].append(cell)
    return [line for column in columns.values() for line in column] + below[len(body) :]
