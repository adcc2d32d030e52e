"""The blind player's inner loops, in Cython's pure-Python mode. They play on the board of `piles`.

setup.py compiles these modules together as `_compiled`. Other packages take what they need from
here, and get the compiled classes if there are any.
"""

from typing import TYPE_CHECKING

try:
    from klondike_engine.blind.kernel import _compiled  # type: ignore[attr-defined]
except ImportError:
    _compiled = None

if TYPE_CHECKING or _compiled is None:
    from klondike_engine.blind.kernel.network import Weights
    from klondike_engine.blind.kernel.lookahead import Player
    from klondike_engine.blind.kernel.playouts import Playouts
else:
    Player, Playouts = _compiled.Player, _compiled.Playouts
    Weights = _compiled.Weights

__all__ = ["Player", "Playouts", "Weights"]
