"""A sheet with a header, turned into the labelled lines that it amounts to."""

from collections import defaultdict
from itertools import chain, takewhile

from klondike_engine.formats.tokens import Line, Token, meaningful, not_understood, of_kind, tokenize
from klondike_engine.formats.words import LABELS
from klondike_engine.rules.ruleset import Rules

_ROLES = {"tableau": "pile", "row": "position", "up": "face", "down": "face"}
_COLUMNS = {"pile", "position", "cards", "rank", "suit", "face"}
_TRUTH = {"yes": True, "1": True, "no": False, "0": False}


def without_header(lines: list[Line], rules: Rules) -> list[Line]:
    for at, header in enumerate(lines):
        if of_kind(header, "card", "strange"):
            continue
        cells = _cells(header)
        roles = {_ROLES.get(cell[0].kind, cell[0].kind): index for index, cell in cells.items()}
        is_listed = len(roles) == len(cells) > 1 and roles.keys() <= _COLUMNS and not of_kind(header, "number")
        if is_listed and ("cards" in roles or {"rank", "suit"} <= roles.keys()):
            return lines[:at] + _from_rows(lines[at + 1 :], roles, cells)
        heads = [] if of_kind(header, "cards") else _heads(header)
        if len(rules.layout.piles) <= len(heads) <= len(rules.layout.pack.cards):
            return lines[:at] + _from_columns(heads, lines[at + 1 :], lines[:at])
    return lines


def _cells(line: Line) -> dict[int, Line]:
    cells: defaultdict[int, Line] = defaultdict(list)
    for token in meaningful(line):
        cells[token.cell].append(token)
    return dict(cells)


def _from_rows(lines: list[Line], roles: dict[str, int], header: dict[int, Line]) -> list[Line]:
    """A row for each card. Cells beyond the header's go with its last."""
    rows: dict[tuple[str, int], Line] = {}
    for line in lines:
        cells: defaultdict[int, Line] = defaultdict(list)
        for token in line:
            if token.kind != "separator" or token.text not in '\t,;|"':
                cells[min(token.cell, max(header))].append(token)
        pile, position, face, card, rank, suit = (
            cells.pop(roles.get(role, -1), []) for role in ("pile", "position", "face", "cards", "rank", "suit")
        )
        card = card or tokenize(" ".join(token.text for token in meaningful(rank + suit)), line[0].line if line else 0)
        place = meaningful(position)
        if not of_kind(line + card, "card"):
            if of_kind(place, "number") and (odd := of_kind(card, "strange", "unknown")):
                raise not_understood(odd[0])
            continue
        if odd := meaningful(chain(*cells.values())) or (place if [t.kind for t in place] != ["number"] else []):
            raise not_understood(odd[0])
        key = ("".join(token.text for token in meaningful(pile)), int(place[0].value) if place else len(rows))
        if key in rows:
            raise not_understood((place or card)[0])
        rows[key] = pile + _face(face, header.get(roles.get("face", -1), [])) + card
    return [rows[key] for key in sorted(rows)]


def _face(cell: Line, head: Line) -> Line:
    """Under "face up" or "face down", a yes or a no."""
    truth = _TRUTH.get("".join(token.value or token.kind for token in meaningful(cell)))
    if truth is None or head[0].kind == "face":
        return cell
    return [cell[0]._replace(kind="up" if truth == (head[0].kind == "up") else "down")]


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
