"""The search for every rule set, par, and the coach's two checks."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from klondike_engine.solver.kernels.general.beam import Beam
    from klondike_engine.solver.kernels.general.perft import count_lines
    from klondike_engine.solver.kernels.general.progress import line_to_progress, may_progress, play_out
    from klondike_engine.solver.kernels.general.replay import line_wins
    from klondike_engine.solver.kernels.general.search import GeneralSearch
else:
    from klondike_engine.solver.kernels.general._compiled import (
        Beam,
        GeneralSearch,
        count_lines,
        line_to_progress,
        line_wins,
        may_progress,
        play_out,
    )

__all__ = ["Beam", "GeneralSearch", "count_lines", "line_to_progress", "line_wins", "may_progress", "play_out"]
