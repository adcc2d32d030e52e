"""The solver's inner loops, in Cython's pure-Python mode.

setup.py compiles these modules together as `_compiled`. Other packages take what they need from
here, and get the compiled classes if there are any.
"""

from typing import TYPE_CHECKING

try:
    from klondike_engine.solver.kernels.klondike import _compiled  # type: ignore[attr-defined]
except ImportError:
    _compiled = None

COMPILED = _compiled is not None

if TYPE_CHECKING or not COMPILED:
    from klondike_engine.solver.kernels.klondike.prover import Prover
    from klondike_engine.solver.kernels.klondike.trials import work_to_win
else:
    Prover, work_to_win = _compiled.Prover, _compiled.work_to_win

__all__ = ["COMPILED", "Prover", "work_to_win"]
