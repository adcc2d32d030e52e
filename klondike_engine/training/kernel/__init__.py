"""The inner loops of training. They are compiled with the blind player's, whose weights they change."""

from typing import TYPE_CHECKING

from klondike_engine.blind.kernel import _compiled  # type: ignore[attr-defined]

if TYPE_CHECKING or _compiled is None:
    from klondike_engine.training.kernel.self_play import SelfPlay
else:
    SelfPlay = _compiled.SelfPlay

__all__ = ["SelfPlay"]
