"""The inner loops of training. They are compiled with the blind player's, whose weights they change."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from klondike_engine.training.kernel.self_play import SelfPlay
else:
    from klondike_engine.blind.kernel._compiled import SelfPlay

__all__ = ["SelfPlay"]
