"""One seed, a month of a whole site."""

from collections import Counter
from datetime import date
from pathlib import Path

from tests.simulation.actions import ACTIONS, MOST_PEOPLE
from tests.simulation.checks import check_everything, check_what_is_going_on
from tests.simulation.model import DAY, SECOND, midnight
from tests.simulation.site import Site

_FIRST_DAY = date(2031, 3, 17)  # so that a month ends, and clocks go forward, on the way
_LAST_STEPS_SHOWN = 12


def simulate(
    seed: int, folder: Path, database_url: str, *, days: int = 31, steps_a_day: int = 6, look_back_every: int = 100
) -> Counter[str]:
    """Returns how often each action was taken. A failure has a note of the steps that led to it."""
    site = Site(seed, folder, database_url, midnight(_FIRST_DAY))
    model, chance, steps = site.model, site.chance, []
    try:
        for _ in range(MOST_PEOPLE - 2):
            site.new_person()
        while (model.today - _FIRST_DAY).days < days:
            # Often in bursts, and never so long that the running server misses a date.
            site.pass_time(SECOND + min(DAY - SECOND, int(chance.expovariate(steps_a_day / DAY))))
            people = None
            while people is None:
                [action] = chance.choices(list(ACTIONS), ACTIONS.values())
                steps.append((model.today, action.__name__))
                if (people := action(site)) is None:
                    steps.pop()
            site.end_step()
            check_what_is_going_on(site, people)
            if len(steps) % look_back_every == 0:
                check_everything(site)
        check_everything(site)
    except Exception as error:
        last = list(enumerate(steps, 1))[-_LAST_STEPS_SHOWN:]
        options = f"--seed {seed} --days {days} --steps {steps_a_day} --look-back {look_back_every}"
        error.add_note("\n".join(f"{number}. {day} {name}" for number, (day, name) in last))
        error.add_note(f"To replay it: python -m bench.simulation {options}")
        raise
    finally:
        site.server.stop()
    return Counter(name for _, name in steps)
