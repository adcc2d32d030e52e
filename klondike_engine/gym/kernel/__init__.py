"""The environments' inner loops. They are compiled with the general kernel, on whose board they play."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from klondike_engine.gym.kernel.episodes import Episodes
else:
    from klondike_engine.solver.kernels.general._compiled import Episodes

__all__ = ["Episodes"]
