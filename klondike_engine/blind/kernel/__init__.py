"""The blind player's inner loops. They play on the general kernel's board."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from klondike_engine.blind.kernel.features import features_of
    from klondike_engine.blind.kernel.lookahead import Lookahead
    from klondike_engine.blind.kernel.network import Weights
    from klondike_engine.blind.kernel.playouts import Playouts
else:
    from klondike_engine.blind.kernel._compiled import Lookahead, Playouts, Weights, features_of

__all__ = ["Lookahead", "Playouts", "Weights", "features_of"]
