"""The quick search, for Klondike's own layout."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from klondike_engine.solver.kernels.klondike.probes import count_step_lines, safe_cards
    from klondike_engine.solver.kernels.klondike.prover import Prover
    from klondike_engine.solver.kernels.klondike.rush import Rush
    from klondike_engine.solver.kernels.klondike.trials import work_to_win
else:
    from klondike_engine.solver.kernels.klondike._compiled import (
        Prover,
        Rush,
        count_step_lines,
        safe_cards,
        work_to_win,
    )

__all__ = ["Prover", "Rush", "count_step_lines", "safe_cards", "work_to_win"]
