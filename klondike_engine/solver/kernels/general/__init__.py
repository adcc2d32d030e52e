"""The solver's kernel for every rule set, in Cython's pure-Python mode.

setup.py compiles these modules together as `_compiled`. Other packages take what they need from
here, and get the compiled classes if there are any.
"""

from typing import TYPE_CHECKING

try:
    from klondike_engine.solver.kernels.general import _compiled  # type: ignore[attr-defined]
except ImportError:
    _compiled = None

COMPILED = _compiled is not None

if TYPE_CHECKING or not COMPILED:
    from klondike_engine.solver.kernels.general.beam import Beam
    from klondike_engine.solver.kernels.general.progress import line_to_progress, may_progress, play_out
    from klondike_engine.solver.kernels.general.search import Search
else:
    Beam, Search = _compiled.Beam, _compiled.Search
    line_to_progress = _compiled.line_to_progress
    may_progress, play_out = _compiled.may_progress, _compiled.play_out

__all__ = ["COMPILED", "Beam", "Search", "line_to_progress", "may_progress", "play_out"]
