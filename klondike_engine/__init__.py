"""Klondike and its variations: play, solve, and measure a policy. docs/library.md is the manual.

    game = Game.new("draw3", seed="picnic").play("draw")
    solve(game, seconds=1).verdict

The names in `__all__` and the module `gym` are public and stay. Nothing here knows of the server.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from klondike_engine.library import (
        BlindPlayer,
        EngineError,
        Game,
        IllegalMove,
        Mistake,
        Odds,
        Policy,
        Review,
        Solution,
        View,
        chance,
        evaluate,
        review,
        solve,
    )

__all__ = [
    "BlindPlayer",
    "EngineError",
    "Game",
    "IllegalMove",
    "Mistake",
    "Odds",
    "Policy",
    "Review",
    "Solution",
    "View",
    "chance",
    "evaluate",
    "review",
    "solve",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load the library on first use, so that importing one of the engine's parts does not load the solver."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from klondike_engine import library

        return getattr(library, name)

    def __dir__() -> list[str]:
        return sorted([*globals(), *__all__])
