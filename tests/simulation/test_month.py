import pytest

from tests.simulation.actions import ACTIONS
from tests.simulation.month import simulate

_SEEDS = {"sqlite": 1, "postgresql": 2}


@pytest.mark.slow
def test_all_that_the_site_says_for_a_month_agrees_with_what_happened(backend, database_url, tmp_path):
    taken = simulate(_SEEDS[backend], tmp_path, database_url, steps_a_day=4, look_back_every=1000)
    assert len(taken) > 0.7 * len(ACTIONS), taken
