"""The named rule sets, and reading a rule set from outside input."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from klondike_engine.errors import InvalidRulesError, quoted
from klondike_engine.messages import Listed, Message
from klondike_engine.rules.cards import TAROT_EVENS, TAROT_RUN
from klondike_engine.rules.ruleset import FIELD_VALUES, FieldValue, Layout, Rules

DEFAULT_PRESET = "draw3"
Family = Literal["klondike", "traditional", "variation", "tarot"]


@dataclass(frozen=True)
class Preset:
    name: Message
    family: Family
    description: Message
    rules: Rules

    @property
    def adjustable(self) -> tuple[str, ...]:
        """The fields that a player may change."""
        return ("thoughtful", "undo", "scoring", "timed") if self.family == "variation" else tuple(FIELD_VALUES)


_NINE_PILES = tuple(range(1, 10))
_TRADITIONAL = Rules("traditional", redeal="under", split_runs=False, take_back=False)

_PRESETS = [
    Preset(
        Message("Draw 3"),
        "klondike",
        Message("The classic game: turn three cards at a time, and go through the stock as often as you like."),
        Rules("draw3"),
    ),
    Preset(
        Message("Draw 1"),
        "klondike",
        Message("The gentlest start: turn one card at a time, and go through the stock as often as you like."),
        Rules("draw1", draw=1),
    ),
    Preset(
        Message("Draw 3, three passes"),
        "klondike",
        Message("Turn three cards at a time, with only three trips through the stock."),
        Rules("draw3-three-passes", passes=3),
    ),
    Preset(
        Message("Draw 1, three passes"),
        "klondike",
        Message("Turn one card at a time, with only three trips through the stock."),
        Rules("draw1-three-passes", draw=1, passes=3),
    ),
    Preset(
        Message("Draw 1, one pass"),
        "klondike",
        Message("Turn one card at a time, and go through the stock just once."),
        Rules("draw1-one-pass", draw=1, passes=1),
    ),
    Preset(
        Message("Vegas, draw 3"),
        "klondike",
        Message("Pay 52 for the deck and earn 5 for each card on the foundations, turning threes for three passes."),
        Rules("vegas-draw3", passes=3, scoring="vegas"),
    ),
    Preset(
        Message("Vegas, draw 1"),
        "klondike",
        Message("Pay 52 for the deck and earn 5 for each card on the foundations, turning ones for a single pass."),
        Rules("vegas-draw1", draw=1, passes=1, scoring="vegas"),
    ),
    Preset(
        Message("Thoughtful"),
        "klondike",
        Message("Draw 3 with every card shown from the start, so nothing is left to luck."),
        Rules("thoughtful", thoughtful=True),
    ),
    Preset(
        Message("Family rules"),
        "traditional",
        Message("Family card-table rules: runs move whole, foundation cards stay, and the waste goes under the stock."),
        _TRADITIONAL,
    ),
    Preset(
        Message("Family rules, shuffled"),
        "traditional",
        Message("Family rules, made easier by shuffling the waste for each new pass."),
        replace(_TRADITIONAL, preset="traditional-shuffle", redeal="shuffle"),
    ),
    Preset(
        Message("Family rules, draw 1"),
        "traditional",
        Message("Family rules, made easier by turning one card at a time."),
        replace(_TRADITIONAL, preset="traditional-draw1", draw=1),
    ),
    Preset(
        Message("Family rules, for children"),
        "traditional",
        Message("Family rules, made easier by letting you split runs and take cards back from the foundations."),
        Rules("traditional-children", redeal="under"),
    ),
    Preset(
        Message("Family rules, one pass"),
        "traditional",
        Message("Family rules, made harder by going through the stock just once."),
        replace(_TRADITIONAL, preset="traditional-one-pass", passes=1),
    ),
    Preset(
        Message("Family rules, same suit"),
        "traditional",
        Message("Family rules, made harder by building down in one suit."),
        replace(_TRADITIONAL, preset="traditional-same-suit", build="same-suit"),
    ),
    Preset(
        Message("Thumb and Pouch"),
        "variation",
        Message("Build on any suit but a card's own and fill a space with anything, in one pass through the stock."),
        Rules("thumb-and-pouch", draw=1, passes=1, build="other-suit", spaces="any"),
    ),
    Preset(
        Message("Whitehead"),
        "variation",
        Message("The tableau is all face up: build in one colour, but move only runs of one suit, in one pass."),
        Rules(
            "whitehead",
            draw=1,
            passes=1,
            build="same-colour",
            spaces="any",
            layout=Layout(all_face_up=True, lift="same-suit"),
        ),
    ),
    Preset(
        Message("Westcliff"),
        "variation",
        Message("Ten short piles and spaces that take any card make this easy to win, even in one pass."),
        Rules("westcliff", draw=1, passes=1, spaces="any", take_back=False, layout=Layout(piles=(3,) * 10)),
    ),
    Preset(
        Message("Easthaven"),
        "variation",
        Message("There is no waste: each draw deals a card onto every pile, burying what you have built."),
        Rules("easthaven", take_back=False, layout=Layout(piles=(3,) * 7, draws_to="tableau")),
    ),
    Preset(
        Message("Agnes"),
        "variation",
        Message("A dealt card sets the foundations' base rank, and each draw deals onto seven reserve piles."),
        Rules("agnes", take_back=False, layout=Layout(reserves=7, draws_to="reserves", base="dealt")),
    ),
    Preset(
        Message("Nine Across"),
        "variation",
        Message("Nine piles, and the first card that you put on a foundation sets the base rank for all four."),
        Rules("nine-across", draw=1, take_back=False, layout=Layout(piles=_NINE_PILES, base="chosen")),
    ),
    Preset(
        Message("Tarot Run"),
        "tarot",
        Message("78 cards on nine piles: suits gain a Knight, and 22 trumps of either colour fill a fifth foundation."),
        Rules("tarot-run", draw=1, layout=Layout(TAROT_RUN, _NINE_PILES)),
    ),
    Preset(
        Message("Tarot Evens"),
        "tarot",
        Message("78 cards on nine piles, where the trumps and Knights make two more suits of thirteen."),
        Rules("tarot-evens", draw=1, layout=Layout(TAROT_EVENS, _NINE_PILES)),
    ),
]

PRESETS: Mapping[str, Preset] = {preset.rules.preset: preset for preset in _PRESETS}
DEFAULT_RULES = PRESETS[DEFAULT_PRESET].rules


def _spelling(name: str) -> str:
    """What "draw3", "Draw 3" and "Klondike, draw three" have in common."""
    return re.sub(r"\W|_|^\s*klondike", "", name.lower()).replace("three", "3").replace("one", "1")


_BY_SPELLING = {_spelling(str(name)): preset for preset in _PRESETS for name in (preset.rules.preset, preset.name)}


def parse_rules(source: str | Mapping[str, object]) -> Rules:
    """Read a preset's id or name, a mapping such as `{"preset": "draw3", "passes": 2}`, or that as JSON text."""
    if isinstance(source, str):
        source = _json_object(source) if source.lstrip().startswith("{") else {"preset": source}
    preset_id = source.get("preset", DEFAULT_PRESET)
    preset = _BY_SPELLING.get(_spelling(preset_id)) if isinstance(preset_id, str) else None
    if preset is None:
        raise InvalidRulesError(
            Message("There is no preset {id}. Choose from: {ids}.", id=quoted(preset_id), ids=", ".join(PRESETS))
        )
    changes: dict[str, Any] = {}
    for name, given in source.items():
        if name == "preset":
            continue
        value = _checked(name, given)
        if value == getattr(preset.rules, name):
            continue
        if name not in preset.adjustable:
            raise InvalidRulesError(
                Message(
                    "{preset} fixes {field}. The fields that can change are: {fields}.",
                    preset=preset.name,
                    field=name,
                    fields=", ".join(preset.adjustable),
                )
            )
        changes[name] = value
    return replace(preset.rules, **changes) if changes else preset.rules


def changed_fields(rules: Rules) -> dict[str, FieldValue]:
    """Those that differ from the preset's."""
    usual = PRESETS[rules.preset].rules.fields()
    return {name: value for name, value in rules.fields().items() if value != usual[name]}


def _json_object(text: str) -> dict[str, object]:
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise InvalidRulesError(Message("The rules {text} are not valid JSON.", text=quoted(text))) from error


def _checked(name: str, given: object) -> object:
    if name not in FIELD_VALUES:
        raise InvalidRulesError(
            Message(
                "There is no rule field {field}. The fields are: {fields}.",
                field=quoted(name),
                fields=", ".join(FIELD_VALUES),
            )
        )
    value = given.strip().lower() if isinstance(given, str) else given
    options = FIELD_VALUES[name]
    # Comparing types keeps true from passing as 1.
    if any(type(value) is type(option) and value == option for option in options):
        return value
    numbers = [option for option in options if type(option) is int]
    span = [Message("{least} to {most}", least=numbers[0], most=numbers[-1])] if numbers else []
    allowed = Listed([*span, *(json.dumps(option) for option in options if type(option) is not int)], "or")
    raise InvalidRulesError(
        Message(
            "The rule {field} cannot be {value}. It can be {allowed}.", field=name, value=quoted(given), allowed=allowed
        )
    )
