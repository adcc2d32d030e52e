"""A rule set: the fields that players choose, and the layout that a preset fixes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from klondike_engine.rules.cards import STANDARD, Pack
from klondike_engine.rules.tables import Build, Spaces, Tables, make_tables

Redeal = Literal["turn", "under", "shuffle"]
Scoring = Literal["standard", "vegas", "none"]
FieldValue = int | str | bool | None

_SWITCH = (True, False)
FIELD_VALUES: dict[str, tuple[FieldValue, ...]] = {
    "draw": tuple(range(1, 8)),
    "passes": (*range(1, 100), None),
    "redeal": get_args(Redeal),
    "split_runs": _SWITCH,
    "take_back": _SWITCH,
    "build": get_args(Build),
    "spaces": get_args(Spaces),
    "thoughtful": _SWITCH,
    "undo": _SWITCH,
    "scoring": get_args(Scoring),
    "timed": _SWITCH,
}


@dataclass(frozen=True)
class Layout:
    """What sets a variation apart, beyond the rule fields."""

    pack: Pack = field(default=STANDARD, repr=False)
    piles: tuple[int, ...] = (1, 2, 3, 4, 5, 6, 7)
    """How many cards each tableau pile is dealt."""
    all_face_up: bool = False
    reserves: int = 0
    draws_to: Literal["waste", "tableau", "reserves"] = "waste"
    base: Literal["lowest", "dealt", "chosen"] = "lowest"
    """What starts a foundation. With any base but `lowest`, ranks wrap round."""
    lift: Build | None = None
    """What must hold between face-up cards for them to move together, where that is more than `build` asks."""

    @cached_property
    def piles_are_runs(self) -> bool:
        """Whether face-up cards get onto one another only by building, and so can always move together."""
        return not self.all_face_up and self.draws_to != "tableau" and self.lift is None


@dataclass(frozen=True)
class Rules:
    """Make one from outside input with `presets.parse_rules`, which checks it."""

    preset: str = "draw3"
    draw: int = 3
    passes: int | None = None
    redeal: Redeal = "turn"
    split_runs: bool = True
    take_back: bool = True
    build: Build = "alternate-colour"
    spaces: Spaces = "king"
    thoughtful: bool = False
    undo: bool = True
    scoring: Scoring = "standard"
    timed: bool = False
    layout: Layout = field(default_factory=Layout, repr=False)

    @property
    def lift(self) -> Build:
        """What must hold between face-up cards for them to move together."""
        return self.layout.lift or self.build

    @cached_property
    def tables(self) -> Tables:
        layout = self.layout
        return make_tables(layout.pack, self.build, self.spaces, self.lift, layout.base != "lowest")

    def __hash__(self) -> int:
        """Of a few fields, since many look-ups are by rules."""
        return hash((self.preset, self.draw, self.passes, self.redeal, self.build))

    def __getstate__(self) -> dict[str, object]:
        """Pickle the fields alone: each process keeps its own tables."""
        return {name: value for name, value in vars(self).items() if name != "tables"}

    def fields(self) -> dict[str, FieldValue]:
        """The public form, which `parse_rules` reads back."""
        return {"preset": self.preset} | {name: getattr(self, name) for name in FIELD_VALUES}
