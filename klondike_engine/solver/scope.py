"""Which rules each search understands. A rule field or value that is not listed here is understood by neither."""

from collections.abc import Container
from dataclasses import fields
from functools import lru_cache

from klondike_engine.rules.ruleset import Layout, Rules

_KLONDIKE = Layout()
# None stands for any value: it is a number or a switch, acts through the engine's tables, or has no bearing on play.
_UNDERSTOOD: dict[str, Container[str] | None] = {
    **dict.fromkeys(("preset", "thoughtful", "undo", "scoring", "timed", "layout")),
    **dict.fromkeys(("draw", "passes", "split_runs", "take_back", "build", "spaces")),
    **dict.fromkeys(("pack", "piles", "all_face_up", "reserves", "lift")),
    "redeal": ("turn", "under", "shuffle"),
    "draws_to": ("waste", "tableau", "reserves"),
    "base": ("lowest", "dealt", "chosen"),
}


@lru_cache(maxsize=64)
def is_exact(rules: Rules) -> bool:
    """Whether the solver can decide positions under these rules. It can for all that `parse_rules` makes today."""
    return all(
        _understands(field.name, getattr(part, field.name)) for part in (rules, rules.layout) for field in fields(part)
    )


@lru_cache(maxsize=64)
def fits_klondike_kernel(rules: Rules) -> bool:
    """Whether the fast search for Klondike's own layout covers these rules."""
    return (
        is_exact(rules)
        and rules.layout == _KLONDIKE
        and (rules.redeal != "shuffle" or rules.passes is None)
        and rules.spaces == "king"
        and rules.build in ("alternate-colour", "same-suit")
    )


def _understands(name: str, value: object) -> bool:
    values = _UNDERSTOOD.get(name, ())
    return values is None or value in values
